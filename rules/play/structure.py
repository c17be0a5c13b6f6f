"""The levels and breaks of an event."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.play.games import AnteKind, Stakes, is_stud

MOST_STAKES = 1_500  # games over all of a structure's levels, since every screen is sent them all


@dataclass(frozen=True, slots=True)
class Step:
    kind: Literal["level", "break"]
    minutes: int
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    ante_kind: AnteKind = "big_blind"
    colour_up: bool = False
    note: str = ""
    games: tuple[Stakes, ...] = ()  # in the order of play, each with its own figures

    @property
    def big_bet(self) -> int:
        """The big bet of the level's first limit game, or 0 if it has none."""
        return next((row.big_bet for row in self.games if row.big_bet), 0)

    @property
    def length(self) -> int:
        return self.minutes * 60_000


_OPENING_BLINDS = ((100, 100), (100, 200), (200, 300), (200, 400), (300, 600), (400, 800))
_EACH_TENFOLD = ((5, 10), (6, 12), (10, 15), (10, 20), (15, 30), (20, 40), (30, 60), (40, 80))
_MINUTES_BETWEEN_BREAKS = 120


def level_number(steps: Sequence[Step], step: int) -> int:
    """Returns the level number that players see at a step. A break belongs to the level before it."""
    return max(1, sum(s.kind == "level" for s in steps[:step]))


def level_of(games: Sequence[Stakes], minutes: int) -> Step:
    """Returns a level of these games. Its own blinds are those of the first game that has blinds."""
    small_blind, big_blind = next(((row.small_blind, row.big_blind) for row in games if row.big_blind), (0, 0))
    return Step("level", minutes, small_blind, big_blind, games=tuple(games))


def level_in_play(steps: Sequence[Step], step: int) -> Step:
    """Returns the level whose stakes hold at a step. In a break that is the next level, if there is one."""
    return next(s for s in (*steps[step - 1 :], *reversed(steps)) if s.kind == "level")


def is_stud_only(steps: Sequence[Step]) -> bool:
    """Whether no level has a game with blinds, so that the event has no button."""
    return all(s.games and all(is_stud(row.game) for row in s.games) for s in steps if s.kind == "level")


def house_structure(minutes: int) -> list[Step]:
    """Returns the default structure: 38 levels with a big blind ante, and a break about every two hours."""
    scales = (100, 1_000, 10_000, 100_000)
    blinds = [*_OPENING_BLINDS, *((small * k, big * k) for k in scales for small, big in _EACH_TENFOLD)]
    between_breaks = max(1, _MINUTES_BETWEEN_BREAKS // minutes)
    steps = []
    for number, (small, big) in enumerate(blinds, 1):
        steps.append(Step("level", minutes, small, big, ante=big if number > 1 else 0))
        if number % between_breaks == 0 and number < len(blinds):
            steps.append(Step("break", 15))
    return steps
