"""What a reader tells the floor: how it took each column, what it doubts, and why it refuses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

_MOST_WARNINGS = 100


@dataclass(frozen=True, slots=True)
class Column:
    heading: str  # empty where the file has none
    sample: str
    meaning: str | None


class Unreadable(Exception):
    """A refusal: `code` is for programs, and `detail` is a sentence for the floor.

    `columns` is filled once the reader has got that far, so that a preview can offer other meanings.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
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
        self._general.append(sentence)

    def at(self, row: int, sentence: str) -> None:
        if len(self._by_row) < _MOST_WARNINGS:
            self._by_row.append((row, at_row(row, sentence)))
        else:
            self._unlisted += 1

    def sentences(self) -> list[str]:
        found = self._general + [sentence for _row, sentence in sorted(self._by_row, key=lambda pair: pair[0])]
        if self._unlisted:
            found.append(_("More warnings are not listed: %(count)d.") % {"count": self._unlisted})
        return list(dict.fromkeys(found))


@contextmanager
def showing(columns: list[Column]) -> Iterator[None]:
    """Adds the columns to any refusal raised inside."""
    try:
        yield
    except Unreadable as refusal:
        refusal.columns = columns
        raise


def at_row(row: int, sentence: str) -> str:
    return _("Row %(row)d: %(cause)s") % {"row": row, "cause": sentence}


def excerpt(text: str) -> str:
    """A cell, short enough to quote in a sentence."""
    return text if len(text) <= 60 else text[:59] + "…"
