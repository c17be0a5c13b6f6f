"""Cancelling owes every payment back. Deleting is for an event that nobody has entered."""

import pytest
from django.test import Client

from tests.support.books import check_the_books

STAKES = {"buy_in": 10_000, "fee": 1500, "bounty": 2000, "guarantee": 500_000}
WHY = {"reason": "Power cut"}


def owed(event):
    return {entry["name"]: entry["owed"] for entry in event.entries()}


def test_every_payment_is_owed_back_until_it_is_refunded(api):
    room = api.post("/rooms/save", name="Card room", tables=[{"number": 1, "size": 9}])["room"]
    event = api.seated(3, room=room, rebuy={"price": 5000, "chips": 100}, **STAKES)
    event.do("rebuy", entry=event.id_of("1-1"), tender="card")
    event.bust("1-3", by=event.ids("1-2"))
    event.do("cancel", **WHY)
    state, money = event.state(), event.get("money")
    assert (state["status"], state["tables"], state["prize_pool"], event.places()) == ("cancelled", [], 0, {})
    assert owed(event) == {"1-1": 18_500, "1-2": 13_500, "1-3": 13_500}
    assert [money[name] for name in ("owed", "refunds_due", "overlay", "fees", "ladder")] == [45_500, 45_500, 0, 0, []]
    assert (event.public("results")["results"], event.public("board")["winners"]) == ([], [])
    assert api.create("Next", room=room).sizes() == {1: 0}
    check_the_books(event.id, report=True)

    desk = event.by(api.as_a("cashier", "Cass"))
    refund = desk.do("pay", entry=event.id_of("1-1"), amount=18_500)
    assert (refund["summary"], refund["undoable"]) == ("Refunded $185 to 1-1.", False)
    lines = [(line["tender"], line["amount"], line["cashier"]) for line in event.get("ledger")["lines"][:2]]
    assert lines == [("card", -5000, "Cass"), ("cash", -13_500, "Cass")]
    assert desk.refused("pay", entry=event.id_of("1-1")) == (409, "nothing_owed")
    event.do("void", receipt=2, **WHY)
    assert owed(event) == {"1-1": 0, "1-2": 0, "1-3": 13_500}
    desk.do("pay", entry=event.id_of("1-3"))
    money = event.get("money")
    assert (money["owed"], money["refunds"], money["by_tender"]) == (0, 45_500, {"cash": 0, "card": 0})
    check_the_books(event.id, report=True)


def test_a_cancelled_event_takes_no_more_play_or_money(api):
    event = api.seated(3, **STAKES)
    earlier = event.bust("1-3", by=event.ids("1-2"))
    event.do("cancel", **WHY)
    out = {"entry": event.id_of("1-3")}
    for command, body in {"entries": {"players": [{"name": "Di"}]}, "reinstate": out | WHY, "cancel": WHY}.items():
        assert event.refused(command, **body) == (409, "cancelled")
    assert event.refused("undo", version=earlier["version"]) == (409, "blocked")
    assert api.refused("/tournaments", name="Flight", flight_of=event.id) == (409, "cancelled")


def test_cancelling_is_undone_until_the_first_refund(api):
    event = api.seated(3, 2, **STAKES)
    before = event.state()["tables"]
    event.undo(event.do("cancel", **WHY))
    assert (event.state()["status"], event.state()["tables"]) == ("running", before)
    cancelled = event.do("cancel", **WHY)
    event.do("pay", entry=event.id_of("1-1"))
    assert event.refused("undo", version=cancelled["version"]) == (409, "blocked")


def test_money_that_has_been_paid_out_must_be_voided_first(api):
    event = api.seated(3, **STAKES)
    event.bust("1-3", by=event.ids("1-2"))
    paid = event.do("pay", entry=event.id_of("1-2"))
    assert event.refused("cancel", **WHY) == (409, "paid_out")
    event.do("void", receipt=paid["receipt"], **WHY)
    event.do("cancel", **WHY)
    assert set(owed(event).values()) == {13_500}


