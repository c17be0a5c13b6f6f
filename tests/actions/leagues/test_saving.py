"""A league's rules, its events and its adjustments."""

from typing import get_args

import pytest

from rules.leagues.presets import PRESETS
from tests.support.api import iso, refusal
from tests.support.leagues import entered, league, night, points
from tests.support.people import on_file, record
from tournament.actions.leagues.rules import _PresetName


def counted(api, league):
    return [event["name"] for event in api.get(f"/leagues/{league}")["events"] if event["counts"]]


def test_a_season_takes_events_by_dates_and_the_director_can_overrule_that(api, time):
    api.post("/venue/save", name="", accent="#000000", locale="en", time_zone="America/Chicago")
    starts = {"Before": "01-31T23:59", "First": "02-01T00:00", "Last": "02-28T23:59", "After": "03-01T00:00"}
    events = {name: api.create(name, starts_at=f"2027-{at}:00-06:00") for name, at in starts.items()}
    api.create("Called off", starts_at="2027-02-10T00:00:00Z").do("cancel", reason="Snow")
    spring = league(api, by_dates=True, first_day="2027-02-01", last_day="2027-02-28")
    assert counted(api, spring) == ["First", "Last"]
    api.post("/leagues/event", league=spring, tournament=events["First"].id, counts=False)
    api.post("/leagues/event", league=spring, tournament=events["After"].id)
    assert counted(api, spring) == ["Last", "After"]
    api.post("/leagues/event", league=spring, tournament=events["After"].id, counts=False)
    assert [event["name"] for event in api.get(f"/leagues/{spring}")["events"]] == ["First", "Last"]


def test_a_season_takes_the_days_of_a_weekly_event_even_once_that_is_removed(api):
    weekly = {"name": "Monday", "like": api.create("Model").id, "weekdays": [1], "time": "19:00"}
    monday = api.post("/schedules/save", first_day="2027-01-18", **weekly)["schedule"]
    spring = league(api, schedules=[monday], last_day="2027-01-25")
    for day in ("2027-01-18", "2027-01-25", "2027-02-01"):
        api.post("/schedules/open", schedule=monday, day=day)
    api.post("/schedules/delete", schedule=monday)
    assert counted(api, spring) == ["Monday", "Monday"]
    assert api.refused("/leagues/save", league=spring, schedules=[99]) == (404, "no_such_schedule")


def test_an_event_counts_for_several_leagues_each_in_its_own_way(api):
    one, two = night(api, "Ana", "Ben"), night(api, "Ben", "Ana")
    spring, year = league(api, one, two), league(api, one, two, name="Year", table=[100, 50])
    api.post("/leagues/event", league=spring, tournament=two.id, formula="10 / r")
    api.post("/leagues/event", league=spring, tournament=two.id, percent=150)
    assert (points(api, spring), points(api, year)) == ({"Ben": 16, "Ana": 9.5}, {"Ana": 150, "Ben": 150})
    api.post("/leagues/save", league=spring, tournaments=[two.id])
    assert points(api, spring) == {"Ben": 15, "Ana": 7.5}


def test_a_change_leaves_alone_what_it_does_not_name(api):
    spring = league(api, night(api, "Ana", "Ben"), preset="director", best=3, knockout_points=0.25)
    before = api.get(f"/leagues/{spring}")
    api.post("/leagues/save", league=spring, name="Autumn")
    assert api.get(f"/leagues/{spring}") == before | {"name": "Autumn"}
    assert (before["rules"]["preset"], before["rules"]["knockout_points"]) == ("director", 0.25)
    assert set(get_args(_PresetName)) == set(PRESETS)


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"formula": "n +"}, 422, "bad_formula"),
        ({"formula": ""}, 422, "bad_formula"),
        ({"formula": "n" * 100_000}, 422, "malformed"),
        ({"formula": "# \ud800\nn"}, 422, "malformed"),
        ({"formula": "# \0\nn"}, 422, "bad_formula"),
        ({"season_formula": "r"}, 422, "bad_formula"),
        ({"formula": "n", "table": [1]}, 422, "malformed"),
        ({"first_day": "2027-02-01", "last_day": "2027-01-01"}, 422, "malformed"),
        ({"best": 0}, 422, "malformed"),
        ({"tournaments": [99]}, 404, "no_such_tournament"),
    ],
    ids=lambda part: str(part)[:30],
)
def test_a_refused_change_changes_nothing(api, body, status, code):
    spring = league(api, night(api, "Ana", "Ben"))
    before = api.get(f"/leagues/{spring}")
    assert api.refused("/leagues/save", league=spring, name="Other", **body) == (status, code)
    assert api.get(f"/leagues/{spring}") == before


