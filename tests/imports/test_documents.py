"""From PDFs, old workbooks, web pages, Markdown and aligned text to rows of cells."""

from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from tests.imports.documents import as_html, as_ods, as_pdf, as_xls, put
from tests.imports.saving import as_workbook
from tournament.imports.documents import html, markdown, ods, pdf, xls
from tournament.imports.documents.page import Unopened
from tournament.imports.sheet import grid, isolated
from tournament.imports.sheet.figures import read_number
from tournament.imports.sheet.grid import Options, read_grid
from tournament.imports.sheet.report import Doubts, Unreadable
from tournament.imports.structure.reader import read_structure

HEADINGS = ["Level", "Small Blind", "Big Blind", "Minutes"]


def levels(first, last, times=1):
    return [[str(n), f"{500 * n * times:,}", f"{1000 * n * times:,}", "20"] for n in range(first, last + 1)]


SHEET = [HEADINGS, *levels(1, 3)]


@pytest.fixture
def here(monkeypatch):
    """Opens documents in this process, which is quicker."""
    readers = {"pdf": pdf, "xls": xls, "ods": ods, "html": html, "markdown": markdown}
    monkeypatch.setattr(grid, "opened", lambda kind, data: readers[kind].pages(data))


def read(data, rises=True, **options):
    doubts = Doubts()
    found = read_grid(data, Options(**options), doubts, lambda cell: cell in HEADINGS, rises=rises)
    return [list(row.cells) for row in found.rows], doubts.sentences(), found.text_format.pages


def cells(data, **options):
    return read(data, **options)[0]


def refusal(data, **options):
    with pytest.raises(Unreadable) as refused:
        read(data, **options)
    return refused.value.code, refused.value.detail


@pytest.mark.parametrize(
    "saved",
    [as_pdf, as_xls, as_ods, as_html, lambda rows: "".join(f"|{'|'.join(r)}|\n" for r in [rows[0], "----", *rows[1:]])],
    ids=["pdf", "xls", "ods", "html", "markdown"],
)
def test_each_kind_gives_the_same_levels(saved):
    found = read_structure(saved(SHEET))
    assert ([(one.big_blind, one.minutes) for one in found.levels], found.warnings) == (
        [(1000, 20), (2000, 20), (3000, 20)],
        [],
    )


