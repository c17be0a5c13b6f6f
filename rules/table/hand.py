"""A hand: where the button is, who posts, who is dealt in, and why."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.table.ring import Seat
from rules.table.rotation import Turn


class ButtonRule(StrEnum):
    DEAD = "dead"
    DEAD_ADVANCING = "dead_advancing"
    MOVING = "moving"


class Unusual(StrEnum):
    HEADS_UP = "heads_up"
    LONE_BIG_BLIND = "lone_big_blind"
    NO_SMALL_BLIND = "no_small_blind"
    DEAD_BUTTON = "dead_button"
    BUTTON_STAYS = "button_stays"
    BUTTON_ADVANCES = "button_advances"
    GROWING_AGAIN = "growing_again"
    SEVERAL_BIG_BLINDS = "several_big_blinds"
    SEVERAL_SMALL_BLINDS = "several_small_blinds"
    BUTTON_POSTS = "button_posts"
    BIG_BLIND_AGAIN = "big_blind_again"
    WAITS = "waits"
    BUTTON_FROZEN = "button_frozen"
    BUTTON_RESUMES = "button_resumes"
    NO_BUTTON_ANTE = "no_button_ante"
    BUTTON_ANTE_PASSES = "button_ante_passes"


_OF_THE_GAME = {Unusual.BUTTON_RESUMES, Unusual.NO_BUTTON_ANTE, Unusual.BUTTON_ANTE_PASSES}


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Unusual
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    button: Seat
    small_blind_seat: Seat | None  # may be an empty seat; None under a lone big blind, and in stud
    small_blinds: tuple[Seat, ...]
    big_blinds: tuple[Seat, ...]  # clockwise from the button
    dealt_in: tuple[Seat, ...]
    reasons: tuple[Reason, ...] = ()
    turn: Turn | None = None  # None in a level that names no game
    button_ante: Seat | None = None  # who pays it

    @property
    def stud(self) -> bool:
        return not self.big_blinds

    @property
    def big_blind(self) -> Seat:
        """The furthest big blind, which the next hand counts from."""
        return self.big_blinds[-1]

    @property
    def heads_up(self) -> bool:
        return len(self.dealt_in) == 2

    def noting(self, kind: Unusual, seat: Seat) -> "Hand":
        return replace(self, reasons=(*self.reasons, Reason(kind, (seat,))))

    def plain(self) -> "Hand":
        """Returns the button and the blinds, without what followed from the game."""
        reasons = tuple(reason for reason in self.reasons if reason.kind not in _OF_THE_GAME)
        return replace(self, reasons=reasons, turn=None, button_ante=None)
