"""The stack that a season's points earn in its final."""


def stack_for(points: int, base: int, chips_per_point: int, smallest_chip: int) -> int:
    """`points` are in hundredths. What they add is rounded to the nearest chip, half up, and is never below nothing."""
    chips = (max(0, points) * chips_per_point + 50 * smallest_chip) // (100 * smallest_chip)
    return base + chips * smallest_chip
