"""A CSV, TSV or XLSX file, or pasted text, as rows of text."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from tournament.imports.sheet.decoding import decode
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Doubts, Unreadable, at_row, excerpt
from tournament.imports.sheet.workbook import read_sheets

__all__ = ["HEADER_WITHIN", "MOST_BYTES", "Row", "Unreadable", "read_grid"]

MOST_BYTES = 10 * 2**20
HEADER_WITHIN = 40  # rows from the top
_MOST_ROWS = 100_000
_MOST_COLUMNS = 200
_MOST_CELLS = 2_000_000
_LONGEST_CELL = 1_000
_LONGEST_LINE = 100_000
_SEPARATORS = "\t;|,"  # the rarer a mark is inside a cell, the sooner it is believed
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*", b"RIFF")
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|head|meta|svg)|\{\\rtf|(\[\s*)?\{\s*\")", re.IGNORECASE)
_RULE = re.compile(r"```\w*|[-=_+|:,; \t]*[-=_]{3}[-=_+|:,; \t]*+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SPACED_FIGURES = re.compile(r"(?:[^\W\d]+ ?\d+[^\d,]+|\d+[:.)]?\s+\D?)\d")  # "Level 2: 200/400, ante 400"
_LAST_FIRST = re.compile(r"[^\d,;|\t]+(?:, [^\d,;|\t]+)?")  # "Lee, Ann": no spreadsheet puts a space after its commas
_GUARDED = re.compile(r"""="([^"]*)"|'('*[=+\-@].*)""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet or an editor shows it
    cells: tuple[str, ...]  # up to the last that holds something

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)


def read_grid(
    data: bytes | str, doubts: Doubts, is_heading: Callable[[str], object] = lambda _cell: False
) -> list[Row]:
    """The rows that hold something. `is_heading` helps to choose the separator, or a workbook's sheet."""
    if isinstance(data, str):
        data = data[: MOST_BYTES + 1].encode(errors="replace")
    if len(data) > MOST_BYTES:
        raise Unreadable("too_large", _("This file is over 10 MB. Save just the rows you need as CSV."))
    _refuse_other_kinds(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        rows = _from_workbook(data, doubts, is_heading)
    else:
        rows = _from_text(decode(data, doubts), doubts, is_heading)
    if not rows:
        raise Unreadable("empty", _("This file is empty."))
    return rows


def _refuse_other_kinds(data: bytes) -> None:
    if b"%PDF-" in data[:1024]:
        raise Unreadable("wrong_kind", _("This is a PDF. Open it, copy the table, and paste the text."))
    if data.startswith(_PICTURES) or data[4:12] in (b"ftypheic", b"ftypavif"):
        raise Unreadable("wrong_kind", _("This is a picture. Use a CSV or XLSX file, or paste the text."))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            "wrong_kind", _("This is an old Office file, or one with a password. Save it as XLSX or CSV, without one.")
        )


def _too_many_rows() -> Unreadable:
    return over_the_limit(_("This file has more than %(most)s rows. Save just the ones you need."), _MOST_ROWS)


def _check_the_size(number: int, columns: int, cells: int) -> None:
    if columns > _MOST_COLUMNS:
        sentence = _("It has more than %(most)s columns. Save just the ones you need.")
        raise over_the_limit(sentence, _MOST_COLUMNS, row=number)
    if cells > _MOST_CELLS:
        raise over_the_limit(_("This file has more than %(most)s cells. Save just the ones you need."), _MOST_CELLS)


def _from_workbook(data: bytes, doubts: Doubts, is_heading: Callable[[str], object]) -> list[Row]:
    sheets = [(name, rows) for name, lines in read_sheets(data, doubts) if (rows := _rows(lines))]
    if not sheets:
        return []
    # Two headings settle it, so that the first of several like sheets is the one read.
    name, rows = max(sheets, key=lambda sheet: min(2, _headings((row.cells for row in sheet[1]), is_heading)))
    if len(sheets) > 1:
        doubts.add(_("The workbook has several sheets. Only “%(name)s” was read.") % {"name": excerpt(_clean(name))})
    return rows


