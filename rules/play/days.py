"""When a day's play ends."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.play.clock import Clock
from rules.play.structure import Step, level_number

_LAST_HANDS = range(3, 8)
_LAST_HANDS_DRAWN_AT = 10 * 60_000


class EndOfDay(NamedTuple):
    """The conditions that end a day. The first one to be met ends it."""

    after_level: int | None
    at_percent: int | None  # the day ends when this share of the entries is left

    def has_come(self, levels_played: int, players_left: int, entries: int) -> bool:
        if self.after_level is not None and levels_played >= self.after_level:
            return True
        return self.at_percent is not None and players_left * 100 <= self.at_percent * entries


def levels_done(steps: Sequence[Step], clock: Clock) -> int:
    """Counts the levels played. One is done ten minutes before its end, when the last hands are drawn (WSOP 125)."""
    level = level_number(steps, clock.step)
    done = steps[clock.step - 1].kind == "break" or clock.remaining <= _LAST_HANDS_DRAWN_AT
    return level if done else level - 1


def draw_last_hands(chance: Random) -> int:
    """Draws how many more hands every table plays before it bags."""
    return chance.choice(_LAST_HANDS)
