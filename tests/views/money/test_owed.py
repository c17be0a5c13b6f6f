"""Whatever is owed shows wherever people look."""

import random
from collections import Counter

import pytest

from tests.support.any_command import bodies
from tests.support.books import check_the_books
from tests.support.paper import printed, report, rows
from tournament.engine import context


@pytest.fixture
def series(api):
    """Ann has bagged in both flights, and her smaller bag is surrendered for $600. She won a bounty in each."""
    stakes = {"buy_in": 100_000, "bounty": 2500}
    main = api.create("Main", **stakes)
    flights = [api.create(name, flight_of=main.id, **stakes) for name in ("Day 1A", "Day 1B")]
    for flight, stack, others in zip(flights, (30_000, 10_000), (("Bo", "Cy"), ("Di", "Ed")), strict=True):
        flight.do("entries", players=[{"name": name, "card": name} for name in ("Ann", *others)])
        flight.do("start")
        flight.bust(others[1], by=flight.ids("Ann"))
        flight.do("bag", stacks=[{"entry": e, "stack": stack} for e in flight.ids("Ann", others[0])])
    main.do("gather", surrender_pays=60_000)
    return main, *flights


def test_a_main_event_lists_what_its_flights_owe(series):
    main, _first, second = series
    main.do("start"), main.play_down_to(1)
    for due in main.get("money")["payouts"]:
        main.do("confirm", entry=due["id"]), main.do("pay", entry=due["id"])
    money = main.get("money")
    assert [(e["name"], e["tournament_name"], e["owed"]) for e in money["payouts_elsewhere"]] == [
        ("Ann", "Day 1A", 2500),
        ("Ann", "Day 1B", 65_000),
    ]
    assert (money["owed"], second.get("money")["owed"], money["still_to_win"]) == (67_500, 67_500, 0)
    assert "Ann (Day 1B) $600 $50 $0 $650" in report(main)
    assert "Owed $675" in report(main)


def test_a_main_events_downloads_take_in_its_flights(series):
    main, first, _second = series
    assert sum(float(line["Amount"]) for line in rows(main, "ledger")) == 6150
    owed = [(e["Name"], e["Tournament"], e["Owed"]) for e in rows(main, "entries") if e["Owed"]]
    assert owed == [("Ann", "Day 1A", "25.00"), ("Ann", "Day 1B", "650.00")]
    assert {e["Tournament"] for name in ("entries", "ledger") for e in rows(first, name)} == {"Day 1A"}


def test_a_bounty_never_awarded_is_owed(api):
    event = api.seated(2, bounty=7525)
    event.bust("1-2"), event.do("pay", entry=event.id_of("1-1"))
    money = event.get("money")
    assert (money["owed"], [e["name"] for e in money["unawarded"]]) == (7525, ["1-2"])
    assert "Not awarded: the bounty on 1-2 $0 $75.25 $0 $75.25 Total $0 $150.50 $75.25 $75.25" in report(event)
    assert "The bounty on 1-2 $75.25" in printed(event, "emergency")


def test_money_that_nobody_can_win_is_owed_once_play_is_over(api):
    event = api.seated(2, buy_in=10_000)
    event.do("prizes", prizes=[20_000]), event.register("Late")
    assert [event.get("money")[figure] for figure in ("owed", "still_to_win")] == [0, 30_000]
    event.play_down_to(1)
    assert [event.get("money")[figure] for figure in ("owed", "unassigned", "still_to_win")] == [30_000, 10_000, 0]
    assert "Not assigned to anyone $100" in report(event)


def test_a_ladder_that_no_longer_adds_up_pays_no_prize_and_makes_no_deal(api):
    event = api.seated(3, buy_in=10_000, bounty=1000)
    event.do("prizes", prizes=[15_000, 10_000, 5000]), event.register("Late"), event.register("Later")
    event.bust("Later", by=event.ids("1-1")), event.do("pay", entry=event.id_of("1-1"))
    event.play_down_to(2)
    third = next(e["id"] for e in event.entries() if e["place"] == 3)
    event.do("confirm", entry=third)
    left = [{"entry": e["id"], "amount": 12_500} for e in event.entries() if e["status"] == "playing"]
    assert event.refused("pay", entry=third) == event.refused("prize-deal", amounts=left) == (409, "ladder_broken")
    assert "The pool has changed since the prizes were fixed." in printed(event, "emergency")
    event.do("prizes", prizes=[25_000, 15_000, 10_000])
    assert event.do("pay", entry=third)["amount"] == 10_000


@pytest.mark.parametrize("seed", range(6))
def test_after_any_play_in_a_series_the_books_agree(api, seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(context, "_chance", chance)
    stakes = {"buy_in": 10_033, "fee": 150, "bounty": 501, "bounty_kind": ("flat", "progressive", "mystery")[seed % 3]}
    main = api.create(guarantee=chance.choice([0, 200_000]), **stakes)

    def play(event, commands):
        for _ in range(commands):
            state, done = event.state(), Counter(dict.fromkeys(("end", "bag", "prizes"), 1))
            for name, body in bodies(chance, done, state["version"], state, event.entries()):
                if name not in ("end", "bag") and api.request("POST", f"{event.path}/{name}", body).status_code == 200:
                    break
            check_the_books(main.id)

    flights = [api.create(flight_of=main.id, **stakes) for _ in range(2)]
    for flight in flights:
        flight.do("entries", players=[{"name": f"P{n}", "card": str(n)} for n in chance.sample(range(9), 7)])
        flight.do("start"), flight.play_down_to(5), play(flight, 8)
        for entry in flight.entries():
            if entry["status"] == "alternate":
                flight.do("forfeit", entry=entry["id"])
        left = [{"entry": e["id"], "stack": 900 + e["id"]} for e in flight.entries() if e["status"] == "playing"]
        flight.do("bag", stacks=left)
        assert flight.state()["status"] == "finished"
    main.do("gather", surrender_pays=777), main.do("start")
    play(main, 10), play(flights[0], 3)
    if main.state()["status"] == "running":
        main.do("end") if not main.get("money")["to_play_for"] else main.play_down_to(1)
    check_the_books(main.id, report=True)
