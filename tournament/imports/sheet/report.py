"""What a reader reports besides its result: how it read the file, its warnings, and its refusals."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from django.utils.translation import gettext as _

from tournament.imports.sheet.encodings import Encoding
from tournament.imports.sheet.separators import Separator

_MOST_WARNINGS = 100

Fate = Literal["heading", "read", "left_out"]


@dataclass(frozen=True, slots=True)
class Pages:
    """A file's pages, sheets or tables, and which were read, counted from 1."""

    titles: tuple[str, ...]
    first: int
    last: int | None  # None in a workbook, whose sheets are read one at a time


@dataclass(frozen=True, slots=True)
class TextFormat:
    """The encoding, separator and pages that a file was read with. Each is None where none was needed."""

    encoding: Encoding | None = None
    separator: Separator | None = None
    pages: Pages | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Column:
    """One column of a file, as the preview shows it."""

    heading: str  # empty where the file has none
    sample: str
    meaning: str | None


@dataclass(frozen=True, slots=True)
class SeenRow:
    """One row as the reader finally saw it. Sent back as tab-separated text, such rows give the same result."""

    number: int
    cells: tuple[str, ...]
    fate: Fate | None  # None after a refusal, for any but the heading
    warnings: tuple[str, ...]


class _Row(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def cells(self) -> tuple[str, ...]: ...


class _AboutRow(str):
    """A sentence that starts by naming a row."""

    __slots__ = ("row",)
    row: int


class Unreadable(Exception):
    """The refusal of a file. `code` is for programs, and `detail` is a sentence for staff.

    `row` is the one at fault, where `detail` came from `at_row`. `text_format`, `columns` and `grid` are filled as far
    as the reader got, so that the preview can offer to change them.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = str(detail)
        self.row = detail.row if isinstance(detail, _AboutRow) else None
        self.grid: list[SeenRow] = []
        self.text_format = TextFormat()
        self.columns: list[Column] = []

    def __str__(self) -> str:
        return self.detail


class Doubts:
    """Collects warnings, and what became of each row."""

    def __init__(self) -> None:
        self._general: list[str] = []
        self._by_row: dict[int, list[str]] = {}
        self._cells: dict[int, tuple[str, ...]] = {}
        self._header: int | None = None
        self._taken: set[int] = set()

    def add(self, sentence: str) -> None:
        """Adds a warning about the whole file."""
        self._general.append(sentence)

    def at(self, row: int, sentence: str) -> None:
        """Adds a warning about one row."""
        if sentence not in self._by_row.setdefault(row, []):
            self._by_row[row].append(sentence)

    def saw(self, rows: Iterable[_Row], header: _Row | None = None) -> None:
        """Notes how rows were parted into cells, in place of any earlier rows with their numbers."""
        self._cells |= {row.number: row.cells for row in rows}
        if header:
            self._header = header.number
            self._cells[header.number] = header.cells

    def took(self, row: int) -> None:
        """Notes that a row added something to the result. All others are shown as left out."""
        self._taken.add(row)

    def sentences(self) -> list[str]:
        """Returns as many warnings as a person would read: those about the whole file, then the others in row order."""
        by_row = [(row, sentence) for row, sentences in sorted(self._by_row.items()) for sentence in sentences]
        found = [*dict.fromkeys(self._general), *(str(at_row(*pair)) for pair in by_row[:_MOST_WARNINGS])]
        if unlisted := len(by_row[_MOST_WARNINGS:]):
            found.append(_("More warnings are not listed: %(count)d.") % {"count": unlisted})
        return found

    def grid(self, *, refused: bool = False) -> list[SeenRow]:
        def fate(row: int) -> Fate | None:
            return (
                "heading" if row == self._header else None if refused else "read" if row in self._taken else "left_out"
            )

        return [
            SeenRow(row, cells, fate(row), tuple(self._by_row.get(row, ())))
            for row, cells in sorted(self._cells.items())
            if cells
        ]

    @contextmanager
    def watching(self, rows: Iterable[_Row]) -> Iterator[None]:
        """Starts from a file's rows, and adds them to any refusal raised inside, so that they can be mended."""
        self.saw(rows)
        try:
            yield
        except Unreadable as refusal:
            refusal.grid = self.grid(refused=True)
            raise


@contextmanager
def showing(columns: list[Column]) -> Iterator[None]:
    """Adds the columns to any refusal raised inside, so that the preview can offer other meanings."""
    try:
        yield
    except Unreadable as refusal:
        refusal.columns = columns
        raise


@contextmanager
def naming(text_format: TextFormat) -> Iterator[None]:
    """Adds the encoding and separator to any refusal raised inside, since a wrong guess may be its cause."""
    try:
        yield
    except Unreadable as refusal:
        refusal.text_format = text_format
        raise


def at_row(row: int, sentence: str) -> str:
    named = _AboutRow(_("Row %(row)d: %(cause)s") % {"row": row, "cause": sentence})
    named.row = row
    return named


def excerpt(text: str) -> str:
    """Shortens a cell's text so that a sentence can quote it."""
    return text if len(text) <= 60 else text[:59] + "…"