def test_a_mistake_is_refused_with_its_line_and_column(api):
    said = api.request("POST", "/leagues/save", {"name": "x", "formula": "n\nr + numberOfHit"}).json()
    assert (said["line"], said["column"], said["fields"]) == (2, 5, ["formula"])
    assert said["detail"] == "Line 2, column 5: there is no variable “numberOfHit”. Did you mean “numberOfHits”?"
    assert api.get("/leagues")["leagues"] == []


def test_the_preview_gives_each_places_points_and_stores_nothing(api):
    found = api.post("/leagues/preview", preset="pokerstars", players=150, price=20, knockout_points=5)
    assert (found["places"][2]["points"], found["places"][2]["with_a_knockout"]) == (163.09, 168.09)
    assert [place["place"] for place in found["places"][-2:]] == [30, 150]
    assert api.post("/leagues/preview", preset="director")["places"][4]["season"] == 76.19
    assert api.post("/leagues/preview", formula="pw", players=2, price=7.5)["places"][0]["points"] == 15
    assert api.post("/leagues/preview", formula="1/(r-1)", players=1)["places"][0]["problem"].endswith("by zero.")
    assert api.get("/leagues")["leagues"] == []


def test_an_adjustment_has_a_reason_that_only_staff_see_and_can_be_removed(api):
    one, two = night(api, "Ana", "Ben", "Cy"), night(api, "Ben", "Ana")
    spring = league(api, one, two, best=1)
    ana = {"league": spring, "player": record(one, "Ana")}
    late = api.post("/leagues/adjust", **ana, points=-2.5, reason="Left early", tournament=one.id)["adjustment"]
    api.post("/leagues/adjust", league=spring, player=on_file(api, "Di"), points=7, reason="Hosted")
    assert points(api, spring) == {"Di": 7, "Ben": 2, "Ana": 1, "Cy": 1}
    assert "Left early" not in str(api.get(f"/public/leagues/{spring}/players/{ana['player']}"))
    assert "Points of Ana in Spring league: -2.5. Left early" in str(api.get("/venue/log"))
    api.post("/leagues/event", league=spring, tournament=one.id, counts=False)
    assert [row["counts"] for row in api.get(f"/leagues/{spring}")["adjustments"]] == [True, False]
    assert api.refused("/leagues/adjust", **ana, points=1, reason="x", tournament=one.id) == (409, "not_counted")
    api.post("/leagues/event", league=spring, tournament=one.id)
    api.post("/leagues/remove-adjustment", adjustment=late)
    assert points(api, spring)["Ana"] == 3
    assert api.refused("/leagues/remove-adjustment", adjustment=late) == (404, "no_such_adjustment")
    cy = {"league": spring, "player": record(one, "Cy")}
    assert api.refused("/leagues/adjust", **cy, points=1, reason="x", tournament=two.id) == (409, "did_not_play")
    assert api.refused("/leagues/adjust", **cy, points=0.001, reason="x") == (422, "malformed")
    assert api.refused("/leagues/adjust", **cy, points=1, reason=" ") == (422, "malformed")


def test_a_private_league_is_for_staff_alone_and_a_deleted_one_leaves_its_events(api, time):
    event = night(api, "Ana", "Ben", starts_at=iso(time.now))
    spring = league(api, event, entered(api, "Ana", "Ben"), public=False)
    assert api.get("/public/leagues")["leagues"] == []
    assert refusal(api.request("GET", f"/public/leagues/{spring}")) == (404, "no_such_league")
    assert [(one["events_held"], one["events_in_play"]) for one in api.get("/leagues")["leagues"]] == [(1, 1)]
    api.post("/leagues/delete", league=spring)
    assert (api.get("/leagues")["leagues"], event.places()) == ([], {"Ana": 1, "Ben": 2})
