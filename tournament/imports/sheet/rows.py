"""A file's rows as clean text, within the limits on their number."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from tournament.imports.documents.page import MOST_CELLS
from tournament.imports.sheet.limits import USUAL, over_the_limit
from tournament.imports.sheet.report import Unreadable

HEADER_WITHIN = 40  # rows from the top
LONGEST_CELL = 1_000
_MOST_COLUMNS = 200
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]")

IsHeading = Callable[[str], object]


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


def empty() -> Unreadable:
    return Unreadable("empty", _("This file is empty."))


def too_many_rows(most: int) -> Unreadable:
    return over_the_limit(_("This file has more than %(most)s rows. Save just the ones you need."), most)


def _check_the_size(number: int, columns: int, cells: int) -> None:
    if columns > _MOST_COLUMNS:
        sentence = _("It has more than %(most)s columns. Save just the ones you need.")
        raise over_the_limit(sentence, _MOST_COLUMNS, row=number)
    if cells > MOST_CELLS:
        raise over_the_limit(_("This file has more than %(most)s cells. Save just the ones you need."), MOST_CELLS)


def most_headings(rows: Iterable[Sequence[str]], is_heading: IsHeading) -> int:
    """Returns the most known headings in any one of the first rows."""
    counts = (
        sum(bool(is_heading(clean(cell))) for cell in cells[:_MOST_COLUMNS]) for cells in islice(rows, HEADER_WITHIN)
    )
    return max(counts, default=0)


def rows_of(records: Iterable[tuple[int, list[str]]], most: int = USUAL.rows) -> list[Row]:
    """Returns the records as cleaned rows, without the empty ones. Refuses a file with too many rows or cells."""
    rows: list[Row] = []
    count = 0
    for number, raw in records:
        while raw and not raw[-1]:
            raw.pop()
        count += len(raw)
        _check_the_size(number, len(raw), count)
        if len(rows) > most:
            raise too_many_rows(most)
        cells = [clean(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return rows


def clean(cell: str) -> str:
    """Returns a cell's text without invisible characters, cut short if it is very long."""
    if len(cell) > LONGEST_CELL:
        cell = cell[:LONGEST_CELL] + "…"
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", cell)))
    return cell.strip()
