"""Finishing places, derived from the order of busts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

_WHEN = attrgetter("order", "hand")


class Bust(NamedTuple):
    entry: int
    order: float  # lower went out earlier; a late report takes a value between two others
    hand: int  # shared by those who went out together
    table: int | None = None
    stack: int | None = None  # at the start of the hand
    round: int | None = None  # of hand-for-hand


def places(busts: Iterable[Bust], still_in: int) -> dict[int, int]:
    """Returns each entry's place. Tied entries all get the best of the places that they cover."""
    moments: dict[tuple[int | None, int], list[Bust]] = defaultdict(list)
    for bust in busts:
        moments[bust.round, 0 if bust.round else bust.hand].append(bust)
    found: dict[int, int] = {}
    for moment in sorted(moments.values(), key=_began, reverse=True):
        if len(moment) == 1:  # as nearly all are
            found[moment[0].entry] = still_in + len(found) + 1
            continue
        for tied in _best_first(moment):
            found |= dict.fromkeys(tied, still_in + len(found) + 1)
    return found


def last_standing(agreed: Mapping[int, int]) -> dict[int, int]:
    """Returns places for those still in at the end, ranked by what each agreed in a deal. Equal amounts tie."""
    first_with: dict[int, int] = {}
    for place, amount in enumerate(sorted(agreed.values(), reverse=True), 1):
        first_with.setdefault(amount, place)
    return {entry: first_with[amount] for entry, amount in agreed.items()}


def _began(moment: Sequence[Bust]) -> tuple[float, int]:
    return min(map(_WHEN, moment))


def _best_first(moment: Sequence[Bust]) -> list[list[int]]:
    """Groups the busts of one hand or round into ties, best first.

    Stacks are compared only within a table, so the best of each table tie with one another, then the second best.
    """
    tables: dict[int | None, list[Bust]] = defaultdict(list)
    for bust in moment:
        tables[bust.table].append(bust)
    tiers = zip_longest(*(_by_stack(table) for table in tables.values()))
    return [[entry for tied in tier if tied for entry in tied] for tier in tiers]


def _by_stack(hand: Sequence[Bust]) -> list[list[int]]:
    """Groups one table's busts by stack, largest first (Robert's 15, WSOP 126). If a stack is unknown, all tie."""
    if any(bust.stack is None for bust in hand):
        return [[bust.entry for bust in hand]]
    stacks = sorted({bust.stack or 0 for bust in hand}, reverse=True)
    return [[bust.entry for bust in hand if bust.stack == stack] for stack in stacks]
