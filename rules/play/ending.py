"""When play is over."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.play.hand_for_hand import all_in
from rules.seating.orders import Count


class Progress(NamedTuple):
    playing: int
    alternates: int = 0
    bagged: int = 0
    started: bool = True
    ended: bool = False  # by the director
    is_flight: bool = False
    waits_for_entries: bool = False

    @property
    def players_left(self) -> int:
        return self.playing + self.alternates + self.bagged


class Satellite(NamedTuple):
    seats: int
    people: int  # all who have played, each counted once
    guarantee_unmet: bool  # the pool is below its guarantee, and entries can still come


def is_over(progress: Progress, satellite: Satellite | None = None) -> bool:
    """Whether there is nothing left to play for: one player is left, or all those left have a bag or a seat won."""
    if progress.ended or not progress.started:
        return progress.ended
    if progress.is_flight:
        return progress.playing + progress.alternates == 0
    if progress.players_left and progress.waits_for_entries:
        return False
    if progress.players_left <= 1:
        return True
    if satellite is None or satellite.guarantee_unmet:
        return False
    return progress.players_left <= min(satellite.seats, satellite.people - 1)


def waits_for_an_all_in(progress: Progress, counts: Sequence[Count], round_number: int | None) -> bool:
    """Whether the end must wait, because a satellite's last bust may yet be tied at another table."""
    if progress.ended or progress.players_left <= 1 or not progress.playing:
        return False
    return bool(all_in(counts, round_number))
