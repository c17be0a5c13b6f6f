"""The games that a structure can have, as the pages' scripts need them."""

from typing import Literal

from typing_extensions import TypedDict

from rules.play.games import GAMES, Figure
from tournament.wording.games import game_name


class GameView(TypedDict):
    name: str
    family: str
    betting: str
    most_players: int
    brings_in: Literal["lowest", "highest"] | None
    figures: list[Figure]


def games() -> dict[str, GameView]:
    return {
        key: {
            "name": game_name(key),
            "family": game.family.value,
            "betting": game.betting.value,
            "most_players": game.most_players,
            "brings_in": game.brings_in,
            "figures": list(game.figures),
        }
        for key, game in GAMES.items()
    }
