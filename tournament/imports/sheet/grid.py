"""Reads a CSV, TSV or XLSX file, or pasted text, as rows of text."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from tournament.imports.sheet.encodings import Encoding, decode
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Doubts, TextFormat, Unreadable, at_row, excerpt, naming
from tournament.imports.sheet.separators import MARKS, Separator, find_separator
from tournament.imports.sheet.workbook import read_sheets

MOST_BYTES = 10 * 2**20
HEADER_WITHIN = 40  # rows from the top
_MOST_ROWS = 100_000
_MOST_COLUMNS = 200
_MOST_CELLS = 2_000_000
_LONGEST_CELL = 1_000
_LONGEST_LINE = 100_000
_SAMPLE_LINES = 200  # from which the separator is found
_NO_MARK = "\x1f"  # no text holds this control character, so splitting at it leaves each line whole
_DECLARATIONS = {f"sep={mark}": name for name, mark in MARKS.items()}  # a first line that Excel understands
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*", b"RIFF")
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|head|meta|svg)|\{\\rtf|(\[\s*)?\{\s*\")", re.IGNORECASE)
_RULE = re.compile(r"```\w*|[-=_+|:,; \t]*[-=_]{3}[-=_+|:,; \t]*+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_GARBLED = re.compile(r"[\ufffd\x80-\x9f]|Ã[\xa0-\xbf]|â€")  # what the wrong encoding leaves, as in "RenÃ©e"
_GUARDED = re.compile(r"""="([^"]*)"|'('*[=+\-@].*)""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a file that is not empty."""

    number: int  # as a spreadsheet or an editor shows it
    cells: tuple[str, ...]  # without the empty ones at the end

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)


@dataclass(frozen=True, slots=True)
class Options:
    """How to read a text file. An encoding or a separator that is left out is guessed."""

    encoding: Encoding | None = None
    separator: Separator | None = None
    locale: str = "en-US"  # the venue's, which suggests the encoding of a file that is not Unicode


@dataclass(frozen=True, slots=True)
class Grid:
    """A file's rows, with the encoding and separator that gave them."""

    rows: list[Row]  # at least one
    text_format: TextFormat


def read_grid(data: bytes | str, options: Options | None, doubts: Doubts, is_heading: Callable[[str], object]) -> Grid:
    """Returns the rows that are not empty. `is_heading` helps to recognise a table, and to choose a sheet."""
    options = options or Options()
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > MOST_BYTES:
        raise Unreadable("too_large", _("This file is over 10 MB. Save just the rows you need as CSV."))
    if isinstance(data, str):
        return _from_text(data, None, options.separator, doubts, is_heading)
    _refuse_other_kinds(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return Grid(_from_workbook(data, doubts, is_heading), TextFormat())
    text, encoding = decode(data, options.locale, options.encoding)
    return _from_text(text, encoding, options.separator, doubts, is_heading)


def _empty() -> Unreadable:
    return Unreadable("empty", _("This file is empty."))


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
        raise _empty()
    # Headings count only up to two, so that the first of several similar sheets is the one read.
    name, rows = max(sheets, key=lambda sheet: min(2, _headings((row.cells for row in sheet[1]), is_heading)))
    if len(sheets) > 1:
        doubts.add(_("The workbook has several sheets. Only “%(name)s” was read.") % {"name": excerpt(_clean(name))})
    return rows


def _from_text(
    text: str, encoding: Encoding | None, chosen: Separator | None, doubts: Doubts, is_heading: Callable[[str], object]
) -> Grid:
    with naming(TextFormat(encoding, chosen)):
        lines = _lines(text)
    garbled = next((number for number, line in enumerate(lines, 1) if _GARBLED.search(line)), None)
    if garbled:
        doubts.at(garbled, _("Some letters look garbled, here and perhaps in other rows. Try another encoding."))
    sample = [line[:_LONGEST_CELL] for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]
    declared = _DECLARATIONS.get(lines[0].strip('" ').lower())
    if declared:
        lines[0] = ""
    separator = chosen or declared or find_separator(sample, is_heading)
    text_format = TextFormat(encoding, separator)
    with naming(text_format):
        records = _records(lines, MARKS.get(separator, _NO_MARK), doubts)
        rows = _rows((number, [_unguarded(cell) for cell in cells]) for number, cells in records)
        if not rows:
            raise _empty()
    return Grid(rows, text_format)


def _lines(text: str) -> list[str]:
    """Splits text into lines, and blanks those that only draw a rule. Refuses text that cannot be a table."""
    start = text[:65_536]
    if len(_BINARY.findall(start)) > max(2, len(start) // 50):
        cause = _("This is not a list or a sheet. Use a CSV or XLSX file, paste the text, or try another encoding.")
        raise Unreadable("wrong_kind", cause)
    text = text.replace("\ufeff", "")
    if _MARKUP.match(text):
        raise Unreadable("wrong_kind", _("This is a web page or a document. Copy the table, and paste the text."))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 11 * _MOST_ROWS:  # Excel can save a million rows of bare separators
        raise _too_many_rows()
    lines = text.split("\n")
    longest = max(lines, key=len)
    if len(longest) > _LONGEST_LINE:
        sentence = _("It is longer than %(most)s characters. Put each row on a line of its own.")
        raise over_the_limit(sentence, _LONGEST_LINE, row=lines.index(longest) + 1)
    return ["" if len(line) < _LONGEST_CELL and _RULE.fullmatch(line) else line for line in lines]


def _headings(rows: Iterable[Sequence[str]], is_heading: Callable[[str], object]) -> int:
    """Returns the most known headings in any one of the first rows."""
    counts = (
        sum(bool(is_heading(_clean(cell))) for cell in cells[:_MOST_COLUMNS]) for cells in islice(rows, HEADER_WITHIN)
    )
    return max(counts, default=0)


def _records(lines: list[str], separator: str, doubts: Doubts) -> Iterator[tuple[int, list[str]]]:
    """Yields each CSV record's cells, with the number of the line on which it starts."""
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
    """Returns the records as cleaned rows, without the empty ones. Refuses a file with too many rows or cells."""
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
    """Returns a cell's text without invisible characters, cut short if it is very long."""
    if len(cell) > _LONGEST_CELL:
        cell = cell[:_LONGEST_CELL] + "…"
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    return cell.strip()
