"""Sharing prizes as another program recorded it, in figures that it had rounded."""

from collections.abc import Sequence

from rules.money.prizes import split

_ALL = 100_00  # in hundredths of a percent


def chop(total: int, amounts: Sequence[int], percents: Sequence[int]) -> list[int]:
    """Returns shares that add up to `total`: by the amounts, by the hundredths of a percent, or else evenly.

    Figures count only if they come to the whole and are uneven, either within one unit a player. 33.33% is a third.
    """
    slack = len(amounts)
    for weights, whole in ((amounts, total), (percents, _ALL)):
        if abs(sum(weights) - whole) <= slack < max(weights) - min(weights):
            return in_proportion(total, weights)
    return split(total, len(amounts), 1)


def in_proportion(total: int, weights: Sequence[int]) -> list[int]:
    """Returns shares that add up to `total`. The odd units go to the largest remainders, and then to the first."""
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % whole))
    for index in by_remainder[: total - sum(shares)]:
        shares[index] += 1
    return shares
