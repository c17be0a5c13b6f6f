"""An event with a start sells entries ahead, and takes its tables when seating opens."""

import pytest

from tests.support.paper import printed, rows_in
from tournament.exports.downloads import make

SUNDAY = "2027-01-17T19:00:00.000Z"


def a_room(api, name="Card room", tables=range(1, 11), size=9):
    return api.post("/rooms/save", name=name, tables=[{"number": n, "size": size} for n in tables])["room"]


def players(count, prefix="P"):
    return [f"{prefix}{n}" for n in range(count)]


def test_selling_ahead_takes_no_table_from_today(api):
    room = a_room(api)
    sunday = api.create("Sunday", room=room, starts_at="2027-01-17T14:00:00-05:00", buy_in=10_000)
    sunday.register(*players(80))
    state = sunday.state()
    assert (state["starts_at"], state["seating_open"], state["tables"]) == (SUNDAY, False, [])
    assert (state["entry_count"], state["alternate_count"], state["prize_pool"]) == (80, 0, 800_000)
    assert {(e["status"], e["table"], e["seat"]) for e in sunday.entries()} == {("playing", None, None)}
    today = api.create("Today", room=room)
    today.register(*players(30, "T"))
    assert today.state()["alternate_count"] == 0
    today.do("end")
    assert sunday.do("open-seating")["summary"] == "Opened seating at 9 tables."
    assert sorted(sunday.sizes().values()) == [8] + [9] * 8
    assert sunday.refused("open-seating") == (409, "seating_open")


@pytest.mark.parametrize(
    ("options", "body", "sizes"),
    [
        ({}, {}, {1: 6, 2: 6}),
        ({"expected": 27}, {}, {1: 4, 2: 4, 3: 4}),
        ({"expected": 27}, {"tables": 4}, {1: 3, 2: 3, 3: 3, 4: 3}),
        ({}, {"tables": 1}, {1: 6, 2: 6}),
        ({}, {"table_numbers": [7, 9]}, {7: 6, 9: 6}),
    ],
)
def test_everyone_is_drawn_level(api, options, body, sizes):
    event = api.create(starts_at=SUNDAY, **options)
    event.register(*players(12))
    event.do("open-seating", **body)
    assert event.sizes() == sizes


def test_the_last_to_enter_wait_when_the_room_is_short(api):
    room = a_room(api, tables=[1, 2])
    today, event = api.create("Today", room=room, tables=2), api.create(room=room, starts_at=SUNDAY)
    event.register(*players(11))
    assert event.refused("open-seating") == event.refused("start") == (409, "room_full")
    today.do("break-table", table=2)
    assert event.do("open-seating")["summary"] == "Opened seating at 1 table. 2 players are alternates."
    assert [one["name"] for one in event.state()["alternates"]] == ["P9", "P10"]


def test_start_opens_seating_with_no_table_for_those_who_never_came(api):
    event = api.create(starts_at=SUNDAY, expected=90)
    event.register(*players(10))
    started = event.do("start")
    assert (event.state()["status"], event.sizes()) == ("running", {1: 5, 2: 5})
    event.undo(started)
    assert (event.state()["seating_open"], event.sizes()) == (False, {})


def test_what_needs_a_seat_waits_for_seating(api):
    event = api.create(starts_at=SUNDAY, buy_in=5000)
    sale = event.register("Ann", "Bo", "Cy")
    ann, bo, _cy = sale["entries"]
    for command, body in {
        "entries": {"players": [{"name": "Di", "table": 1}]},
        "open-table": {},
        "redraw": {},
        "move": {"entry": ann, "to_table": 1},
        "swap-seats": {"entry": ann, "other": bo, "reason": "Asked"},
        "lock-seat": {"entry": ann, "on": True},
    }.items():
        assert event.refused(command, **body) == (409, "seating_not_open")
    event.do("void", receipt=sale["receipts"][0], reason="Cannot come")
    assert "Entered, with no seat yet Bo Cy " in printed(event, "emergency")
    opened = event.do("open-seating")
    assert event.sizes() == {1: 2}
    late = event.register("Di")
    assert event.refused("undo", version=opened["version"]) == (409, "blocked")
    event.undo(late)
    spare = event.do("open-table")
    assert event.refused("undo", version=opened["version"]) == (409, "blocked")
    event.undo(spare)
    event.undo(opened)
    assert event.sizes() == {}


