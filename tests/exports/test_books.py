"""A period's report and journal as files, and the venue's way of writing CSV."""

from datetime import datetime
from io import BytesIO

from openpyxl import load_workbook

from tests.support.paper import rows_in
from tests.support.reports import FRIDAY, file_of, in_zone, journal, pay_everyone, period
from tournament.exports.sheets import CsvStyle, write_csv
from tournament.imports.payouts.reader import read_payouts


def a_night(api):
    event = api.seated(2, name="=Turbo", buy_in=1_025, fee=150, guarantee=3_050, payout_unit=1)
    event.do("registration", open=False), event.play_down_to(1), pay_everyone(event, tender="chips")
    return event


def test_the_workbook_has_each_table_with_numbers_and_days_as_such(api):
    in_zone(api), a_night(api), api.create(buy_in=700, currency="JPY").register("Ana")
    book = load_workbook(BytesIO(file_of(api, "report.xlsx", FRIDAY)))
    assert book.sheetnames == ["Totals", "Balances", "By event", "By day", "By cashier", "By tender"]
    headings, *rows = book["By event"].values
    wanted = ("Gaming day", "Event", "Currency", "Entries", "Buy-ins", "Overlay", "Still to be won")
    day = datetime.fromisoformat(FRIDAY)
    assert [[row[headings.index(name)] for name in wanted] for row in rows] == [
        [day, "Friday Deepstack", "JPY", 1, 700, 0, 700],
        [day, "=Turbo", "USD", 2, 20.5, 10, 0],
    ]
    assert book["By event"]["C3"].data_type == "s"
    tenders = [(row["Currency"], row["Tender"], row["Net"]) for row in rows_in(file_of(api, "tenders.csv", FRIDAY))]
    assert tenders == [("JPY", "cash", "700"), ("USD", "cash", "23.50"), ("USD", "chips", "-30.50")]


def test_the_journal_of_a_night(api):
    in_zone(api), a_night(api)
    assert [(row["Transaction"], row["Account"], row["Debit"], row["Credit"]) for row in journal(api, FRIDAY)] == [
        ("sales-20270115-1", "Cash", "23.50", ""),
        ("sales-20270115-1", "Prizes and bounties payable", "", "20.50"),
        ("sales-20270115-1", "Fee income", "", "3.00"),
        ("overlay-20270115-1", "Overlay", "10.00", ""),
        ("overlay-20270115-1", "Prizes and bounties payable", "", "10.00"),
        ("payouts-20270115-1", "Prizes and bounties payable", "30.50", ""),
        ("payouts-20270115-1", "Chips", "", "30.50"),
    ]
    assert load_workbook(BytesIO(file_of(api, "journal.xlsx", FRIDAY))).active["I2"].value == 23.5


def test_every_csv_follows_the_venues_separator_and_decimal_mark_once_they_are_set(api):
    in_zone(api)
    event = a_night(api)

    def results():
        return api.request("GET", f"{event.path}/export/results.csv").getvalue()

    assert results().splitlines()[1].endswith(b'",30.50')
    api.post("/books/settings", csv_separator=";", csv_decimal=",")
    assert b'"Place";"Name";"Card";"Prize"' in results()
    assert read_payouts(results(), digits=2).prizes == [3_050]
    assert b';1000;"Cash";23,50;"";"USD"' in file_of(api, "journal.csv", FRIDAY)
    api.post("/books/settings", csv_separator=",")
    assert journal(api, FRIDAY)[0]["Debit"] == "23,50"
    assert write_csv(["Card"], [["12,5"]], CsvStyle(";", ",")).endswith(b'"=""12,5"""\r\n')


def test_the_same_on_postgresql(deadbutton, postgresql):
    api = deadbutton(DATABASE_URL=postgresql.new_database()).start().api()
    event = a_night(api)
    event.do("void", receipt=3, reason="Wants cash")
    report = period(api, "2000-01-01", "2099-12-31")
    assert [report["totals"][0][name] for name in ("players", "buy_ins", "overlay", "prizes_paid")] == [
        2,
        2_050,
        1_000,
        0,
    ]
    assert report["balances"][0]["prizes_owed"] == 3_050
    day = report["by_day"][0]["day"]
    api.post("/books/close", day=day)
    found = api.get(f"/books/day?day={day}")
    assert ([drawer["cash"] for drawer in found["uncounted"]], found["since"]) == ([2_350], [])
