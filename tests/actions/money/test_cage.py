"""Large wins, tax withheld, and each person's cash for the day."""

import json
import re
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from openpyxl import load_workbook

from tests.support.paper import rows_in, words_in
from tests.support.people import flight, on_file, record, tidy_up
from tournament.models import Profile, Staff, StoredReply, Venue, Winner
from tournament.views.money.winners import winner_records_of

DAY = 24 * 60
ALWAYS = "from=2000-01-01&to=2099-12-31"
ANA = {"name": "Ana María Ruiz", "address": "1 Main St", "country": "US", "tax_number_end": "6789"}


@pytest.fixture(autouse=True)
def _in_los_angeles(api):
    """There the tests' time is midnight, at the start of 15 January 2027."""
    Venue.objects.update(time_zone="America/Los_Angeles")


def rule(amount, year=2027, at_least=True, currency="USD"):
    return {"year": year, "currency": currency, "amount": amount, "at_least": at_least}


def won(api, **options):
    """1-1 has won $3,000 for $1,100, which is $1,900 net."""
    event = api.seated(3, buy_in=100_000, fee=10_000, **options)
    event.do("prizes", prizes=[300_000]), event.bust("1-3"), event.bust("1-2")
    event.do("confirm", entry=(ana := event.id_of("1-1")))
    return event, ana


def winners(api, *fields):
    found = api.get(f"/cage/winners?{ALWAYS}")["winners"]
    return [tuple(one[field] for field in fields or ("won", "buy_in", "net", "withheld")) for one in found]


def download(api, path):
    return b"".join(api.request("GET", path).streaming_content)


def cash(api):
    people = api.get(f"/cage/cash?{ALWAYS}")["people"]
    return [(one["day"], one["name"], one["currency"], one["cash_in"], one["cash_out"]) for one in people]


@pytest.mark.parametrize(
    ("rules", "asks"),
    [
        ([], False),
        ([rule(190_000)], True),
        ([rule(190_000, at_least=False)], False),
        ([rule(189_999, at_least=False)], True),
        ([rule(1, currency="EUR"), rule(1, year=2028)], False),
        ([rule(1, year=2020), rule(500_000, year=2026)], False),
        ([rule(500_000, year=2020), rule(1, year=2026)], True),
    ],
)
def test_the_threshold_of_the_year_and_currency_decides(api, rules, asks):
    api.post("/cage/save", net_wins=rules)
    event, ana = won(api)
    assert event.get(f"entries/{ana}/winnings")["needs_identity"] == asks
    if asks:
        assert event.refused("pay", entry=ana) == (409, "identity_needed")
    else:
        assert (event.do("pay", entry=ana)["amount"], winners(api)) == (300_000, [])


def test_settings_are_checked_and_those_left_out_stay(api):
    api.post("/cage/save", net_wins=[rule(5)], winners_kept_years=7)
    api.post("/cage/save", cash_limits=[{"currency": "EUR", "amount": 9}])
    assert api.refused("/cage/save", net_wins=[rule(5), rule(6)]) == (422, "listed_twice")
    assert api.refused("/cage/save", net_wins=[rule(5, currency="ABC")]) == (422, "no_such_currency")
    assert list(api.get("/cage").values()) == [[rule(5)], 7, [{"currency": "EUR", "amount": 9}]]
    assert api.request("GET", "/cage/cash?from=2027-01-02&to=2027-01-01").status_code == 422


