"""Structures with games, for tests."""

from rules.play.games import GAMES

HORSE = ["limit_holdem", "omaha_8", "razz", "stud", "stud_8"]
_FIGURES = {"small_blind": 100, "big_blind": 200, "ante": 50, "bring_in": 75, "small_bet": 200, "big_bet": 400}


def stakes(game, times=1, **more):
    return {"game": game} | {name: _FIGURES[name] * times for name in GAMES[game].figures} | more


def mixed(*games_of_each_level, minutes=20):
    """The stakes are those of level 1, times the level's number."""
    return [
        {"kind": "level", "minutes": minutes, "games": [stakes(game, number) for game in games]}
        for number, games in enumerate(games_of_each_level, 1)
    ]