@pytest.mark.usefixtures("here")
class TestAPdf:
    @pytest.mark.parametrize("font", ["helvetica", "times", "courier"])
    @pytest.mark.parametrize("align", ["L", "R"])
    def test_an_empty_cell_moves_no_other_and_a_break_stays_whole(self, font, align):
        rows = [HEADINGS, ["1", "", "100", "20"], ["Break of 15 minutes, remove the 25s"], ["2", "100", "", "5"]]
        rows += [["Dinner break, with a race for the chips"], ["3", "200", "400", "20"]]
        assert cells(as_pdf(rows, font=font, align=align)) == rows

    @pytest.mark.parametrize(("prose", "table"), [(130, (15, 40, 70, 100)), (15, (100, 120, 150, 180))])
    def test_running_text_beside_the_table_is_left_out_with_a_warning(self, prose, table):
        def beside(page):
            for line in range(18):
                page.text(prose, 29 + 4.3 * line, f"Take a 10 minute break, by rule {line}")

        rows, (warning,), _pages = read(as_pdf([HEADINGS, *levels(1, 12)], lefts=table, change=beside))
        assert rows == [HEADINGS, *levels(1, 12)]
        assert warning.startswith("The text beside the table was left out: “Take a 10 minute break, by rule 0 Take")

    def test_a_column_of_notes_stays(self):
        rows = [[*HEADINGS, "Notes"], *([*row, "Take a 10 minute break"] for row in levels(1, 8))]
        assert cells(as_pdf(rows)) == rows

    def test_a_letterhead_and_page_numbers_are_no_rows(self):
        def numbered(document):
            for document.page in (1, 2):
                document.set_font("times")
                document.text(90, 280, f"Page {document.page} of 2")
                document.set_font("helvetica")

        data = as_pdf(
            [["Ada Moss", "7"], ["Ben Ruiz", "8"]], [["Cy Lund", "9"]], title="Friday Page {}", change=numbered
        )
        assert [row[0] for row in cells(data, rises=False)] == ["Friday", "Ada Moss", "Ben Ruiz", "Cy Lund"]

    def test_headings_on_two_lines_are_joined_with_those_set_between(self):
        def headings(page):
            put(page, [["", "Small", "Big"]], top=20), put(page, [["Level", "", "", "Minutes"]], top=22.2)
            put(page, [["", "Blind", "Blind"]], top=24.4)

        assert cells(as_pdf(SHEET[1:], change=headings)) == SHEET

    def test_headings_and_figures_that_almost_touch_are_parted(self):
        rows = [*SHEET, ["4", "12,000,000", "24,000,000", "20"]]
        assert cells(as_pdf(rows, lefts=(15, 30, 48.9, 80))) == rows

    def test_a_spreadsheet_sets_figures_to_the_right_of_their_headings_and_text_to_the_left(self):
        rows = [["Place", "2-5", "6-11", "12 or more"], ["1", "$80", "$80", "$90"], ["2", "", "$30", "$50"]]
        assert cells(as_pdf(rows, lefts=(15, 40, 65, 90), align="R")) == rows

        def close(page):
            for line, row in enumerate([["Level no", "Blinds"], ["1", "100/200"], ["2", "200/400"]]):
                put(page, [row], lefts=(15 if line == 0 else 36.8, 40), top=30 + 6 * line)

        assert cells(as_pdf([], change=close))[1:] == [["1", "100/200"], ["2", "200/400"]]

    def test_a_justified_footer_makes_no_columns(self):
        words = "Players start with 20,000 chips and may re-enter while registration remains open, notwithstanding."

        def footer(page):
            page.set_xy(15, 70)
            page.multi_cell(150, 5, words)

        rows = cells(as_pdf(SHEET, font="courier", change=footer))
        assert (rows[:4], " ".join(cell for (cell,) in rows[4:])) == (SHEET, words)

    @pytest.mark.parametrize("first_line", [0, -2, -4], ids=["top", "half way", "centred"])
    def test_a_wrapped_cell_stays_in_its_row(self, first_line):
        parts = ["10 min break", "after this level,", "race off 25s"][: 2 if first_line == -2 else 3]

        def rows(page):
            for top, row in zip((20, 27, 38, 53, 60), [[*HEADINGS, "Notes"], *levels(1, 4)], strict=True):
                put(page, [row], top=top)
            for line, part in enumerate(parts):
                page.text(130, 38 + first_line + 4 * line, part)

        assert cells(as_pdf([], change=rows))[1:] == [SHEET[1], [*SHEET[2], " ".join(parts)], *levels(3, 4)]

    def test_a_title_close_above_the_headings_is_no_part_of_them(self):
        title = ["The Harbour Room Friday Deepstack"]
        assert cells(as_pdf(SHEET, change=lambda page: put(page, [title], top=25.5))) == [title, *SHEET]

    def test_a_footnotes_mark_is_no_digit(self):
        def marked(page):
            put(page, [SHEET[1]], top=36)
            with page.local_context(font_size_pt=7):
                page.text(100 + page.get_string_width("20") * 10 / 7, 34.7, "1")

        assert cells(as_pdf(SHEET[:1], change=marked)) == SHEET[:2]
        assert [read_number(text) for text in ("20¹", "$500²")] == [20, 500]
        assert [level.minutes for level in read_structure("Level Blinds Minutes\n1 25/50 20¹").levels] == [20]

    def test_blinds_with_their_dashes_in_line_are_one_cell(self):
        rows = [["1", "100", "-", "200", "-"], ["2", "1,000", "-", "2,000", "20"]]
        assert cells(as_pdf(rows)) == [["1", "100 - 200", "-"], ["2", "1,000 - 2,000", "20"]]

    @pytest.mark.parametrize("angle", [90, 180, 270])
    def test_a_sheet_that_lies_sideways_is_turned_and_a_watermark_left_out(self, angle):
        def sideways(page):
            with page.rotation(angle, 100, 100):
                put(page, SHEET)
            with page.rotation(45, 100, 100):
                page.text(40, 60, "DRAFT 2027")

        assert cells(as_pdf([], change=sideways)) == SHEET

    def test_a_table_runs_on_over_pages_though_one_lacks_a_column(self):
        later = [[number, "", big, minutes] for number, _small, big, minutes in levels(4, 6)]
        rows, warnings, pages = read(as_pdf([["Welcome to the series"]], SHEET, later, [["House rules"]]))
        assert (rows, warnings, pages.first, pages.last) == ([*SHEET, *later], [], 2, 3)

    def test_of_several_events_the_first_is_read_until_one_is_chosen(self):
        second = [HEADINGS, *levels(1, 3, times=2)]
        pages = [["Event 1"], *SHEET], [["Event 2"], *second], [["Day 2"], HEADINGS, *levels(4, 5, times=2)]
        data = as_pdf(*pages, title="Winter Series")
        rows, (warning,), pages = read(data)
        assert (rows[2:], pages.titles) == (SHEET, ("Event 1", "Event 2", "Day 2"))
        assert warning.startswith("Only page 1 was read: “Event 1”.")
        rows, warnings, pages = read(data, page=2)
        assert (rows[2:6], rows[-1][0], warnings, pages.last) == (second, "5", [], 3)
        assert cells(data, page=2, last_page=2)[2:] == second
        assert refusal(data, page=4) == ("no_such_page", "The last page or sheet of this file is 3.")

    def test_a_list_is_read_from_every_page_and_one_with_no_text_is_named(self):
        rows, warnings, _pages = read(as_pdf([["9", "Ada Moss"]], [], [["2", "Ben Ruiz"]]), rises=False)
        assert rows == [["9", "Ada Moss"], ["2", "Ben Ruiz"]]
        assert warnings == ["No text was found on these pages, which may be scans: 2."]

    def test_too_many_letters_are_refused(self, monkeypatch):
        monkeypatch.setattr(pdf, "MOST_LETTERS", 100)
        with pytest.raises(Unopened, match="letters"):
            pdf.pages(as_pdf(SHEET, SHEET))


