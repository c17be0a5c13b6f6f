import zipfile
from functools import partial
from io import BytesIO

import pytest

from tests.imports.saving import as_workbook
from tournament.imports.payouts.reader import read_payouts
from tournament.imports.players.reader import Player, read_players
from tournament.imports.sheet import workbook
from tournament.imports.sheet.report import Unreadable
from tournament.imports.structure import phrases
from tournament.imports.structure.reader import read_structure

READERS = {"players": read_players, "structure": read_structure, "payouts": partial(read_payouts, digits=2)}
BOOK = as_workbook([["Name"], ["Ada Moss"]])
MOST_BYTES = 10 * 2**20
SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_sheet(change):
    with zipfile.ZipFile(BytesIO(BOOK)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {SHEET: change(parts[SHEET])})


def refused(read, data):
    with pytest.raises(Unreadable) as refusal:
        read(data)
    return refusal.value.code


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\x89PNG\r\n\x1a\n", id="png"),
        pytest.param(b"\xff\xd8\xff\xe0", id="jpeg"),
        pytest.param(b'[{"name": "Ada"}]', id="json"),
        pytest.param(b"{\\rtf1 Ada}", id="rtf"),
        pytest.param(zipped({"word/document.xml": "<document/>"}), id="docx"),
        pytest.param(bytes(range(256)) * 8, id="binary"),
    ],
)
def test_a_file_of_another_kind(reader, data):
    assert refused(READERS[reader], data) == "wrong_kind"


@pytest.mark.parametrize("reader", READERS)
def test_an_empty_file(reader):
    assert {refused(READERS[reader], data) for data in (b"", " \n,,\n,,\n", as_workbook([]))} == {"empty"}


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("over 10 MB", lambda: b"a\n" * (MOST_BYTES // 2 + 1)),
        ("over 10 MB", lambda: "é" * (MOST_BYTES // 2 + 1)),
        ("100,000 rows", lambda: "a\n" * 100_002),
        ("Row 2: It has more than 200 columns", lambda: "a,b\n" + "a," * 201),
        ("2,000,000 cells", lambda: ("a," * 200 + "\n") * 10_001),
        ("Row 2: It is longer than 100,000 characters", lambda: "a\n" + "a" * 100_001),
        ("50 MB", lambda: with_sheet(lambda xml: xml + b" " * (51 * 2**20))),
        ("2,000 sheets", lambda: zipped({f"{n}/workbook.xml": "" for n in range(2_001)})),
        ("150,000 formats", lambda: with_sheet(lambda xml: xml.replace(b"</row>", b"<c/>" * 200_000 + b"</row>"))),
        ("1,500,000 cells", lambda: with_sheet(lambda xml: xml.replace(b"</row>", b"</row>" + b"<row/>" * 800_000))),
        ("100,000,000 cells", lambda: with_sheet(lambda xml: xml.replace(b"A1:A2", b"A1:XFD1048576"))),
    ],
)
def test_a_file_over_a_limit_is_told_which(limit, make):
    with pytest.raises(Unreadable) as refusal:
        read_players(make())
    assert refusal.value.code == "too_large"
    assert limit in refusal.value.detail


def test_sheets_and_payout_tables_have_lower_limits():
    for reader, data, limit in [
        ("structure", "25/50\n" * 501, "500 rows"),
        ("structure", f"25/50 {'x' * 900}\n" * 120, "100,000 characters"),
        ("payouts", "1;500\n" * 25_001, "25,000 rows"),
        ("payouts", ("1;" * 100 + "\n") * 2_001, "200,000 short cells"),
    ]:
        with pytest.raises(Unreadable, match=limit) as refusal:
            READERS[reader](data)
        assert refusal.value.code == "too_large"


def test_a_card_that_is_too_long_is_told_the_limit():
    assert "longer than 40 characters" in " ".join(read_players(f"Name,Card\nAda Moss,{'7' * 41}").warnings)


def test_damaged_workbooks():
    assert refused(read_players, BOOK[: len(BOOK) // 2]) == "damaged"
    assert refused(read_players, with_sheet(lambda xml: xml[:-40])) == "damaged"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("declaration", ['<!ENTITY a "b">', '<!ATTLIST c a CDATA "repeated in every cell">'])
def test_a_workbook_that_could_expand_as_it_is_parsed_is_refused(declaration, encoding):
    assert read_players(with_sheet(lambda xml: xml.decode().encode(encoding))).players == [Player("Ada Moss")]
    book = with_sheet(lambda xml: f"<!DOCTYPE w [{declaration}]>{xml.decode()}".encode(encoding))
    assert refused(read_players, book) == "damaged"


def test_a_bomb_is_refused_before_the_workbook_is_opened(monkeypatch):
    opened = []
    monkeypatch.setattr(workbook, "load_workbook", lambda *args, **options: opened.append(args))
    for filling in (b" " * (51 * 2**20), b"<row/>" * 1_500_000, b"<c/>" * 150_000):
        assert refused(read_players, with_sheet(lambda xml, filling=filling: xml + filling)) == "too_large"
    assert opened == []


def test_a_picture_in_a_workbook_is_passed_over():
    book = BytesIO(BOOK)
    with zipfile.ZipFile(book, "a") as archive:
        archive.writestr("xl/media/image1.bmp", b"BM" + b"\x3c" * 600_000)  # dark grey, which is "<" as text
    assert read_players(book.getvalue()).players == [Player("Ada Moss")]


def test_a_range_declared_too_small_hides_no_rows():
    assert read_players(with_sheet(lambda xml: xml.replace(b"A1:A2", b"A1:A1"))).players == [Player("Ada Moss")]


def test_the_sheet_with_the_headings_is_read_and_named():
    def add_list(book):
        sheet = book.create_sheet("Entries")
        sheet.append(["Name", "Card"])
        sheet.append(["Ada Moss", "07"])

    found = read_players(as_workbook([["House rules"]], add_list))
    assert found.players == [Player("Ada Moss", "07")]
    assert found.warnings == ["The workbook has several sheets. Only “Entries” was read."]


@pytest.mark.parametrize("unit", ["1", "1."])
def test_long_runs_of_digits_never_reach_the_search_for_an_ante(unit, monkeypatch):
    """That search starts again at every digit, so its work grows with the square of the text's length."""
    lengths = []
    take_ante = phrases._take_ante
    monkeypatch.setattr(phrases, "_take_ante", lambda text: lengths.append(len(text)) or take_ante(text))
    found = read_structure("Level;Blinds\n1;25/50\n" + f"2;{(unit * 990)[:990]}x\n" * 95, 20)
    assert len(found.levels) == 1
    assert 0 < max(lengths) <= 100


def test_warnings_are_capped():
    warnings = read_players("Name\n" + "Ada\n" * 151).warnings
    assert warnings[100:] == ["More warnings are not listed: 50."]