def test_a_cancelled_flight_leaves_the_pool_and_the_others_play_on(api):
    main = api.create("Main", buy_in=10_000)
    first, second = (api.seated(size, name=name, flight_of=main.id) for name, size in (("1A", 3), ("1B", 4)))
    second.do("bag", stacks=[{"entry": second.id_of("1-1"), "stack": 500}])
    assert not second.do("cancel", **WHY)["undoable"]
    assert [one["entry_count"] for one in api.get("/today")["events"] if one["tournament"] == main.id] == [3]
    first.do("bag", stacks=[{"entry": e["id"], "stack": 500} for e in first.entries()])
    main.do("gather")
    main.do("start")
    money = main.get("money")
    assert (main.state()["players_left"], money["prize_pool"], money["refunds_due"]) == (3, 30_000, 40_000)
    main.play_down_to(1)
    assert sum(entry["prize"] or 0 for entry in main.entries()) == 30_000
    check_the_books(main.id, report=True)


def test_a_main_event_is_cancelled_with_its_flights(api):
    main = api.create("Main", buy_in=10_000)
    played, ahead = api.seated(3, name="1A", flight_of=main.id), api.create("1B", flight_of=main.id)
    played.do("bag", stacks=[{"entry": e["id"], "stack": 500} for e in played.entries()])
    main.do("gather")
    main.do("cancel", **WHY)
    assert {event.state()["status"] for event in (main, played, ahead)} == {"cancelled"}
    assert (set(owed(played).values()), set(owed(main).values())) == ({10_000}, {0})  # a bag is not paid for twice
    assert main.get("money")["owed"] == 30_000
    check_the_books(main.id, report=True)


@pytest.mark.parametrize("is_a_flight", [False, True])
def test_two_records_that_both_entered_are_merged_and_each_is_refunded(api, is_a_flight):
    event = api.create(starts_at="2027-01-17T19:00:00Z", flight_of=api.create().id if is_a_flight else None, **STAKES)
    event.register("Ann Lee", "Anne Lee", "Bo")
    cancelled = event.do("cancel", **WHY)
    ann, anne, _bo = event.entries()
    api.post("/players/merge", player=ann["player"], duplicate=anne["player"])
    assert [(one["player"], one["owed"]) for one in event.entries()[:2]] == [(ann["player"], 13_500)] * 2
    assert event.refused("undo", version=cancelled["version"])[0] == 409
    assert [event.do("pay", entry=one["id"])["amount"] for one in (ann, anne)] == [13_500] * 2
    assert (event.get("money")["owed"], event.public("board")["news"]) == (13_500, [])


def test_an_event_that_nobody_has_entered_is_deleted(api, tablet):
    main = api.create("Main", tables=2)
    flight, paired = api.create("1A", flight_of=main.id), tablet(main, 1)
    code = api.post("/devices/pair", tournament=main.id, table=2)["code"]
    assert api.refused("/tournaments/delete", tournament=main.id) == (409, "has_flights")
    assert api.as_a("floor").refused("/tournaments/delete", tournament=flight.id)[0] == 403
    for event in (flight, main):
        api.post("/tournaments/delete", tournament=event.id)
    assert api.get("/tournaments")["tournaments"] == []
    assert api.refused("/tournaments/delete", tournament=main.id)[0] == 404
    assert paired.api.request("GET", "/me").status_code == 401
    assert Client().post("/pair", {"code": code}).status_code != 302
    assert "Deleted the tournament Main." in [event["summary"] for event in api.get("/venue/log")["events"]]


def test_receipts_keep_an_event_from_being_deleted(api):
    event = api.create(buy_in=10_000)
    event.undo(event.register("Ann"))
    assert api.refused("/tournaments/delete", tournament=event.id) == (409, "has_entries")
