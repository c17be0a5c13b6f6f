import csv
from datetime import datetime
from decimal import Decimal
from functools import partial
from io import BytesIO, StringIO
from zoneinfo import ZoneInfo

import pytest
from openpyxl import load_workbook

from tournament.exports.sheets import Sheet, write_csv, write_workbook
from tournament.imports.payouts.reader import read_payouts
from tournament.imports.players.reader import Player, read_players


def write_xlsx(title, headings, rows):
    return write_workbook([Sheet(title, headings, list(rows))])


both = pytest.mark.parametrize("write", [write_csv, partial(write_xlsx, "Export")], ids=["csv", "xlsx"])
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", "\r=1+1", " =1+1"]
EVENING = datetime(2025, 3, 7, 19, 30, 5, tzinfo=ZoneInfo("Asia/Tokyo"))


def csv_cells(*cells):
    data = write_csv(["Heading"] * len(cells), [cells])
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(data.decode("utf-8-sig"))))[1]


def xlsx_cells(*cells):
    return load_workbook(BytesIO(write_xlsx("Export", ["Heading"] * len(cells), [cells]))).active[2]


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_stays_text(name):
    assert csv_cells(name) == [f"'{name.strip()}"]
    assert [(cell.value, cell.data_type) for cell in xlsx_cells(name)] == [(name.strip(), "s")]


def test_what_excel_would_change_in_a_csv_is_guarded():
    assert csv_cells("007", "10-18", "4000123412341234", "417") == ['="007"', '="10-18"', '="4000123412341234"', "417"]


def test_numbers_and_times_keep_their_types():
    assert csv_cells(-5, Decimal("12.50"), EVENING, None) == ["-5", "12.50", "2025-03-07 19:30:05", ""]
    cells = xlsx_cells(-5, Decimal("12.50"), EVENING, 10**16 + 1)
    assert [cell.value for cell in cells] == [-5, 12.5, EVENING.replace(tzinfo=None), "10000000000000001"]
    assert cells[1].number_format == "#,##0.00"


def test_a_title_and_text_that_a_workbook_cannot_hold():
    sheet = load_workbook(BytesIO(write_xlsx("Day 1/2: [turbo] " + "x" * 40, ["Name"], [["Ada\x00Moss"]]))).active
    assert (sheet.title, sheet["A2"].value) == ("Day 1 2 turbo " + "x" * 17, "Ada Moss")


@both
def test_seats_come_back(write):
    names = ["=1+1", "'=1+1", "@ace", 'Ada "Ace" Moss', "Moss, Ada", "王芳", "نور حسن", "#N/A", "a_x000A_b", "A;B"]
    players = [Player(name, f"00{seat}", 7, seat, 1_500 * seat) for seat, name in enumerate(names, 1)]
    rows = [[player.table, player.seat, player.name, player.card, player.stack] for player in players]
    assert read_players(write(["Table", "Seat", "Name", "Card", "Stack"], rows)).players == players


@both
@pytest.mark.parametrize("digits", [0, 2, 3])
def test_results_come_back_as_players_and_as_prizes(write, digits):
    prizes = [1_250_500, 400_250, 400_250, 90_001]
    players = [Player("Ada", "007"), Player("Ben"), Player("Cy", "4000123412341234"), Player("Di", "A-1"), Player("Ed")]
    amounts = [*(Decimal(prize).scaleb(-digits) for prize in prizes), None]
    rows = [[n, p.name, p.card, prize] for n, p, prize in zip([1, 2, 2, 4, 5], players, amounts, strict=True)]
    data = write(["Place", "Name", "Card", "Prize"], rows)
    found = read_players(data)
    assert (found.players, found.warnings) == (players, [])
    assert read_payouts(data, digits=digits).prizes == prizes


@both
def test_entries_come_back_with_each_person_once(write):
    found = read_players(
        write(
            ["Name", "Card", "Status", "Table", "Seat", "Stack", "Place", "Prize", "Entry"],
            [
                ["Ada", "007", "out", None, None, None, None, None, 1001],
                ["Ben", None, "out", None, None, None, None, None, 1002],
                ["Cy", "009", "void", None, None, None, None, None, 1003],
                ["Ada", "007", "playing", 2, 5, 30_000, None, None, 1004],
                ["Ben", None, "bagged", None, None, 12_000, None, None, 1005],
                ["Di", "010", "out", None, None, None, 3, Decimal("50.00"), 1006],
            ],
        )
    )
    assert found.players == [Player("Ada", "007", 2, 5, 30_000), Player("Ben", stack=12_000), Player("Di", "010")]
    assert [warning[:5] for warning in found.warnings] == ["Row 2", "Row 3", "Row 4"]