def test_tax_stays_in_the_drawer_and_shows_only_where_there_is_some(api):
    event, ana = won(api)
    assert "Withheld" not in rows_in(download(api, f"{event.path}/export/ledger.csv"))[0]
    assert "withheld" not in words_in(download(api, f"{event.path}/export/report.pdf"))
    assert event.refused("pay", entry=ana, withheld=1) == (409, "identity_needed")
    assert event.refused("pay", entry=ana, winner=ANA, withheld=300_001) == (422, "too_much_withheld")
    paid = event.do("pay", entry=ana, winner=ANA, withheld=45_600)
    assert paid["summary"] == "Paid $3,000 to 1-1. Of that, $456 is tax withheld."
    money, line = event.get("money"), event.get("ledger")["lines"][0]
    assert (money["paid"], money["withheld"], money["owed"], money["by_tender"]) == (
        300_000,
        45_600,
        0,
        {"cash": 75_600},
    )
    assert (line["payout"], line["withheld"], line["amount"]) == (-300_000, 45_600, -254_400)
    assert api.post("/drawer/count", currency="USD", counted=75_600)["over"] == 0
    row = rows_in(download(api, f"{event.path}/export/ledger.csv"))[-1]
    assert (row["Payout"], row["Withheld"], row["Amount"]) == ("-3000.00", "456.00", "-2544.00")
    assert "1-1 Tax withheld $456" in words_in(download(api, f"{event.path}/export/report.pdf"))
    browser = Client()
    browser.force_login(
        Staff.objects.get(pk=api.post("/staff/save", name="C", role="cashier", password="river-2am-x")["staff"])
    )
    slip = browser.get(f"/event/{event.id}/print/receipts?for={paid['receipt']}").text
    assert [part in slip for part in ("$3,000", "$456", "$2,544", "Main St")] == [True, True, True, False]
    (row,) = rows_in(download(api, f"/cage/export/winners.csv?{ALWAYS}"))
    assert [row[name] for name in ("Name", "Net win", "Withheld", "Kept until")] == [
        ANA["name"],
        "1900.00",
        "456.00",
        "2032-01-15",
    ]
    assert load_workbook(BytesIO(download(api, f"/cage/export/winners.xlsx?{ALWAYS}"))).active["N2"].value == 1900


def test_a_whole_tax_number_is_refused_unseen_and_only_the_record_holds_the_identity(api):
    event, ana = won(api)
    for whole in ("123-45-6789", "123456789" * 9):
        refused = api.request("POST", f"{event.path}/pay", {"entry": ana, "winner": ANA | {"tax_number_end": whole}})
        assert (refused.status_code, "6789" in refused.text) == (422, False)
    for misplaced in ({"name": "Ana 123-45-6789"}, {"address": "123 45 6789"}, {"identification": "Card 123456789"}):
        assert event.refused("pay", entry=ana, winner=ANA | misplaced) == (422, "whole_tax_number")
    assert (winners(api), event.get("money")["paid"]) == ([], 0)
    assert api.request("POST", f"{event.path}/pay", {"entry": ana, "winner": ANA}, key="once").status_code == 200
    elsewhere = [event.get("log"), event.get("ledger"), list(StoredReply.objects.values())]
    assert "Main St" not in json.dumps(elsewhere)


def test_an_undo_a_void_and_a_take_back_leave_the_list_adding_up(api):
    api.post("/cage/save", net_wins=[rule(100_000)])
    event, ana = won(api)
    event.undo(event.do("pay", entry=ana, winner=ANA, withheld=100))
    event.do("void", receipt=event.do("pay", entry=ana, winner=ANA, withheld=200)["receipt"], reason="Wrong")
    assert (event.refused("pay", entry=ana), event.get("money")["withheld"]) == ((409, "identity_needed"), 0)
    assert event.get(f"entries/{ana}/winnings")["identity"] == ANA | {"identification": ""}
    event.do("pay", entry=ana, winner=ANA, withheld=45_600)
    event.do("prizes", prizes=[200_000, 100_000])
    assert event.refused("pay", entry=ana, withheld=45_601) == (422, "too_much_withheld")
    assert event.do("pay", entry=ana, withheld=24_000)["withheld"] == -24_000
    assert winners(api) == [*[(0, 0, 0, 0)] * 2, (300_000, 110_000, 190_000, 45_600), (-100_000, 0, -100_000, -24_000)]
    assert winners(api, "name", "void") == [(ANA["name"], void) for void in (True, True, False, False)]
    assert event.get("ledger")["lines"][0]["amount"] == 76_000


