import csv
import io
from decimal import Decimal

import openpyxl
import pytest
from django.test import Client

from tests.support.api import refusal
from tests.support.paper import report
from tournament.models import Staff

NAMES = ["=1+1", "Håkan Öberg", "Дмитрий Иванов", "<b>Bo</b>", "Left Early"]


@pytest.fixture
def event(api):
    event = api.create('Friday "Deep"\u2028stack', buy_in=10_050, fee=1000, guarantee=50_000)
    event.do("entries", players=[{"name": name, "card": f"00{n}"} for n, name in enumerate(NAMES)])
    event.do("void", receipt=5, reason="Called away")
    event.do("start")
    return event


def download(event, name):
    response = event.api.request("GET", f"{event.path}/export/{name}")
    assert response["Content-Disposition"] == f'attachment; filename="friday-deep-stack-{name}"'
    return response.getvalue()


@pytest.mark.parametrize(
    "name", ["entries.csv", "entries.xlsx", "seats.csv", "seats.xlsx", "results.csv", "results.xlsx"]
)
def test_what_is_exported_can_be_imported_again(api, event, name):
    if name.startswith("results"):
        event.play_down_to(1)
    players = api.upload("/tools/read-players", download(event, name)).json()["players"]
    assert sorted((player["card"], player["name"]) for player in players) == [(f"00{n}", NAMES[n]) for n in range(4)]
    again = api.create()
    again.do("entries", players=players)
    if name.startswith("seats"):
        assert {e["name"]: e["seat"] for e in again.entries()} == {e["name"]: e["seat"] for e in event.entries()}


def test_a_name_stays_text_and_money_is_a_number(event):
    heading, first, *rest = openpyxl.load_workbook(io.BytesIO(download(event, "ledger.xlsx"))).active.iter_rows()
    cells = {title.value: cell for title, cell in zip(heading, first, strict=True)}
    assert (cells["Name"].value, cells["Name"].data_type, cells["Pool"].value, len(rest)) == ("=1+1", "s", 100.5, 5)
    rows = list(csv.DictReader(io.StringIO(download(event, "ledger.csv").decode("utf-8-sig"))))
    assert (rows[0]["Name"], sum(Decimal(row["Amount"]) for row in rows)) == ("'=1+1", 442)
    assert "Voided receipt 5 of Left Early" in download(event, "log.csv").decode()


def test_the_closing_report_reconciles(event):
    event.do("payouts", places=2)
    for name in ("<b>Bo</b>", "=1+1", "Håkan Öberg"):
        event.bust(name)
    text = report(event)
    for line in (
        "Closing report",
        "Entries 4",
        "Taken $552.50",
        "Less refunds -$110.50",
        "Overlay from the house $98",
        "Difference $0",
    ):
        assert line in text
    assert all(word in text for word in ("Håkan Öberg", "Called away", "Left Early", "Дмитрий Иванов"))


def test_only_those_who_handle_money_download_it(api, event):
    floor = api.as_a("floor")
    assert [
        refusal(floor.request("GET", f"{event.path}/export/{name}"))[0]
        for name in ("ledger.csv", "report.pdf", "x.csv")
    ] == [403, 403, 404]


def test_a_second_printing_is_marked_as_a_reprint(api, event):
    browser = Client()
    staff = api.post("/staff/save", name="Cass", role="cashier", password="river-card-2am")["staff"]
    browser.force_login(Staff.objects.get(pk=staff), "django.contrib.auth.backends.ModelBackend")

    def printed():
        event.do("print", receipt=4)
        return browser.get(f"/event/{event.id}/print/receipts?for=4").text

    first, second = printed(), printed()
    assert ("Reprint" in first, "Reprint" in second) == (False, True)
    assert all(part in first for part in ("&lt;b&gt;Bo&lt;/b&gt;", "$110.50", "qr.svg"))


def test_the_readers_routes_give_previews_and_refusals(api):
    sheet = b"Level,Blinds,Ante\n1,100/200,200\n2,200/400,400\n"
    assert refusal(api.upload("/tools/read-structure", sheet)) == (422, "minutes_needed")
    levels = api.upload("/tools/read-structure", sheet, minutes="30").json()["levels"]
    assert levels[1] == {"kind": "level", "small_blind": 200, "big_blind": 400, "ante": 400, "minutes": 30}
    assert api.create(levels=levels).state()["levels"] == levels
    chosen = api.upload("/tools/read-players", b"a,b\nRuiz,Ana\n", columns="last_name,first_name").json()
    assert chosen["players"][-1] == {"name": "Ana Ruiz", "card": None}
    assert api.upload("/tools/read-payouts", b"Place,Prize\n1,$70\n2,$30.50\n").json()["prizes"] == [7000, 3050]
    assert refusal(api.upload("/tools/read-players", b"%PDF-1.7 \0\1"))[0] == 422