def test_bags_gathered_into_a_dated_day_two_are_drawn_when_seating_opens(api):
    main = api.create("Day 2", starts_at=SUNDAY)
    flight = api.seated(3, flight_of=main.id)
    flight.do("bag", stacks=[{"entry": e["id"], "stack": 500} for e in flight.entries()])
    main.do("gather")
    assert main.sizes() == {}
    main.do("start")
    assert [seat["stack"] for seat in main.table(1)["seats"]] == [500] * 3


def test_the_start_moves_until_play_begins(api):
    event = api.create(room=a_room(api), tables=3)
    event.do("settings", starts_at=SUNDAY)
    assert (event.state()["seating_open"], event.sizes()) == (False, {})
    event.register("Ann", "Bo")
    event.undo(event.do("settings", starts_at="2027-01-24T19:00:00Z", expected=40))
    assert (event.state()["starts_at"], event.state()["expected"]) == (SUNDAY, None)
    assert event.refused("settings", starts_at="0202-01-24T19:00:00Z")[0] == 422
    event.do("start")
    assert event.refused("settings", starts_at=None) == (409, "already_started")


def test_the_room_and_the_table_size_change_until_someone_has_a_seat(api):
    first, second = a_room(api), a_room(api, "Ballroom", tables=[1, 2, 3])
    event = api.create(room=first, starts_at=SUNDAY)
    event.register(*players(12))
    assert not event.do("settings", room=second, table_size=6)["undoable"]
    event.do("open-seating")
    assert (event.sizes(), event.state()["settings"]["final_table_size"]) == ({1: 6, 2: 6}, 7)
    assert api.create("Other", room=second).sizes() == {3: 0}
    assert event.refused("settings", room=first) == event.refused("settings", table_size=9) == (409, "seats_drawn")


def test_empty_tables_move_with_their_event(api):
    first, second = a_room(api), a_room(api, "Ballroom")
    api.create("There already", room=second, table_numbers=[2])
    event = api.create(room=first, tables=2)
    event.do("settings", room=second)
    assert list(event.sizes()) == [1, 3]
    assert (api.create(room=first).sizes(), api.create(room=second).sizes()) == ({1: 0}, {4: 0})
    event.do("settings", table_size=6)
    assert [(table["number"], table["size"] - len(table["blocked"])) for table in event.state()["tables"]] == [
        (1, 6),
        (3, 6),
    ]


def test_prices_keep_their_figures_in_another_currency_until_the_first_receipt(api):
    event = api.create(buy_in=500_000, fee=1250, rebuy={"price": 100_000, "chips": 10}, payouts={"min_cash": 900_000})
    assert event.refused("settings", currency="JPY") == (409, "no_such_amount")
    assert api.create(currency="JPY", guarantee=2**53 - 1).refused("settings", currency="USD")[1] == "no_such_amount"
    earlier = event.do("stakes", fee=50_000)
    event.do("settings", currency="JPY")
    now = event.state()["settings"]
    assert [now[name] for name in ("digits", "buy_in", "fee", "min_cash", "payout_unit")] == [0, 5000, 500, 9000, 1]
    assert now["rebuy"]["price"] == 1000
    assert event.refused("undo", version=earlier["version"]) == (409, "blocked")
    event.register("Ann")
    assert event.refused("settings", currency="EUR") == (409, "money_taken")


def test_the_venue_has_a_time_zone_and_a_currency(api):
    look = {"name": "Riverside", "accent": "#e9b949", "locale": "en-GB"}
    api.post("/venue/save", **look, time_zone="Asia/Tokyo", currency="JPY")
    api.post("/venue/save", **look)  # as a program that knows neither sends it
    assert api.refused("/venue/save", **look, time_zone="../../etc/passwd") == (422, "no_such_time_zone")
    assert api.refused("/venue/save", **look, currency="ZZZ") == (422, "no_such_currency")
    event = api.create(buy_in=5000)
    assert (event.state()["currency"], api.create(currency="USD").state()["currency"]) == ("JPY", "USD")
    event.register("Ann")
    assert rows_in(make(event.id, "ledger.csv"))[0]["Time"].startswith("2027-01-15 17:00")  # 08:00 in UTC


def test_an_undated_event_is_as_it_was(api):
    event = api.create()
    event.register("Ann")
    assert (event.state()["starts_at"], event.entry("Ann")["table"]) == (None, 1)
    assert event.refused("open-seating") == (409, "seating_open")
