"""The gaming day, and its close."""

import pytest

from tests.support.reports import A_DAY, FRIDAY, SATURDAY, SUNDAY, in_zone, pay_everyone, period, totals


@pytest.fixture(autouse=True)
def _in_utc(api):
    in_zone(api)


def day(api, which=FRIDAY):
    return api.get(f"/books/day?day={which}")


def entries_by_day(api):
    return {row["day"]: row["entries"] for row in period(api, "2027-01-01", "2027-01-31")["by_day"]}


def test_a_day_ends_at_midnight_until_the_venue_chooses_an_hour(api, time):
    event = api.create()
    event.register("Ana"), time.passes(18 * 60), event.register("Ben")  # at 02:00
    assert (api.get("/books")["today"], entries_by_day(api)) == (SATURDAY, {FRIDAY: 1, SATURDAY: 1})
    api.post("/books/settings", day_ends_at=6), api.post("/books/settings", csv_separator=";")
    assert (api.get("/books")["today"], entries_by_day(api)) == (FRIDAY, {FRIDAY: 2})
    assert "The gaming day now ends at 06:00." in api.get("/venue/log")["events"][1]["summary"]
    assert api.refused("/books/settings", day_ends_at=13) == (422, "malformed")


def test_a_closed_day_keeps_its_money_when_the_hour_or_the_zone_changes(api, time):
    event = api.create()
    for name in "ABCDEFGHIJKL":  # every six hours, from 08:00 on Friday
        event.register(name), time.passes(6 * 60)
    api.post("/books/close", day=SATURDAY)
    api.post("/books/settings", day_ends_at=6)
    assert entries_by_day(api) == {FRIDAY: 3, SATURDAY: 4, SUNDAY: 5}
    in_zone(api, "America/Los_Angeles")
    assert entries_by_day(api) == {"2027-01-14": 1, FRIDAY: 2, SATURDAY: 4, SUNDAY: 5}
    closed = day(api, SATURDAY)
    assert (closed["starts_at"], closed["since"]) == ("2027-01-16T00:00:00.000Z", [])


def test_the_close_lists_what_is_open_until_it_is_dealt_with(api, time):
    cashier = api.as_a("cashier", "Cass")
    played, running = api.seated(3, name="Turbo", buy_in=1_000), api.seated(2, name="Freeroll")
    played.do("registration", open=False), played.play_down_to(1)
    cancelled = api.create("Stud", buy_in=700)
    cancelled.by(cashier).register("Ana"), cancelled.do("cancel", reason="Too few")
    api.create("Next week", buy_in=500).register("Ben", tender="card")
    found = day(api)
    assert sorted((d["cashier"], d["cash"]) for d in found["uncounted"]) == [("Cass", 700), ("Dana", 3_000)]
    unpaid = [(e["name"], e["owed"], e["people"][0]["name"], e["people"][0]["refund"]) for e in found["unpaid"]]
    assert unpaid == [("Stud", 700, "Ana", True), ("Turbo", 3_000, "1-1", False)]
    assert found["running"] == [{"tournament": running.id, "name": "Freeroll"}]
    assert [day(api, "2027-01-14")[part] for part in ("uncounted", "unpaid", "running")] == [[], [], []]

    time.passes(1), cashier.post("/drawer/count", currency="USD", counted=700)
    api.post("/drawer/count", currency="EUR", counted=0)
    assert [drawer["cashier"] for drawer in day(api)["uncounted"]] == ["Dana"]
    time.passes(A_DAY)
    assert len(day(api, SATURDAY)["unpaid"]) == 2
    pay_everyone(played), pay_everyone(cancelled), api.post("/drawer/count", currency="USD", counted=0)
    assert (day(api)["uncounted"], day(api)["unpaid"]) == ([], [])


def test_a_prize_paid_to_the_wrong_player_is_listed_though_the_event_owes_nothing_in_all(api):
    event = api.seated(3, buy_in=1_000)
    event.do("registration", open=False), event.do("prizes", prizes=[2_000, 1_000]), event.play_down_to(1)
    pay_everyone(event), event.do("place-bust", entry=event.id_of("1-2"), before=event.id_of("1-3"), reason="Swapped")
    (unpaid,) = day(api)["unpaid"]
    assert (unpaid["owed"], [(one["name"], one["owed"]) for one in unpaid["people"]]) == (
        0,
        [("1-3", 1_000), ("1-2", -1_000)],
    )


def test_only_the_latest_unpaid_events_are_listed(api, monkeypatch):
    monkeypatch.setattr("tournament.views.books.day._MOST_EVENTS", 2)
    for name in "ABC":
        event = api.create(name, buy_in=100)
        event.register("Ana"), event.do("cancel", reason="Too few")
    assert ([event["name"] for event in day(api)["unpaid"]], day(api)["more_unpaid"]) == (["C", "B"], 1)


def test_a_close_records_its_totals_stops_nothing_and_shows_what_moved_afterwards(api, time):
    event, other = api.seated(2, buy_in=1_000), api.create("Other", buy_in=300)
    assert api.refused("/books/close", day=SATURDAY) == (409, "day_not_begun")
    assert api.post("/books/close", day=FRIDAY)["totals"] == period(api, FRIDAY)["totals"]
    assert api.refused("/books/close", day=FRIDAY) == (409, "already_closed")
    assert [(row["closed"], row["moved_since"]) for row in period(api, FRIDAY)["by_day"]] == [(True, False)]

    event.undo(event.register("Late")), other.register("Ana"), event.do("colour-up", chips=50)
    time.passes(A_DAY), event.register("Tomorrow")
    found = day(api)
    assert [(line["kind"], line["amount"]) for line in found["since"]] == [
        ("entry", 1_000),
        ("void", -1_000),
        ("entry", 300),
    ]
    assert ([close["totals"][0]["net"] for close in found["closes"]], totals(api, FRIDAY)["net"]) == ([2_000], 2_300)
    assert [row["moved_since"] for row in period(api, FRIDAY, SATURDAY)["by_day"]] == [True, False]

    api.as_a("director", "Noor").post("/books/close", day=FRIDAY)
    found = day(api)
    assert [(close["by"], close["totals"][0]["net"]) for close in found["closes"]] == [("Dana", 2_000), ("Noor", 2_300)]
    assert found["since"] == []
    assert api.get("/venue/log")["events"][0]["summary"] == f"Closed the gaming day {FRIDAY} again."
