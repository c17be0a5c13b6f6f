"""Standings follow the results, whatever is done to those."""

import csv
from io import BytesIO, StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from tests.support.api import refusal
from tests.support.leagues import entered, league, night, points, standings
from tests.support.people import bag_everyone, record


def test_the_best_results_count_and_equal_points_share_a_rank(api):
    nights = night(api, "Ana", "Ben", "Cy"), night(api, "Ben", "Ana", "Cy"), night(api, "Cy", "Ana", "Ben")
    spring = league(api, *nights, best=2)
    assert standings(api, spring) == [(1, "Ana", 5), (1, "Ben", 5), (3, "Cy", 4)]
    ana = api.get(f"/public/leagues/{spring}/players/{record(nights[0], 'Ana')}")
    assert [(r["place"], r["points"], r["counted"]) for r in ana["results"]] == [(1, 3, 1), (2, 2, 1), (2, 2, 0)]
    api.post("/leagues/save", league=spring, best=None)
    assert points(api, spring) == {"Ana": 7, "Ben": 6, "Cy": 5}


def test_an_undo_and_a_correction_are_in_the_standings_at_once(api):
    event = entered(api, "Ana", "Ben", "Cy")
    spring = league(api, event)
    event.bust("Cy")
    assert standings(api, spring) == []
    last = event.bust("Ben")
    assert points(api, spring) == {"Ana": 3, "Ben": 2, "Cy": 1}
    event.undo(last)
    assert standings(api, spring) == []
    event.bust("Ana")
    assert points(api, spring) == {"Ben": 3, "Ana": 2, "Cy": 1}
    event.do("place-bust", entry=event.id_of("Ana"), before=event.id_of("Cy"), reason="Told late")
    assert points(api, spring) == {"Ben": 3, "Cy": 2, "Ana": 1}


def test_a_merge_a_rename_anonymity_and_an_erasure_are_in_them_at_once(api):
    one, two = night(api, "Ana", "Ben", "Cy"), night(api, "Anna", "Ben")
    spring = league(api, one, two)
    ana, anna, ben, cy = record(one, "Ana"), record(two, "Anna"), record(one, "Ben"), record(one, "Cy")
    api.post("/leagues/adjust", league=spring, player=anna, points=0.5, reason="Dealt for Ben")
    assert points(api, spring) == {"Ana": 3, "Ben": 3, "Anna": 2.5, "Cy": 1}
    api.post("/players/merge", player=ana, duplicate=anna)
    api.post("/players/save", player=cy, name="Cy", card="Cy", anonymous=True)
    assert standings(api, spring, "player", "name", "points") == [
        (ana, "Ana", 5.5),
        (ben, "Ben", 3),
        (None, "Anonymous", 1),
    ]
    assert api.get(f"/public/leagues/{spring}?q=cy")["standings"] == []
    assert refusal(api.request("GET", f"/public/leagues/{spring}/players/{cy}")) == (404, "no_such_player")
    assert [row["name"] for row in api.get(f"/leagues/{spring}/standings?q=cy")["standings"]] == ["Cy"]
    assert api.get(f"/players/{ana}/export")["league_adjustments"][0]["points"] == 0.5
    api.post("/players/erase", player=ben)
    assert "Ben" not in str(
        [api.get(f"/leagues/{spring}{part}") for part in ("", "/standings")] + [api.get("/venue/log")]
    )


def test_flights_count_once_and_a_second_entry_is_a_rebuy(api):
    main = api.create("Main", buy_in=1000, fee=100)
    for name, names in ("1A", ("Ana", "Ben", "Cy", "Di")), ("1B", ("Di", "Eve", "Flo")):
        flight = entered(api, *names, name=name, flight_of=main.id)
        flight.bust(names[-1])
        bag_everyone(flight, *[20_000] * (len(names) - 1))
    series = league(api, flight, main, formula="n * 1000 + r * 100 + nr * 50 + tc")
    main.do("gather"), main.do("start")
    for name in ("Eve", "Di", "Cy", "Ben"):
        main.bust(name)
    assert points(api, series) == {"Ana": 6111, "Ben": 6211, "Cy": 6311, "Di": 6472, "Eve": 6511, "Flo": 6611}
    assert [event["name"] for event in api.get(f"/leagues/{series}")["events"]] == ["Main"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    {
        "bc + br / 100": (22.02, 22.02),
        "rc + rr / 100 + nr * 100": (232.02, 0),
        "ac + na * 100 + bcc * 1000": (5000, 5110),
        "pw + bw * 1000": (10_080, 0),
        "t": (31, -37),
        "pp + tnr * 100 + tna * 1000 + mr * 10000": (11_280, 11_280),
        "totalBuyinsAmount + totalRebuysAmount * 100 + totalAddOnsAmount * 10000": (103_244, 103_244),
        "defaultBuyinFee + rebuyProfileFee() * 100": (1622, 1622),
        "playingTime + ro / 10": (1500.2, 1500.2),
        "nh * 10 + nb": (11, 0),
    }.items(),
)
def test_a_formula_knows_what_each_player_paid_and_won(api, time, formula, expected):
    offers = {"rebuy": {"price": 1500, "fee": 100, "chips": 100}, "add_on": {"price": 1000, "chips": 100}}
    event = entered(api, "Ana", "Ben", buy_in=2000, fee=200, bounty=500, **offers)
    ana, ben = event.ids("Ana", "Ben")
    event.do("rebuy", entry=ana), event.do("rebuy", entry=ana), event.do("add-on", entry=ben)
    event.undo(event.do("rebuy", entry=ben))
    time.passes(minutes=25)
    event.bust("Ben", by=[ana])
    found = points(api, league(api, event, formula=formula))
    assert (found["Ana"], found["Ben"]) == expected


