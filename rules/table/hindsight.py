"""Who sat at a table when its dealer began a hand, for a tap that reaches the server late."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.table.felt import Felt, Sitter


class Change(NamedTuple):
    """One player sitting down, standing up or changing seats, since the dealer last heard from the server."""

    entry: int
    was: Sitter | None  # None while not seated at this table
    now: Sitter | None
    before_the_hand: bool


def as_it_stood(felt: Felt, changes: Iterable[Change], believed: Collection[int]) -> Felt:
    """Returns the table as it was when the hand began.

    It holds the players whom the dealer `believed` to be seated, corrected by the changes that came before the hand.
    """
    by_entry: dict[int, list[Change]] = defaultdict(list)
    for change in changes:
        by_entry[change.entry].append(change)
    for entry, own in by_entry.items():
        if earlier := [change for change in own if change.before_the_hand]:
            sitter = earlier[-1].now
        else:
            sitter = (own[0].was or own[0].now) if entry in believed else None
        felt = felt.without(entry)
        if sitter and sitter.seat in felt.ring.seats:
            others = tuple(p for p in felt.players if p.seat != sitter.seat)  # drops whoever has taken the seat since
            felt = replace(felt, players=others).with_player(sitter)
    return felt
