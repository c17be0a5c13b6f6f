"""How long an event should last, and how many players it should have at each level.

The field stays whole while registration is open. After that, players go out fast enough to keep the average stack at
20 big blinds, or at 10 big bets if the level has a limit game. Play ends when that leaves fewer than two.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.play.clock import Clock
from rules.play.structure import Step

_BIG_BLINDS = 20
_BIG_BETS = 10
_LONGEST_DAY = 16 * 3_600_000  # a longer structure is played over several days, at times that nobody has given


class Field(NamedTuple):
    players: int
    chips: int
    last_entry_level: int  # 0 if entries are no longer promised
    last_level: int | None  # of the day


class Stint(NamedTuple):
    """A level or a break, from one instant up to another."""

    begins: int
    ends: int
    players: int


def forecast(steps: Sequence[Step], clock: Clock, begins: int, field: Field) -> list[Stint]:
    """Returns the stints from the clock's step on, if it runs from `begins`. The first has the whole field."""
    last_moment = begins + _LONGEST_DAY
    stints = [Stint(begins, begins + (clock.remaining or steps[clock.step - 1].length), field.players)]
    level = sum(step.kind == "level" for step in steps[: clock.step])
    for step in steps[clock.step :]:
        _begins, ends, players = stints[-1]
        if step.kind == "level":
            level += 1
            average_stack = _BIG_BETS * step.big_bet or _BIG_BLINDS * step.big_blind
            if level > field.last_entry_level and average_stack:
                players = min(players, field.chips // average_stack)
        out_of_players = players < 2 and level > field.last_entry_level
        if out_of_players or level > (field.last_level or level) or ends >= last_moment:
            break
        stints.append(Stint(ends, ends + step.length, players))
    return stints
