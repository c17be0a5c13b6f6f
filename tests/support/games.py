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


def every_game(times=1):
    """A level of all the games. Pot-limit and no-limit have half the blinds, and no-limit has an ante."""
    half = {"small_blind": 50 * times, "big_blind": 100 * times}
    own = {"limit": {}, "pot_limit": half, "no_limit": half | {"ante": 100 * times}}
    return {
        "kind": "level",
        "minutes": 20,
        "games": [stakes(game, times, **own[GAMES[game].betting]) for game in GAMES],
    }
