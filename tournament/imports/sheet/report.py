"""What a reader reports besides its result: how it read the file, its warnings, and its refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournament.imports.sheet.encodings import Encoding
from tournament.imports.sheet.separators import Separator

_MOST_WARNINGS = 100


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


class Unreadable(Exception):
    """The refusal of a file. `code` is for programs, and `detail` is a sentence for staff.

    `text_format` and `columns` are filled as far as the reader got, so that the preview can offer to change them.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.text_format = TextFormat()
        self.columns: list[Column] = []

    def __str__(self) -> str:
        return self.detail


class Doubts:
    """Collects warnings, and keeps no more of them than a person would read."""

    def __init__(self) -> None:
        self._general: list[str] = []
        self._by_row: list[tuple[int, str]] = []
        self._unlisted = 0

    def add(self, sentence: str) -> None:
        """Adds a warning about the whole file."""
        self._general.append(sentence)

    def at(self, row: int, sentence: str) -> None:
        """Adds a warning about one row."""
        if len(self._by_row) < _MOST_WARNINGS:
            self._by_row.append((row, at_row(row, sentence)))
        else:
            self._unlisted += 1

    def sentences(self) -> list[str]:
        """Returns each warning once: those about the whole file first, then the others in row order."""
        found = self._general + [sentence for _row, sentence in sorted(self._by_row, key=lambda pair: pair[0])]
        if self._unlisted:
            found.append(_("More warnings are not listed: %(count)d.") % {"count": self._unlisted})
        return list(dict.fromkeys(found))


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
    return _("Row %(row)d: %(cause)s") % {"row": row, "cause": sentence}


def excerpt(text: str) -> str:
    """Shortens a cell's text so that a sentence can quote it."""
    return text if len(text) <= 60 else text[:59] + "…"
