"""Rounds of hand-for-hand play (TDA RP-8)."""

from collections.abc import Collection, Sequence

from rules.seating.orders import Count


def still_playing(counts: Sequence[Count], round_number: int, busts_at: Collection[int]) -> list[int]:
    """Returns the tables that the round waits for. A table that busts down to one player must still end its hand."""
    in_the_round = [c for c in counts if c.players >= 2 or c.number in busts_at]
    return [c.number for c in in_the_round if c.round_done != round_number]


def has_begun(counts: Sequence[Count], round_number: int, busts_at: Collection[int]) -> bool:
    """Whether any table has reported from this round, so that cards are in the air and nobody may be moved."""
    return bool(busts_at) or any(round_number in (count.round_done, count.round_all_in) for count in counts)


def on_the_bubble(players_left: int, places_paid: int | None, tables: int) -> bool:
    return places_paid is not None and players_left == places_paid + 1 and tables > 1


def all_in(counts: Sequence[Count], round_number: int | None) -> list[int]:
    """Returns the tables whose all-in has yet to be played out. A bust there belongs to this round."""
    return [c.number for c in counts if round_number and c.round_all_in == round_number != c.round_done]
