import pytest

from rules.leagues.formula import parse
from rules.leagues.points import Scoring, scores
from rules.leagues.presets import PRESETS, of_table, table_in
from rules.leagues.season import Result, SeasonRules, total
from rules.leagues.variables import Bought, Field, Finish


def points(formula, finishes, players=20, **scoring):
    return [score.points for score in scores(Scoring(parse(formula), **scoring), Field(players), finishes)]


@pytest.mark.parametrize(
    ("preset", "players", "place", "price", "more", "expected"),
    [
        ("linear", 20, 1, 0, {}, 20),
        ("linear", 20, 20, 0, {}, 1),
        ("neau", 10, 1, 20, {}, 7.07),
        ("neau", 10, 1, 20, {"rebuys": Bought(1, 20)}, 5),
        ("neau", 16, 1, 0, {}, 2),
        ("pokerstars", 150, 3, 20, {"buy_ins": Bought(1, 22, 2)}, 163.09),
        ("pokerstars", 900, 25, 0, {}, 23.88),
        ("pokerstars", 900, 135, 0, {}, 10.27),
        ("pokerstars", 900, 136, 0, {}, 0),
        ("wsop_online", 2500, 1, 16, {}, 230.10),
        ("wsop_online", 9, 1, 0, {}, 0),
        ("card_player", 200, 8, 500, {}, 40),
        ("card_player", 4000, 1, 25_000, {}, 3600),
        ("card_player", 59, 1, 500, {}, 0),
        ("pub", 24, 2, 0, {}, 124),
        ("pub", 24, 16, 0, {}, 24),
        ("pub", 9, 9, 0, {}, 10),
        ("pub", 24, 17, 0, {}, 10),
        ("scaled", 25, 1, 0, {}, 12_500),
        ("director", 20, 5, 0, {}, 76.19),
    ],
)
def test_a_preset_gives_the_published_points(preset, players, place, price, more, expected):
    formula, of_season = PRESETS[preset]
    finish = Finish(1, place, buy_ins=Bought(1, price))._replace(**more)
    (score,) = scores(Scoring(parse(formula)), Field(players, pool=players * price), [finish])
    rules = SeasonRules(formula=parse(of_season, of_season=True) if of_season else None)
    assert (total(rules, 1, 1, [Result(1, score)]).points / 100, score.failure) == (expected, None)


def test_a_table_is_a_formula_whose_last_value_goes_to_every_lower_place():
    formula = of_table([100, 7.5, 0.25, 0])
    assert points(formula, [Finish(place, place) for place in range(1, 6)]) == [10_000, 750, 25, 0, 0]
    assert table_in(formula) == [100, 7.5, 0.25, 0]
    assert table_in(f"{formula} + n") is None


def test_double_points_double_the_formula_and_not_the_bonuses():
    bonuses = {"knockout_points": 200, "attendance_points": 1000}
    assert points("n - r + 1", [Finish(1, 2, knockouts=1.5)], percent=200, **bonuses) == [3800 + 300 + 1000]


def test_tied_players_get_the_higher_place_or_the_mean_of_their_places():
    finishes = [Finish(1, 1), Finish(2, 2), Finish(3, 2, knockouts=1), Finish(4, 2), Finish(5, 5)]
    formula = "lswitch(r, 10, 7, 5, 4, 1) + nh"
    assert points(formula, finishes) == [1000, 700, 800, 700, 100]
    assert points(formula, finishes, average_ties=True) == [1000, 533, 633, 533, 100]


def test_a_result_without_a_value_keeps_its_bonuses_and_spoils_no_other():
    scoring = Scoring(parse("10 / (r - 1)"), attendance_points=100)
    found = scores(scoring, Field(2), [Finish(1, 1), Finish(2, 2)])
    assert [(score.points, score.failure) for score in found] == [(100, "division_by_zero"), (1100, None)]