def test_bounties_of_an_earlier_entry_count_and_one_buy_in_is_deducted(api):
    api.post("/cage/save", net_wins=[rule(30_000)])
    event = api.seated(3, buy_in=10_000, bounty=5000, rebuy={"price": 10_000, "chips": 1})
    event.bust("1-3", by=event.ids("1-1"))
    early = event.do("pay", entry=event.id_of("1-1"))
    event.register("Late"), event.bust("1-1", by=event.ids("1-2"))
    (ana,) = event.do("entries", players=[{"player": record(event, "1-1")}])["entries"]
    event.do("rebuy", entry=ana), event.do("prizes", prizes=[60_000])
    event.bust("Late", by=event.ids("1-2")), event.bust("1-2", by=[ana]), event.do("confirm", entry=ana)
    assert event.get(f"entries/{ana}/winnings")["net"] == 60_000
    event.do("pay", entry=ana, winner=ANA)
    assert winners(api) == [(75_000, 15_000, 60_000, 0)]
    event.do("void", receipt=early["receipt"], reason="Wrong")
    assert winners(api) == [(70_000, 15_000, 55_000, 0)]


def test_a_deal_after_a_flight_deducts_the_flights_buy_in(api):
    main = api.create(buy_in=10_000, starting_stack=1000)
    flight(api, main, "Day 1A", Pat=1500, Sam=1500, Kit=0)
    main.do("gather"), main.do("start")
    pat, sam = main.ids("Pat", "Sam")
    main.do("prize-deal", amounts=[{"entry": pat, "amount": 25_000}, {"entry": sam, "amount": 5000}], to_play_for=0)
    main.do("end")
    Profile.objects.create(player_id=record(main, "Pat"), first_name="Patricia", last_name="Oh", country="CA")
    win = main.get(f"entries/{pat}/winnings")
    assert (win["net"], win["identity"]["name"], win["identity"]["country"]) == (15_000, "Patricia Oh", "CA")


def test_a_ticket_counts_at_its_value_and_bears_no_tax(api):
    api.post("/cage/save", net_wins=[rule(20_000)])
    event = api.seated(3, buy_in=10_000, seat_value=30_000)
    event.do("registration", open=False), event.play_down_to(1)
    event.do("confirm", entry=(ana := event.id_of("1-1")))
    assert event.refused("pay", entry=ana, tender="ticket") == (409, "identity_needed")
    assert event.refused("pay", entry=ana, tender="ticket", winner=ANA, withheld=1) == (422, "too_much_withheld")
    event.do("pay", entry=ana, tender="ticket", winner=ANA)
    assert winners(api, "tender", "net") == [("ticket", 20_000)]


def test_the_record_outlives_an_erasure_until_its_date(api, time):
    api.post("/cage/save", winners_kept_years=1)
    event, ana = won(api)
    player = record(event, "1-1")
    event.do("pay", entry=ana, winner=ANA)
    assert [one["address"] for one in winner_records_of(player)] == ["1 Main St"]
    api.post("/players/erase", player=player)
    assert (winner_records_of(player), event.get(f"entries/{ana}/winnings")["identity"]["name"]) == ([], "")
    time.passes(minutes=366 * DAY - 1), tidy_up(api)
    assert winners(api, "name", "net") == [(ANA["name"], 190_000)]
    time.passes(minutes=1)
    assert winners(api, "name", "address", "net") == [("", "", 190_000)]
    tidy_up(api, finishing=2)
    assert Winner.objects.get().name == ANA["name"]
    tidy_up(api, finishing=1)
    assert list(Winner.objects.values_list(*Winner.IDENTITY)) == [("",) * 5]


