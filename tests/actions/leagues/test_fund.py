"""A share of each entry goes to a league's fund, and shows wherever money does."""

import pytest

from tests.support.books import check_the_books
from tests.support.paper import printed, rows_in, words_in
from tests.support.reports import A_DAY, FRIDAY, SATURDAY, balances, file_of, in_zone, journal, sums_by, totals
from tournament.exports.downloads import make
from tournament.models import DayClose, League
from tournament.queries.leagues.fund import Fund, fund_of, has_money_or_a_final, paying_in


@pytest.fixture
def league(api):
    in_zone(api)
    return League.objects.create(name="Winter", formula="n - r + 1").pk


def night(api, league, **more):
    return api.create(**{"buy_in": 2000, "fee": 300, "fund_share": 500, "fund_league": league} | more)


def test_the_share_is_in_the_price_the_drawer_and_the_fund_but_not_the_pool(api, league):
    event = night(api, league, starts_at="2027-01-15T19:00:00Z")
    assert (fund_of(league), has_money_or_a_final(league), paying_in(league)) == (None, False, ["Friday Deepstack"])
    event.register("Ana", "Ben", "Cy")
    money = event.get("money")
    assert [money[name] for name in ("taken", "prize_pool", "fees", "fund_share")] == [8400, 6000, 900, 1500]
    assert money["by_tender"] == {"cash": 8400}
    assert [(line["fund"], line["amount"]) for line in event.get("ledger")["lines"]] == [(500, 2800)] * 3
    assert [one["price"] for one in api.get("/public/schedule")["events"]] == [2800]
    assert (fund_of(league), has_money_or_a_final(league)) == (Fund("USD", 2, 1500, 0), True)
    assert "Staff $0 League fund $15 Total $84 Difference $0" in words_in(make(event.id, "report.pdf"))
    assert "House fee $3 League fund $5 Total $28" in printed(event, "receipts?for=1")
    assert "To the pool: $20 · House fee: $3 · League fund: $5" in printed(event, "structure")
    assert [row["League fund"] for row in rows_in(make(event.id, "ledger.csv"))] == ["5.00"] * 3
    check_the_books(event.id)


def test_a_void_and_an_undo_come_out_of_the_fund_that_was_paid_whatever_the_settings_say_now(api, league):
    event, other = night(api, league), League.objects.create(name="Spring", formula="1").pk
    event.register("Ana", "Ben")
    event.do("stakes", fund_league=other, fund_share=700)
    event.register("Cy")
    event.undo(event.register("Di"))
    assert (fund_of(league).balance, fund_of(other).balance) == (1000, 700)
    event.do("void", receipt=1, reason="Left")
    assert (fund_of(league).balance, fund_of(other).balance) == (500, 700)
    assert event.get("money")["refunds"] == 2800 + 3000
    check_the_books(event.id)


def test_a_cancelled_event_owes_its_shares_back(api, league):
    event = night(api, league)
    event.register("Ana", "Ben")
    event.do("cancel", reason="Snow")
    assert fund_of(league).balance == 0
    assert balances(api, FRIDAY) == {"USD": {"refunds_due": 5600}}
    assert [event.do("pay", entry=entry)["amount"] for entry in event.ids("Ana", "Ben")] == [2800, 2800]
    assert (fund_of(league).balance, sums_by(journal(api, FRIDAY), "Account number")) == (0, {})


def test_a_flight_pays_in_and_a_ticket_must_cover_the_share(api, league):
    satellite = api.seated(2, buy_in=1400, seat_value=2800, late_registration=0)
    satellite.bust("1-2")
    satellite.do("confirm", entry=satellite.id_of("1-1"))
    ticket = satellite.do("pay", entry=satellite.id_of("1-1"), tender="ticket")["ticket"]
    winner = [{"name": "Ana", "ticket": ticket}]
    assert night(api, league, fund_share=0).refused("entries", players=winner) == (409, "ticket_value")
    api.create(flight_of=night(api, league).id).do("entries", players=winner)
    assert fund_of(league).balance == 500


def test_the_books_hold_the_fund_as_a_liability(api, league, time):
    night(api, league).register("Ana", "Ben")
    assert totals(api, FRIDAY).items() >= {"buy_ins": 4000, "fees": 600, "fund_share": 1000, "net": 5600}.items()
    assert sums_by(journal(api, FRIDAY), "Account number") == {"1000": 56, "2000": -40, "2040": -10, "4000": -6}
    (row,) = rows_in(file_of(api, "events.csv", FRIDAY))
    assert list(row.items())[-2:] == [("League fund share", "10.00"), ("League funds", "10.00")]
    time.passes(A_DAY)
    api.create(buy_in=100).register("Cy")
    assert balances(api, SATURDAY) == {"USD": {"in_play": 4100, "league_funds": 1000}}
    assert [row["League funds"] for row in rows_in(file_of(api, "events.csv", SATURDAY))] == ["0.00", "10.00"]


def test_files_have_no_word_of_a_fund_until_one_has_money(api, league):
    event = api.create(buy_in=100)
    event.register("Ana")
    files = [file_of(api, f"{name}.csv", FRIDAY) for name in ("totals", "balances", "events", "days", "journal")]
    assert not any(b"League" in file or b"league" in file for file in (*files, make(event.id, "ledger.csv")))
    assert "League" not in words_in(make(event.id, "report.pdf"))


def test_a_day_closed_before_there_were_funds_reads_as_having_none(api, league):
    api.create(buy_in=100).register("Ana")
    (closed,) = api.post("/books/close", day=FRIDAY)["totals"]
    DayClose.objects.update(totals=[{name: value for name, value in closed.items() if "fund" not in name.split("_")}])
    assert api.get(f"/books/day?day={FRIDAY}")["closes"][0]["totals"] == [closed]


@pytest.mark.parametrize("nowhere", [None, 99])
def test_a_share_needs_a_league(api, nowhere):
    assert api.refused("/tournaments", name="Night", fund_share=500, fund_league=nowhere) == (422, "no_fund")
    assert api.create().refused("stakes", fund_share=500, fund_league=nowhere) == (422, "no_fund")


def test_a_fund_has_the_currency_of_its_first_money(api, league):
    dollars, euros, later = night(api, league), night(api, league, currency="EUR"), night(api, league)
    dollars.register("Ana")
    other = 409, "other_currency"
    assert euros.refused("entries", players=[{"name": "Ben"}]) == other
    assert later.refused("settings", currency="EUR") == other
    assert api.refused("/tournaments", name="Night", currency="EUR", fund_share=1, fund_league=league) == other
    euros.do("stakes", fund_share=0)
    euros.register("Ben")
    assert fund_of(league) == Fund("USD", 2, 500, 0)
