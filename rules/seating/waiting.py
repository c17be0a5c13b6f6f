"""How long an alternate is likely to wait."""

from collections.abc import Sequence
from itertools import pairwise

_ENOUGH = 2  # busts, below which any figure would be a guess
_NO_PLAY = 3_600_000  # a longer gap is taken for a dinner break or a night


def pace_of_busts(instants: Sequence[int]) -> int | None:
    """Returns the mean milliseconds between these busts, or None if there are too few to tell.

    The start of play counts as one of the `instants`, if they reach back to it.
    """
    gaps = [later - earlier for earlier, later in pairwise(sorted(instants)) if later - earlier <= _NO_PLAY]
    return sum(gaps) // len(gaps) if len(gaps) >= _ENOUGH else None
