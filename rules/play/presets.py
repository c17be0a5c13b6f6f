"""Ready-made events for limit, pot-limit, stud and mixed games, and the usual stakes that they climb through."""

from typing import Literal, NamedTuple

from rules.play.games import GAMES, Betting, Stakes
from rules.play.structure import Step, house_structure, level_of


class Rung(NamedTuple):
    """The figures that usually go with one small bet. The blinds are those of no-limit and pot-limit games."""

    small_bet: int
    stud_ante: int
    bring_in: int
    small_blind: int
    big_blind: int


_SMALL_CHIPS = (
    (50, 10, 15, 10, 25),
    (100, 25, 25, 25, 50),
    (150, 25, 50, 25, 50),
    (200, 50, 75, 50, 100),
    (300, 75, 100, 75, 150),
)
_OPENING = ((400, 100, 100, 100, 200), (600, 100, 200, 200, 300), (800, 200, 300, 200, 400))
_EACH_TENFOLD = (
    (10, 2, 3, 3, 5),
    (12, 3, 4, 3, 6),
    (16, 4, 5, 4, 8),
    (20, 5, 6, 5, 10),
    (30, 6, 10, 10, 15),
    (40, 10, 10, 10, 20),
    (50, 10, 15, 15, 25),
    (60, 15, 20, 15, 30),
    (80, 20, 25, 20, 40),
)
USUAL_STAKES = (
    *(Rung(*figures) for figures in (*_SMALL_CHIPS, *_OPENING)),
    *(Rung(*(n * 10**power for n in figures)) for power in range(2, 7) for figures in _EACH_TENFOLD),
)
_LEVELS = 30
_MINUTES = 30


class GamePreset(NamedTuple):
    games: tuple[str, ...]
    table_size: int
    final_table_size: int
    rotation: Literal["hands", "orbit", "choice"] = "hands"
    hands_per_game: int | None = None
    starting_stack: int = 40_000  # 50 big bets, or 200 big blinds

    def structure(self) -> list[Step]:
        """Returns levels that need no chip below 100, with the house structure's breaks."""
        rungs = list(USUAL_STAKES[len(_SMALL_CHIPS) :][:_LEVELS])
        steps = []
        for step in house_structure(_MINUTES):
            if not rungs:
                break
            steps.append(self._level(rungs.pop(0)) if step.kind == "level" else step)
        return steps

    def _level(self, rung: Rung) -> Step:
        return level_of([_stakes(game, rung, mixed=len(self.games) > 1) for game in self.games], _MINUTES)


def _stakes(game: str, rung: Rung, *, mixed: bool) -> Stakes:
    """Returns a game's stakes. In a mix, a big blind ante keeps the big-bet games' pots in line with the others."""
    bet = rung.small_bet
    if GAMES[game].stud:
        return Stakes(game, ante=rung.stud_ante, bring_in=rung.bring_in, small_bet=bet, big_bet=2 * bet)
    if GAMES[game].betting is Betting.LIMIT:
        return Stakes(game, bet // 2, bet, small_bet=bet, big_bet=2 * bet)
    return Stakes(game, rung.small_blind, rung.big_blind, ante=rung.big_blind if mixed else 0)


_HORSE = ("limit_holdem", "omaha_8", "razz", "stud", "stud_8")
_EIGHT_GAME = ("triple_draw", *_HORSE, "no_limit_holdem", "pot_limit_omaha")
_CHOICES = (*_EIGHT_GAME, "pot_limit_omaha_8", "big_o", "single_draw", "badugi")

# A final table has one more seat than the others only where the deck allows it.
GAME_PRESETS = {
    "pot_limit_omaha": GamePreset(("pot_limit_omaha",), table_size=8, final_table_size=9),
    "limit_holdem": GamePreset(("limit_holdem",), table_size=9, final_table_size=9),
    "stud": GamePreset(("stud",), table_size=8, final_table_size=8),
    "horse": GamePreset(_HORSE, table_size=8, final_table_size=8, hands_per_game=8),
    "eight_game": GamePreset(_EIGHT_GAME, table_size=6, final_table_size=6, hands_per_game=6),
    "dealers_choice": GamePreset(_CHOICES, table_size=6, final_table_size=6, rotation="choice", hands_per_game=6),
}


def most_dealt(steps: list[Step]) -> int | None:
    """Returns the most players that every game of a structure can be dealt to, or None if it names no game."""
    return min((GAMES[row.game].most_players for step in steps for row in step.games), default=None)