def many_pages():
    document, out = pypdfium2.PdfDocument.new(), BytesIO()
    for _ in range(251):
        document.new_page(100, 100)
    document.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "code", "says"),
    [
        (
            lambda: as_pdf([["Scanned"]], change=lambda page: page.image(Image.new("L", (4, 4)), w=190)),
            "wrong_kind",
            "is a scan",
        ),
        (lambda: as_pdf(SHEET, change=lambda page: page.set_encryption("a", "b")), "wrong_kind", "a password"),
        (lambda: as_pdf(SHEET)[:300], "damaged", "This PDF is damaged"),
        (many_pages, "too_large", "more than 250 pages"),
        (lambda: as_xls(SHEET)[:700], "damaged", "not an XLS workbook, or it is damaged"),
        (lambda: as_ods(SHEET, times=900_000), "too_large", "2,000,000 cells"),
        (lambda: "<!DOCTYPE html><p>Blinds are 100/200", "wrong_kind", "has no table"),
        (lambda: '{"levels": []}', "wrong_kind", "JSON"),
    ],
    ids=["scan", "locked", "damaged pdf", "pages", "damaged xls", "repeats", "no table", "json"],
)
def test_a_file_that_cannot_be_read_is_refused_by_name(make, code, says):
    found, detail = refusal(make())
    assert (found, says in detail) == (code, True), detail


@pytest.mark.parametrize(("limit", "says"), [("_MOST_MEGABYTES", "MB of memory"), ("_MOST_SECONDS", "seconds")])
def test_opening_is_cut_off_at_its_limits(monkeypatch, limit, says):
    monkeypatch.setattr(isolated, limit, 0)
    code, detail = refusal(as_pdf(SHEET))
    assert (code, f"more than 0 {says}" in detail) == ("too_large", True)