def test_cash_adds_up_over_events_and_merged_records_in_one_gaming_day_and_currency(api, time):
    api.post("/cage/save", cash_limits=[{"currency": "USD", "amount": 1_000_000}])
    Venue.objects.update(day_ends_at=6)
    ana, twin = on_file(api, "Ana"), on_file(api, "Anna")

    def enter(player, price, tender="cash", **options):
        event = api.create(buy_in=price, rebuy={"price": 100, "chips": 1}, **options)
        return event, event.do("entries", players=[{"player": player}], tender=tender)

    enter(ana, 600_000), enter(twin, 400_000), enter(ana, 900_000, "card"), enter(ana, 2_000_000, currency="EUR")
    api.post("/players/merge", player=ana, duplicate=twin)
    mistake, sold = enter(ana, 100)
    detail = "Ana has paid in $10,001 in cash this gaming day, which is over $10,000."
    assert sold["warnings"] == [{"code": "cash_limit", "entry": sold["entries"][0], "detail": detail}]
    mistake.undo(sold)
    assert cash(api) == []
    time.passes(minutes=6 * 60 - 1)
    refunded, sold = enter(ana, 1_000_100)
    (out,) = refunded.do("void", receipt=1, reason="Left")["warnings"]
    assert out["detail"].startswith("Ana has been paid $10,001 ")
    time.passes(minutes=1)
    event, sold = enter(ana, 1_000_000)
    assert (sold["warnings"], len(event.do("rebuy", entry=sold["entries"][0])["warnings"])) == ([], 1)
    assert cash(api) == [("2027-01-14", "Ana", "USD", 2_000_100, 1_000_100), ("2027-01-15", "Ana", "USD", 1_000_100, 0)]
    rows = rows_in(download(api, "/cage/export/cash.csv?from=2027-01-14&to=2027-01-14"))
    assert [(row["Currency"], row["Cash in"], row["Over the sum"]) for row in rows] == [
        ("EUR", "20000.00", ""),
        ("USD", "20001.00", "yes"),
    ]


def test_cash_out_is_what_is_handed_over(api):
    api.post("/cage/save", cash_limits=[{"currency": "USD", "amount": 250_000}])
    event, ana = won(api)
    paid = event.do("pay", entry=ana, winner=ANA, withheld=50_000)
    assert paid["warnings"] == []
    event.undo(paid)
    assert [warning["code"] for warning in event.do("pay", entry=ana)["warnings"]] == ["cash_limit"]


def test_with_all_of_it_off_a_sale_or_a_payout_asks_one_question_about_it(api):
    event, ana = won(api)
    other = api.seated(2, rebuy={"price": 100, "chips": 1})
    buyer = other.id_of("1-1")
    asked = []

    def note(execute, sql, *more):
        asked.extend(re.findall(r"(?s).*tournament_(?:exclusionkey|toldapart|winner|dayclose)", sql))
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        (
            event.do("pay", entry=ana),
            other.do("rebuy", entry=buyer),
            other.do("entries", players=[{"name": "Di", "card": "9"}]),
        )
    assert len(asked) == 3


def test_the_lists_on_postgresql(deadbutton, postgresql):
    api = deadbutton(DATABASE_URL=postgresql.new_database()).start().api()
    api.post("/cage/save", net_wins=[rule(1, year=2000)], cash_limits=[{"currency": "USD", "amount": 200_000}])
    on_file(api, "Eve Hart", "7", "barred")
    event, ana = won(api)
    api.post("/players/bar", player=record(event, "1-1"), barred="barred", until="2099-01-01")
    event.do("release-prize", entry=ana, reason="Why")
    assert len(event.do("pay", entry=ana, winner=ANA, withheld=100)["warnings"]) == 1
    assert (winners(api), [row[-1] for row in cash(api)]) == ([(300_000, 110_000, 190_000, 100)], [299_900])
    assert len(api.create().register("Eve Harte")["warnings"]) == 1