def test_a_shared_knockout_is_split_or_counts_whole(api):
    event = entered(api, "Ana", "Ben", "Cy", bounty=500)
    event.bust("Cy", by=event.ids("Ana", "Ben")), event.bust("Ben", by=event.ids("Ana"))
    spring = league(api, event, table=[0], knockout_points=10, attendance_points=1)
    assert points(api, spring) == {"Ana": 16, "Ben": 6, "Cy": 1}
    api.post("/leagues/save", league=spring, shared_knockouts="full")
    assert points(api, spring) == {"Ana": 21, "Ben": 11, "Cy": 1}


def test_a_division_by_zero_names_the_player_and_the_event_and_breaks_nothing(api):
    spring = league(api, night(api, "Ana", "Ben", name="Week 1"), formula="10 / (r - 1)")
    said = ["Ana gets nothing from the formula in Week 1. The formula divides by zero."]
    assert api.get(f"/leagues/{spring}")["problems"] == api.get(f"/public/leagues/{spring}")["problems"] == said
    assert points(api, spring) == {"Ben": 10, "Ana": 0}
    assert api.request("GET", f"/leagues/{spring}/export/standings.xlsx").status_code == 200


def test_during_play_each_place_has_its_points_and_the_cut_follows_the_busts(api):
    tonight = entered(api, "Ana", "Ben", "Cy", "Di")
    spring = league(api, night(api, "Ana", "Ben", "Cy"), tonight, table=[10, 6, 3, 1], qualifiers=2)
    api.post("/leagues/event", league=spring, tournament=tonight.id, percent=200)

    def projected():
        (view,) = api.get(f"/public/leagues/{spring}")["tonight"]
        rows = [(r["name"], r["points"], r["still_in"], r["qualifies"], r["rank_before"]) for r in view["standings"]]
        return [place["points"] for place in view["places"]], rows[:3]

    assert projected() == ([20, 12, 6, 2], [("Ana", 12, 1, 1, 1), ("Ben", 8, 1, 1, 2), ("Cy", 5, 1, 0, 3)])
    tonight.bust("Ben"), tonight.deal()
    assert projected() == ([20, 12, 6], [("Ana", 16, 1, 1, 1), ("Cy", 9, 1, 1, 3), ("Ben", 8, 0, 0, 2)])
    assert points(api, spring) == {"Ana": 10, "Ben": 6, "Cy": 3}


def test_standings_that_have_not_changed_read_no_entry(api):
    tonight = entered(api, "Ana", "Ben")
    spring = league(api, night(api, "Ana", "Ben"), tonight)
    standings(api, spring), tonight.deal()
    with CaptureQueriesContext(connection) as made:
        assert len(standings(api, spring)) == 2
    assert not [query for query in made if "tournament_entry" in query["sql"]]


def test_the_downloads_have_the_standings_and_every_result_with_names_as_text(api):
    spring = league(api, night(api, "=Ana", "Ben"), night(api, "Ben", "=Ana", "Cy"), formula="1 / r", least_events=2)

    def download(name):
        return b"".join(api.request("GET", f"/leagues/{spring}/export/{name}").streaming_content)

    rows = list(csv.reader(StringIO(download("standings.csv").decode("utf-8-sig"))))
    assert (rows[1], rows[3]) == (
        ["1", "'=Ana", "1.50", "2", "1", "0", "0", "Yes"],
        ["3", "Cy", "0.33", "1", "0", "0", "0", "No"],
    )
    book = load_workbook(BytesIO(download("standings.xlsx")))
    assert [sheet.max_row for sheet in book] == [4, len(download("results.csv").splitlines())] == [4, 6]
    assert refusal(api.request("GET", f"/leagues/{spring}/export/x.csv")) == (404, "no_such_export")


def test_what_tonight_would_give_is_what_it_gives_with_results_dropped(api):
    nights = night(api, "Ana", "Ben", "Cy"), night(api, "Cy", "Ben", "Ana"), entered(api, "Di", "Ana")
    spring = league(api, *nights, drop_worst=1, table=[9, 9, 2])
    (tonight,) = api.get(f"/public/leagues/{spring}")["tonight"]
    nights[-1].bust("Ana")
    foreseen = {row["name"]: row["points"] for row in tonight["standings"]}
    assert foreseen == points(api, spring) == {"Ana": 18, "Ben": 18, "Cy": 11, "Di": 9}