def _from_text(text: str, doubts: Doubts, is_heading: Callable[[str], object]) -> list[Row]:
    if _MARKUP.match(text):
        raise Unreadable("wrong_kind", _("This is a web page or a document. Copy the table, and paste the text."))
    if text.count("\n") > 11 * _MOST_ROWS:  # Excel can save a million rows of bare separators
        raise _too_many_rows()
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        sentence = _("It is longer than %(most)s characters. Put each row on a line of its own.")
        raise over_the_limit(sentence, _LONGEST_LINE, row=lines.index(longest) + 1)
    lines = ["" if len(line) < _LONGEST_CELL and _RULE.fullmatch(line) else line for line in lines]
    if declared := re.fullmatch(r'"?sep=([\t;|,])"? *', lines[0], re.IGNORECASE):
        lines[0], separator = "", declared[1]
    else:
        separator = _separator(list(islice(filter(str.strip, lines), 200)), is_heading)
    records = _records(lines, separator or "\t", doubts)
    return _rows((number, [_unguarded(cell) for cell in cells]) for number, cells in records)


def _separator(lines: list[str], is_heading: Callable[[str], object]) -> str | None:
    lines = [line[: 10 * _LONGEST_CELL] for line in lines]
    split = {
        mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]
        for mark in _SEPARATORS
    }
    headings = {mark: _headings(split[mark], is_heading) for mark in _SEPARATORS}
    best = max(headings, key=headings.__getitem__)
    if headings[best] > 1:
        return best
    if lines and is_heading(_clean(lines[0])) and all(len(rows[0]) == 1 for rows in split.values()):
        return next((mark for mark in "\t;|" if any(len(cells) > 1 for cells in split[mark])), None)
    if all(_LAST_FIRST.fullmatch(line) for line in lines):
        return None
    for mark in _SEPARATORS:
        widths = Counter(len(cells) for cells in split[mark])
        if (len(lines) - widths[1]) * 2 >= len(lines) and not (mark == "," and _commas_are_thousands(lines)):
            return mark
    return None


def _commas_are_thousands(lines: list[str]) -> bool:
    with_commas = [line.strip() for line in lines if "," in line]
    if [line.partition(",")[0] for line in with_commas[:2]] == ["1", "2"]:  # numbered rows, as in "1,100,200"
        return False
    spaced = [line for line in with_commas if "," not in _THOUSANDS.sub("", line) or _SPACED_FIGURES.match(line)]
    grouped = [line for line in spaced if re.search(r"\s|^[$€£]|^\d{1,3},\d{3}$|,000", line)]
    return len(grouped) * 2 > len(with_commas)


def _headings(rows: Iterable[Sequence[str]], is_heading: Callable[[str], object]) -> int:
    counts = (
        sum(bool(is_heading(_clean(cell))) for cell in cells[:_MOST_COLUMNS]) for cells in islice(rows, HEADER_WITHIN)
    )
    return max(counts, default=0)


def _records(lines: list[str], separator: str, doubts: Doubts) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    unclosed = _("A quotation mark is opened and never closed. Remove it.")
    try:
        for cells in reader:
            if reader.line_num > start:
                # A stray quotation mark swallows the rows after it without any error.
                joined = "\n".join(lines[start - 1 : reader.line_num])
                if joined.count('"') % 2:
                    raise Unreadable("damaged", at_row(start, unclosed))
                if any("\n" in cell and separator in cell for cell in cells) or reader.line_num > start + 2:
                    doubts.at(start, _("Quotation marks join several lines into one row. Check that none is lost."))
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable("damaged", at_row(start, unclosed)) from error


def _unguarded(cell: str) -> str:
    """Takes off what an export adds to keep Excel from treating text as a number or a formula."""
    match = _GUARDED.fullmatch(cell)
    return (match[1] or match[2] or "") if match else cell


def _rows(records: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows: list[Row] = []
    count = 0
    for number, raw in records:
        while raw and not raw[-1]:
            raw.pop()
        count += len(raw)
        _check_the_size(number, len(raw), count)
        if len(rows) > _MOST_ROWS:
            raise _too_many_rows()
        cells = [_clean(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return rows


def _clean(cell: str) -> str:
    if len(cell) > _LONGEST_CELL:
        cell = cell[:_LONGEST_CELL] + "…"
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    return cell.strip()
