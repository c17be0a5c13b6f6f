"""Each figure of a report, with the right value worked out by hand."""

import pytest

from tests.support.api import refusal
from tests.support.paper import rows_in
from tests.support.people import flight
from tests.support.reports import (
    A_DAY,
    FRIDAY,
    SATURDAY,
    SUNDAY,
    balances,
    figures,
    file_of,
    in_zone,
    journal,
    pay_everyone,
    period,
    sums_by,
    totals,
)
from tournament.models import Line, Tournament

STAKES = {"buy_in": 10_000, "fee": 1_500}


@pytest.fixture(autouse=True)
def _in_utc(api):
    in_zone(api)


def test_money_counts_on_the_day_that_it_moved_and_an_overlay_on_the_day_of_the_finish(api, time):
    event = api.seated(3, **STAKES, staff_share=300, guarantee=50_000, rebuy={"price": 5_000, "fee": 500, "chips": 9})
    event.do("rebuy", entry=event.id_of("1-1"), tender="card")
    time.passes(A_DAY), event.do("registration", open=False), event.play_down_to(1)
    time.passes(A_DAY), pay_everyone(event)
    sold = {"entries": 3, "players": 3, "rebuys": 1, "buy_ins": 35_000, "rebuys_and_add_ons": 5_000}
    assert totals(api, FRIDAY) == {"events": 1, **sold, "fees": 5_000, "staff_share": 900, "net": 40_900}
    assert totals(api, SATURDAY) == {"overlay": 15_000}
    assert totals(api, SUNDAY) == {"events": 1, "prizes_paid": 50_000, "net": -50_000}
    held = [balances(api, day) for day in (FRIDAY, SATURDAY, SUNDAY)]
    assert held == [{"USD": {"in_play": 35_000}}, {"USD": {"prizes_owed": 50_000}}, {}]
    whole = period(api, "2000-01-01", "2099-12-31")
    assert [(row["tender"], row["net"]) for row in whole["by_tender"]] == [("card", 5_500), ("cash", -14_600)]
    assert [row["day"] for row in whole["by_day"]] == [FRIDAY, SATURDAY, SUNDAY]
    assert period(api, "2027-01-14")["totals"] == []
    accounts = {"Cash": -146, "Card payments": 55, "Fee income": -50, "Staff share payable": -9, "Overlay": 150}
    assert sums_by(journal(api, FRIDAY, SUNDAY), "Account") == accounts


def test_a_void_or_an_undo_on_a_later_day_leaves_the_earlier_day_as_it_was(api, time):
    event = api.create(**STAKES)
    event.register("Ana", "Ben")
    last = event.register("Cy")
    before = totals(api, FRIDAY)
    time.passes(A_DAY), event.undo(last), event.do("void", receipt=1, reason="Ill")
    assert totals(api, FRIDAY) == before
    refunded = {"entries": -2, "buy_ins": -20_000, "fees": -3_000, "refunds": 23_000, "net": -23_000}
    assert totals(api, SATURDAY) == {"events": 1, **refunded}
    both = period(api, FRIDAY, SATURDAY)
    assert [(row["entries"], row["players"]) for row in both["totals"] + both["by_day"]] == [(1, 1), (3, 3), (-2, 0)]


def test_a_refund_after_the_finish_adds_to_the_overlay_on_its_own_day(api, time):
    event = api.seated(3, **STAKES, guarantee=40_000)
    event.do("registration", open=False), event.bust("1-1"), event.bust("1-2")
    time.passes(A_DAY), event.do("void", receipt=1, reason="Under age")
    assert [totals(api, day)["overlay"] for day in (FRIDAY, SATURDAY)] == [10_000, 10_000]
    assert event.get("money")["overlay"] == 20_000


def test_a_cancelled_event_has_no_overlay_and_owes_refunds_until_they_are_paid(api, time):
    main = api.create(**STAKES, guarantee=90_000)
    first = flight(api, main, "Day 1A", Ana=500, Ben=700)
    api.post("/tournaments/delete", tournament=api.create("Never played", guarantee=5_000).id)
    time.passes(A_DAY), main.do("cancel", reason="Storm")
    time.passes(A_DAY), pay_everyone(first)
    held = [balances(api, day) for day in (FRIDAY, SATURDAY, SUNDAY)]
    assert held == [{"USD": {"in_play": 20_000}}, {"USD": {"refunds_due": 23_000}}, {}]
    assert totals(api, FRIDAY, SUNDAY) == {"events": 1, "refunds": 23_000}
    assert sums_by(journal(api, FRIDAY, SUNDAY), "Account") == {}


def test_flights_share_one_pool_and_a_merged_player_counts_once(api):
    main = api.create("Main", **STAKES, guarantee=60_000)
    first, second = flight(api, main, "1A", Ana=500, Ben=700), flight(api, main, "1B", Ann=900, Cy=0, Di=300)
    api.post("/players/merge", player=first.entry("Ana")["player"], duplicate=second.entry("Ann")["player"])
    main.do("gather", surrender_pays=4_000)
    assert balances(api, FRIDAY) == {"USD": {"prizes_owed": 4_000, "in_play": 46_000}}
    rows = [(r["name"], r["events"], r["prizes_owed"], r["in_play"]) for r in period(api, FRIDAY)["by_event"]]
    assert rows == [("Main", 0, 4_000, 46_000), ("1A", 1, 0, 0), ("1B", 1, 0, 0)]
    pay_everyone(first), main.do("start"), main.do("registration", open=False), main.play_down_to(1)
    rows = [(r["name"], r["entries"], r["overlay"], r["prizes_owed"]) for r in period(api, FRIDAY)["by_event"]]
    assert rows == [("Main", 0, 10_000, 56_000), ("1A", 2, 0, 0), ("1B", 3, 0, 0)]
    assert (totals(api, FRIDAY)["entries"], totals(api, FRIDAY)["players"]) == (5, 4)
    pay_everyone(main), pay_everyone(second)
    assert sums_by(journal(api, FRIDAY), "Account") == {"Cash": -25, "Fee income": -75, "Overlay": 100}