def test_only_two_files_are_opened_at_once(monkeypatch):
    monkeypatch.setattr(isolated, "_MOST_SECONDS", 0)
    with isolated._turns, isolated._turns:
        assert refusal(as_pdf(SHEET))[0] == "busy"


@pytest.mark.usefixtures("here")
def test_old_workbooks_keep_a_cards_zeros_and_a_shares_per_cent():
    expected = [["00417", "33.333%", "1500"]]
    assert cells(as_xls([[417, 0.33333, 1500]], formats=["00000", "0%"], hidden=HEADINGS)) == expected
    card, share = {"valuetype": "float", "value": 417}, {"valuetype": "percentage", "value": 0.33333}
    assert cells(as_ods([[("00417", card), ("33%", share), ("2K", {"valuetype": "float", "value": 1500})]])) == expected
    assert (
        cells(as_ods([["1", ("", {"numbercolumnsrepeated": 2}), ("9", {"numbercolumnsrepeated": 2})]], times=2))
        == [["1", "", "", "9", "9"]] * 2
    )


def test_a_workbooks_sheet_can_be_chosen():
    data = as_workbook(SHEET, lambda book: book.create_sheet("Turbo").append(["1", "25", "50", "10"]))
    rows, warnings, pages = read(data, page=2)
    assert (rows, warnings, pages.titles) == ([["1", "25", "50", "10"]], [], ("Sheet", "Turbo"))


@pytest.mark.usefixtures("here")
def test_a_web_table_keeps_its_columns_under_cells_that_span():
    page = """<html><script>let a = "<table>"</script><table><tr><td>Menu<td><h2>Friday</h2><table>
        <tr><th rowspan=2>Level<th colspan=2>Blinds<th rowspan=2>Minutes<tr><th>Small<th>Big<br>blind
        <tr><td>1<td><b>1</b>00<td>200<td rowspan=2>20<tr><td>2<td>200<td>400
        <tr><td colspan=4>Break &amp; colour-up</table></table>"""
    assert cells(page) == [
        ["Friday"],
        ["Level", "Blinds", "", "Minutes"],
        ["", "Small", "Big blind"],
        ["1", "100", "200", "20"],
        ["2", "200", "400", "20"],
        ["Break & colour-up"],
    ]


@pytest.mark.usefixtures("here")
def test_markdown_loses_its_marks_and_no_cell():
    text = "# Friday\n\n| Level | Minutes |\n|:--|--:|\n| **1** | [20](a) |\n| a \\| b | `5` |\n\n1. Play\n"
    assert cells(text) == [["Friday"], ["Level", "Minutes"], ["1", "20"], ["a | b", "5"], ["1. Play"]]
    assert cells("Level | Minutes\n--- | ---\n1 | 20 | 100/200\n")[-1] == ["1", "20", "100/200"]


def test_text_that_is_laid_out_with_spaces_is_parted_by_position():
    text = "Level  Minutes  Big Blind\n1               1,000      Sit, and\n2      20       2,000      wait, too\n"
    assert cells(text)[1:] == [["1", "", "1,000", "Sit, and"], ["2", "20", "2,000", "wait, too"]]
    assert cells("Place  2-9  10-\n            19\n1      70%  50%\n")[0] == ["Place", "2-9", "10-19"]
    assert cells("1 100/200  20\n2 200/400  20\n") == [["1 100/200  20"], ["2 200/400  20"]]
    assert cells("1 100/200  20\n", separator="space") == [["1", "100/200", "20"]]


def test_a_number_may_be_saved_with_an_exponent():
    found = [read_number(text) for text in ("5.00050E+03", "1,5E+03", "2E+02", "6.5e-01", "4.1E+15")]
    assert list(map(str, found)) == ["5000.5", "1500", "200", "0.65", "None"]
