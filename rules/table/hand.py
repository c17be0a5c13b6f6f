"""A hand: where the button is, who posts, who is dealt in, and why."""

from dataclasses import dataclass
from enum import StrEnum

from rules.table.ring import Seat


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


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Unusual
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    button: Seat
    small_blind_seat: Seat | None  # may be an empty seat; None under a lone big blind
    small_blinds: tuple[Seat, ...]
    big_blinds: tuple[Seat, ...]  # clockwise from the button
    dealt_in: tuple[Seat, ...]
    reasons: tuple[Reason, ...] = ()

    @property
    def big_blind(self) -> Seat:
        """The furthest big blind, which the next hand counts from."""
        return self.big_blinds[-1]

    @property
    def heads_up(self) -> bool:
        return len(self.dealt_in) == 2