def test_a_ticket_is_outstanding_from_its_issue_until_it_is_spent(api, time):
    satellite = api.seated(4, buy_in=5_750, seat_value=11_500)
    satellite.do("registration", open=False), satellite.play_down_to(2)
    one, _other = pay_everyone(satellite, tender="ticket")
    time.passes(A_DAY)
    target = api.create(**STAKES)
    spent = target.do("entries", players=[{"name": "Ana", "ticket": one["ticket"]}])
    target.register("Ben", tender="ticket", reason="Won in the raffle")
    assert totals(api, FRIDAY)["tickets_issued"] == 23_000
    saturday = totals(api, SATURDAY)
    assert (saturday["tickets_spent"], saturday["tickets_without_code"]) == (11_500, 11_500)
    accounts = sums_by(journal(api, FRIDAY, SATURDAY), "Account")
    assert (accounts["Tickets outstanding"], accounts["Tickets without a code"]) == (-115, 115)
    time.passes(A_DAY), target.do("void", receipt=spent["receipts"][0], reason="Cannot come")
    held = [balances(api, day)["USD"] for day in (FRIDAY, SATURDAY, SUNDAY)]
    assert [(one["tickets"], one["tickets_outstanding"]) for one in held] == [(2, 23_000), (1, 11_500), (2, 23_000)]
    assert period(api, FRIDAY)["by_event"][0]["tickets"] == 2
    rows = rows_in(file_of(api, "events.csv", SATURDAY))
    assert [(row["Gaming day"], row["Tickets outstanding"]) for row in rows] == [(SATURDAY, "0.00"), ("", "115.00")]
    assert (rows[1]["Event"], rows[1]["Net"]) == ("Earlier events", "0.00")


def test_bounties_are_split_from_prizes_unless_the_line_is_too_old_to_say(api):
    with_bounties, without = api.seated(2, **STAKES, bounty=2_000), api.seated(2, **STAKES)
    for event in (with_bounties, without):
        event.do("registration", open=False), event.play_down_to(1)
    (paid,), _plain = pay_everyone(with_bounties), pay_everyone(without)

    def split():
        return [period(api, FRIDAY)["totals"][0][name] for name in ("prizes_paid", "bounties_paid", "paid_unsplit")]

    assert split() == [44_000, 4_000, 0]
    with_bounties.do("void", receipt=paid["receipt"], reason="Wrong tender")
    assert split() == [20_000, 0, 0]
    pay_everyone(with_bounties), Line.objects.update(for_bounties=None)
    assert split() == [44_000, 0, 24_000]


def test_tax_withheld_is_a_prize_paid_that_stays_in_the_drawer(api):
    event = api.seated(2, **STAKES)
    event.do("registration", open=False), event.play_down_to(1)
    pay_everyone(event, withheld=2_400, winner={"name": "Ana Ruiz"})
    assert [totals(api, FRIDAY)[name] for name in ("prizes_paid", "withheld", "net")] == [20_000, 2_400, 5_400]
    assert sums_by(journal(api, FRIDAY), "Account") == {"Cash": 54, "Fee income": -30, "Tax withheld payable": -24}


def test_currencies_stay_apart_and_one_currency_takes_its_finest_unit(api):
    api.create(buy_in=5_000, currency="HUF").register("Ana")
    older = api.create(buy_in=300_050, currency="HUF")
    Tournament.objects.filter(pk=older.id).update(digits=2)
    older.register("Ben"), api.create(currency="EUR").register("Cy")
    found = {row["currency"]: (row["digits"], figures(row)) for row in period(api, FRIDAY)["totals"]}
    forints = {"events": 2, "entries": 2, "players": 2, "buy_ins": 800_050, "net": 800_050}
    assert found == {"EUR": (2, {"events": 1, "entries": 1, "players": 1}), "HUF": (2, forints)}
    assert [row["Debit"] for row in journal(api, FRIDAY) if row["Debit"]] == ["5000.00", "3000.50"]


def test_a_cashier_sees_only_their_own_drawer(api):
    cashier, event = api.as_a("cashier", "Cass"), api.create(**STAKES)
    event.register("Ana", "Ben"), event.by(cashier).register("Cy")
    assert [(row["cashier"], row["entries"]) for row in period(api, FRIDAY)["by_cashier"]] == [("Cass", 1), ("Dana", 2)]
    own = period(cashier, FRIDAY)
    assert (own["own_drawer"], own["balances"], own["by_event"][0]["in_play"]) == (True, [], 0)
    assert [row["net"] for row in own["totals"] + own["by_cashier"]] == [11_500, 11_500]
    assert b"Prizes owed" not in file_of(cashier, "events.csv", FRIDAY)
    assert refusal(cashier.request("GET", "/reports/export/journal.csv")) == (403, "not_allowed")


def test_a_period_is_today_unless_given_and_a_wrong_one_is_refused(api):
    assert [api.get("/reports/period")[end] for end in ("from", "to")] == [FRIDAY, FRIDAY]
    for query in (f"from={SUNDAY}&to={FRIDAY}", "from=2027-02-30", "to=15", "to=9999-12-31"):
        assert refusal(api.request("GET", f"/reports/period?{query}")) == (422, "malformed")
    assert refusal(api.request("GET", "/reports/export/report.csv")) == (404, "no_such_export")
