"""The ready-made events, and the usual stakes."""

from itertools import pairwise

import pytest

from rules.play.games import GAMES, Betting
from rules.play.presets import GAME_PRESETS, USUAL_STAKES, most_dealt
from rules.play.structure import house_structure

each_preset = pytest.mark.parametrize("preset", GAME_PRESETS.values(), ids=GAME_PRESETS)


def test_the_usual_stakes_rise_and_keep_their_proportions():
    for lower, higher in pairwise(USUAL_STAKES):
        assert lower.small_bet < higher.small_bet <= 2 * lower.small_bet
        assert all(before <= after for before, after in zip(lower, higher, strict=True))
    for bet, ante, bring_in, small_blind, big_blind in USUAL_STAKES:
        assert bet / 6 <= ante <= bring_in < bet / 2
        assert small_blind < big_blind
        assert bet / 4 <= big_blind <= bet / 2


@each_preset
def test_every_level_has_every_figure_of_its_games_in_round_chips(preset):
    steps = preset.structure()
    levels = [step for step in steps if step.kind == "level"]
    assert (len(levels), len(steps), steps[-1].kind) == (30, 37, "level")
    for level in levels:
        assert tuple(row.game for row in level.games) == preset.games
        for row in level.games:
            game = GAMES[row.game]
            for figure in (getattr(row, name) for name in game.figures):
                assert (figure > 0, figure % 100, len(str(figure).rstrip("0")) <= 2) == (True, 0, True)
            if game.betting is Betting.LIMIT:
                assert (row.big_bet, row.big_blind) == (2 * row.small_bet, 0 if game.stud else row.small_bet)


@each_preset
def test_a_preset_starts_deep_and_seats_no_more_than_its_games_are_dealt_to(preset):
    steps = preset.structure()
    assert preset.starting_stack == (50 * steps[0].big_bet or 200 * steps[0].big_blind)
    assert preset.table_size <= preset.final_table_size <= most_dealt(steps)


def test_the_mixes_are_in_their_usual_order():
    horse = ("limit_holdem", "omaha_8", "razz", "stud", "stud_8")
    assert GAME_PRESETS["horse"].games == horse
    assert GAME_PRESETS["eight_game"].games == ("triple_draw", *horse, "no_limit_holdem", "pot_limit_omaha")
    assert most_dealt(house_structure(20)) is None
