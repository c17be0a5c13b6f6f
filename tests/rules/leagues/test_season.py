import pytest

from rules.leagues.formula import parse
from rules.leagues.points import Score
from rules.leagues.season import Result, SeasonRules, standings, total
from rules.leagues.variables import Finish


def results(*points, places=(), prize=0):
    places = places or [9] * len(points)
    return [
        Result(event, Score(Finish(1, place, prize=prize), one))
        for event, (one, place) in enumerate(zip(points, places, strict=True))
    ]


def table(rules, *players):
    found = standings(rules, (total(rules, 5, player, own) for player, own in enumerate(players)))
    return [(one.player, one.rank, one.qualifies) for one in found]


@pytest.mark.parametrize(
    ("rules", "held", "expected"),
    [
        (SeasonRules(), 5, 70),
        (SeasonRules(best=2), 5, 60),
        (SeasonRules(best=2, mean=True), 5, 30),
        (SeasonRules(best=7, mean=True), 5, 23),
        (SeasonRules(drop_worst=2), 5, 70),  # the two that they missed
        (SeasonRules(drop_worst=2), 4, 60),
        (SeasonRules(drop_worst=9), 3, 40),
        (SeasonRules(best=2, formula=parse("sum(listPoints) * n", of_season=True)), 5, 120),
    ],
)
def test_a_total_comes_from_the_results_that_count(rules, held, expected):
    assert total(rules, held, 1, results(10, 40, 20)).points == expected


def test_an_events_adjustment_is_dropped_with_it_and_the_seasons_never_is():
    first, second = results(40, 30)
    found = total(SeasonRules(best=1), 2, 1, [first._replace(adjustment=-15), second], adjustment=7)
    assert (found.points, [result.event for result in found.results], found.counted) == (37, [1, 0], 1)


def test_a_seasons_formula_without_a_value_gives_nothing_and_says_why():
    found = total(SeasonRules(formula=parse("1 / nh", of_season=True)), 1, 1, results(10))
    assert (found.points, found.failure) == (0, "division_by_zero")


def test_equal_points_share_a_rank_unless_a_tie_break_parts_them():
    players = results(10, 10, places=(2, 2), prize=5), results(20, places=(1,)), results(10, 10, places=(1, 7))
    last = results(5)
    assert [row[:2] for row in table(SeasonRules(), *players, last)] == [(0, 1), (1, 1), (2, 1), (3, 4)]
    assert [row[:2] for row in table(SeasonRules(tie_break="wins"), *players)] == [(2, 1), (1, 2), (0, 3)]
    assert [row[:2] for row in table(SeasonRules(tie_break="winnings"), *players)] == [(0, 1), (1, 2), (2, 2)]


def test_a_place_in_the_final_passes_over_too_few_events_and_takes_in_a_tie():
    players = results(90), results(40, 40), results(30, 30), results(30, 30), results(5, 5)
    found = table(SeasonRules(least_events=2, qualifiers=2), *players)
    assert found == [(0, 1, False), (1, 2, True), (2, 3, True), (3, 3, True), (4, 5, False)]


def test_qualifying_points_are_enough_to_reach():
    assert table(SeasonRules(qualifying_points=50), results(50), results(49)) == [(0, 1, True), (1, 2, False)]
