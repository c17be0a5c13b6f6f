"""Whose drawer a refund comes from, what it takes off the table, and sales by ticket."""

import pytest

from tests.support.paper import report

REBUY = {"price": 10_000, "fee": 500, "chips": 10_000}


def over(api, counted):
    return api.post("/drawer/count", currency="USD", counted=counted)["over"]


@pytest.fixture
def night(api):
    """Cass has taken two entries and a rebuy, which is receipt 3."""
    cass, event = api.as_a("cashier", "Cass"), api.create(buy_in=10_000, rebuy=REBUY)
    ann, _bo = event.by(cass).register("Ann", "Bo")["entries"]
    return event, cass, event.by(cass).do("rebuy", entry=ann)


@pytest.mark.parametrize("how", ["void", "undo"])
def test_a_refund_comes_from_the_drawer_that_took_the_money(api, night, how):
    event, cass, rebuy = night
    event.do("void", receipt=3, reason="Slip") if how == "void" else event.undo(rebuy)
    assert (over(cass, 20_000), over(api, 0)) == (0, 0)
    line = event.get("ledger")["lines"][0]
    assert (line["cashier"], line["approved_by"]) == ("Cass", "Dana")


def test_a_director_names_another_drawer(api, night):
    event, cass, _rebuy = night
    own = next(drawer["key"] for drawer in event.get("money")["drawers"] if drawer["cashier"] == "Dana")
    assert event.refused("void", receipt=3, reason="Slip", drawer="staff:99") == (404, "no_such_drawer")
    event.do("void", receipt=3, reason="Slip", drawer=own)
    assert (over(cass, 30_500), over(api, 0)) == (0, 10_500)


def test_the_report_has_the_counts_that_cover_the_tournament(api, night, time):
    event, cass, _rebuy = night
    time.passes(minutes=5), over(cass, 30_000)
    time.passes(minutes=5), over(cass, 77_700), event.register("Cy")
    text = report(event)
    assert "$0 $305 $300 -$5 Dana $100 Not counted yet" in text
    assert "$777" not in text


@pytest.mark.parametrize(("asked", "left"), [({}, 20_000), ({"chips": 55_000}, 25_000), ({"chips": 0}, 80_000)])
def test_a_voided_entry_takes_its_last_count_out_of_play(api, asked, left):
    event = api.seated(4)
    event.do("count", stacks=[{"entry": event.id_of("1-1"), "stack": 60_000}])
    assert event.get("ledger")["lines"][-1]["chips_if_voided"] == 60_000
    assert event.refused("void", receipt=1, reason="Minor", chips=80_001) == (422, "more_than_in_play")
    event.do("void", receipt=1, reason="Minor", **asked)
    assert event.state()["chips_in_play"] == left


def test_a_voided_rebuy_and_a_no_show_take_only_the_chips_that_are_there(api):
    event = api.seated(4, rebuy=REBUY)
    short, out, absent = event.ids("1-1", "1-2", "1-3")
    receipts = [event.do("rebuy", entry=entry)["receipt"] for entry in (short, out)]
    event.do("count", stacks=[{"entry": short, "stack": 3000}, {"entry": absent, "stack": 18_000}]), event.bust("1-2")
    for receipt in receipts:
        event.do("void", receipt=receipt, reason="Goodwill")
    event.do("no-show", entry=absent), event.do("reinstate", entry=out, reason="Split pot")
    assert event.state()["chips_in_play"] == 100_000 - 3000 - 18_000


def test_the_report_lists_ticket_sales_that_have_no_code(api):
    event = api.create(buy_in=10_000)
    cashier = event.by(api.as_a("cashier", "Cass"))
    assert cashier.refused("entries", players=[{"name": "Al"}], tender="ticket", reason="x") == (403, "director_only")
    event.register("Di")
    assert "Ticket sales" not in report(event)
    event.register("Ann", tender="ticket", reason="Won online"), cashier.register("Bo", "Cy", tender="ticket")
    event.do("void", receipt=4, reason="No ticket")
    assert "Reason Amount 2 Ann Dana Won online $100 3 Bo Cass None given $100 Voids" in report(event)
