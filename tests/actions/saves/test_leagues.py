"""A save's league and season."""

from tests.support.saves import finished, imported, read
from tournament.bench.written_saves import START, buy_in, player, prize, tournament
from tournament.models import Adjustment, LeagueEvent

SEASON = {"LeagueName": "Club", "SeasonName": "2023"}


def points(api, league):
    return {one["name"]: one["points"] for one in api.get(f"/public/leagues/{league}")["standings"]}


def test_a_season_is_one_league_that_counts_every_knockout_and_each_players_costs(api):
    first = finished(formula="10 * (n - r) + tc / 100", money={"PointsForHit": 3}, **SEASON)
    assert read(api, first)["league"] == {"id": None, "name": "Club, 2023"}
    league = imported(api, first)["league"]
    assert points(api, league) == {"Ana": 37.2, "Cy": 25.4, "Ben": 15.2, "Dee": 1.2}
    api.post("/leagues/save", league=league, name="Our season")
    by_level = api.post("/leagues/save", name="Levels", formula="ro", by_dates=True)["league"]
    assert points(api, by_level)["Dee"] == 1
    players = [player("Dee", buy_in(), PointsAdjustment=-1.5), player("Ana", buy_in(out=5, Points=2))]
    second = tournament(players, [prize(1, 200, CalculatedPoints=7)], formula="100", StartTime=START + 1, **SEASON)
    assert "The league's are used." in read(api, second)["warnings"][0]
    assert imported(api, second)["league"] == league
    assert points(api, league) == {"Ana": 139.2, "Dee": 106.7, "Cy": 25.4, "Ben": 15.2}
    assert not Adjustment.objects.filter(tournament=None).exists()
    assert imported(api, finished(StartTime=START + 2, LeagueName="Club", SeasonName="2024"))["league"] != league


def test_a_formula_that_cannot_be_read_is_a_warning_and_the_leagues_is_used(api):
    league = imported(api, finished(formula="n", **SEASON))["league"]
    broken = finished(formula="n - shoeSize", StartTime=START + 1, **SEASON)
    assert "shoeSize" in read(api, broken)["warnings"][-1]
    imported(api, broken), imported(api, finished(formula=" n\n", StartTime=START + 2, **SEASON))
    assert list(LeagueEvent.objects.values_list("formula", flat=True)) == ["", "", ""]
    assert points(api, league)["Dee"] == 12
