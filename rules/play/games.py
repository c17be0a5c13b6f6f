"""The games that can be spread, and the stakes that each is played for."""

from enum import StrEnum
from typing import Literal, NamedTuple

AnteKind = Literal["big_blind", "each", "button"]
Figure = Literal["small_blind", "big_blind", "ante", "bring_in", "small_bet", "big_bet"]


class Family(StrEnum):
    FLOP = "flop"
    DRAW = "draw"
    STUD = "stud"


class Betting(StrEnum):
    NO_LIMIT = "no_limit"
    POT_LIMIT = "pot_limit"
    LIMIT = "limit"


class Game(NamedTuple):
    family: Family
    betting: Betting
    most_players: int  # that one deck is usually dealt to
    brings_in: Literal["lowest", "highest"] | None = None  # which upcard

    @property
    def stud(self) -> bool:
        return self.family is Family.STUD

    @property
    def figures(self) -> tuple[Figure, ...]:
        """The figures that its stakes must have. A game with blinds may have an ante too."""
        forced: tuple[Figure, ...] = ("ante", "bring_in") if self.stud else ("small_blind", "big_blind")
        return (*forced, "small_bet", "big_bet") if self.betting is Betting.LIMIT else forced


# Structures store these names, so none is ever removed.
GAMES = {
    "no_limit_holdem": Game(Family.FLOP, Betting.NO_LIMIT, 11),
    "pot_limit_holdem": Game(Family.FLOP, Betting.POT_LIMIT, 11),
    "limit_holdem": Game(Family.FLOP, Betting.LIMIT, 11),
    "pot_limit_omaha": Game(Family.FLOP, Betting.POT_LIMIT, 11),
    "pot_limit_omaha_8": Game(Family.FLOP, Betting.POT_LIMIT, 11),
    "omaha_8": Game(Family.FLOP, Betting.LIMIT, 11),
    "big_o": Game(Family.FLOP, Betting.POT_LIMIT, 8),
    "stud": Game(Family.STUD, Betting.LIMIT, 8, "lowest"),
    "stud_8": Game(Family.STUD, Betting.LIMIT, 8, "lowest"),
    "stud_hi_lo": Game(Family.STUD, Betting.LIMIT, 8, "lowest"),
    "razz": Game(Family.STUD, Betting.LIMIT, 8, "highest"),
    "deuce_razz": Game(Family.STUD, Betting.LIMIT, 8, "highest"),
    "triple_draw": Game(Family.DRAW, Betting.LIMIT, 6),
    "ace_five_triple_draw": Game(Family.DRAW, Betting.LIMIT, 6),
    "pot_limit_triple_draw": Game(Family.DRAW, Betting.POT_LIMIT, 6),
    "badugi": Game(Family.DRAW, Betting.LIMIT, 8),
    "badeucy": Game(Family.DRAW, Betting.LIMIT, 6),
    "badacey": Game(Family.DRAW, Betting.LIMIT, 6),
    "single_draw": Game(Family.DRAW, Betting.NO_LIMIT, 7),
    "five_card_draw": Game(Family.DRAW, Betting.NO_LIMIT, 7),
}


class Stakes(NamedTuple):
    """One game's figures in one level. Those that the game does not use are 0."""

    game: str
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    ante_kind: AnteKind = "big_blind"  # in stud everyone antes, whatever this says
    bring_in: int = 0
    small_bet: int = 0
    big_bet: int = 0


def is_stud(game: str | None) -> bool:
    """Whether a game has no blinds. None is the game of a level that names none."""
    return game is not None and GAMES[game].stud
