"""Finds a file's header row, and keeps track of what each column means."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournament.imports.sheet.report import Column, Doubts, Unreadable, at_row, excerpt
from tournament.imports.sheet.rows import HEADER_WITHIN, Row

Meanings = list[str | None]
_SCALED = re.compile(r"[(\[] ?(?:in |x ?)?[$€£]?(?:k|1?[,.']?000'?s?) ?[)\]]|\b(?:thousands|millions)\b", re.IGNORECASE)


class Vocabulary:
    """The headings that a reader knows.

    `synonyms` maps each meaning to its headings, with commas between them and the most reliable first.
    """

    def __init__(self, synonyms: Mapping[str, str]) -> None:
        self._known = {
            _key(heading): (meaning, rank)
            for meaning, headings in synonyms.items()
            for rank, heading in enumerate(headings.split(","))
        }

    def meaning(self, heading: str, *, exactly: bool = False) -> str | None:
        """Returns what a heading means, if it is known. A remark in brackets is ignored unless `exactly` is set."""
        found = self._known.get(_key(heading)) if exactly else self._look_up(heading)
        return found[0] if found else None

    def rank(self, heading: str) -> int:
        """Returns a heading's position among its synonyms. A lower number is more reliable."""
        found = self._look_up(heading)
        return found[1] if found else 0

    def _look_up(self, heading: str) -> tuple[str, int] | None:
        if len(heading) > 60:
            return None
        return self._known.get(_key(heading)) or self._known.get(_key(re.sub(r"[(\[（].*[)\]）]", "", heading)))


def _key(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading).casefold()
    return "".join(letter for letter in letters if letter.isalnum() or letter in "#%")


def find_header(rows: Sequence[Row], meaning: Callable[[str], str | None]) -> int | None:
    """Returns the index of the first row with the most different known headings, or None if no row has one."""
    counts = [len({meaning(cell) for cell in row.cells} - {None}) for row in rows[:HEADER_WITHIN]]
    return counts.index(max(counts)) if any(counts) else None


def marked_header(rows: Sequence[Row], number: int) -> int | None:
    """Returns the index of the row that a person marked as the header, or None if they said with 0 that none is."""
    at = next((index for index, row in enumerate(rows) if row.number == number), None)
    if number and at is None:
        raise Unreadable("bad_header", _("Row %(row)d cannot be the headings. Choose another.") % {"row": number})
    return at


def join_headings(upper: Row, lower: Row, meaning: Callable[[str], str | None]) -> Row:
    """Returns one header made from two rows, such as "Blinds" above "Small" and "Big"."""
    cells = []
    for index in range(max(len(upper.cells), len(lower.cells))):
        top = upper.cell(index)
        bottom = lower.cell(index)
        both = f"{top} {bottom}".strip()
        cells.append(next((text for text in (both, bottom, top) if meaning(text)), both))
    return Row(lower.number, tuple(cells))


def without_reprints(header: Row, body: Sequence[Row], meaning: Callable[[str], str | None]) -> list[Row]:
    """Returns the rows without the header that each printed page repeats. Refuses one in a different order."""
    order = [meaning(cell) for cell in header.cells]
    known = set(order) - {None}
    headings = {cell.casefold() for cell in header.cells if cell}
    kept = []
    for row in body:
        if not any(cell.casefold() in headings for cell in row.cells):
            kept.append(row)
            continue
        found = [meaning(cell) for cell in row.cells]
        if found == order:
            continue
        if len(known.intersection(found)) > 1 and any(new and new != old for new, old in zip_longest(found, order)):
            cause = _("The columns change here. Put them in one order, under one row of headings.")
            raise Unreadable("unclear", at_row(row.number, cause))
        kept.append(row)
    return kept


def note_scales(header: Row | None, meanings: Meanings, doubts: Doubts) -> None:
    """Warns of a heading such as "Chips (000s)", because its figures are not multiplied."""
    for index, meaning in enumerate(meanings):
        if header and meaning and _SCALED.search(header.cell(index)):
            doubts.at(
                header.number,
                _("The figures under “%(heading)s” were read as written, not multiplied. Write them in full.")
                % {"heading": excerpt(header.cell(index))},
            )


def width(header: Row | None, body: Sequence[Row]) -> int:
    return max([len(header.cells) if header else 0, *(len(row.cells) for row in body)])


def chosen(columns: Sequence[str | None], count: int, allowed: Collection[str]) -> Meanings:
    """Returns the meanings that a person chose, padded to `count` columns. Refuses any that do not fit the file."""
    meanings = [meaning or None for meaning in columns]
    if any(meanings[count:]) or any(meaning and meaning not in allowed for meaning in meanings):
        raise Unreadable("bad_columns", _("These columns do not fit the file. Choose them again."))
    return (meanings + [None] * count)[:count]


def keep_first(rivals: Sequence[int], header: Row, meanings: Meanings, doubts: Doubts) -> None:
    """Keeps the meaning of the first column in `rivals`, and clears that of the others with a warning."""
    for index in rivals[1:]:
        meanings[index] = None
        left = excerpt(header.cell(index))
        kept = excerpt(header.cell(rivals[0]))
        doubts.at(
            header.number,
            _("Column %(other)d, “%(left)s”, was left out in favour of column %(number)d, “%(kept)s”.")
            % {"other": index + 1, "left": left, "number": rivals[0] + 1, "kept": kept},
        )


def refuse_repeats(meanings: Meanings) -> None:
    used = [meaning for meaning in meanings if meaning]
    if len(used) != len(set(used)):
        raise Unreadable("bad_columns", _("Two columns have the same meaning. Leave one of them out."))


def describe(header: Row | None, body: Sequence[Row], meanings: Meanings) -> list[Column]:
    """Returns each column's heading, first value and meaning, for the preview."""
    return [
        Column(
            excerpt(header.cell(index)) if header else "",
            excerpt(next((row.cell(index) for row in body if row.cell(index)), "")),
            meaning,
        )
        for index, meaning in enumerate(meanings)
    ]
