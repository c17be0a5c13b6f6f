"""Chooses what to read in a file that has several pages, sheets or tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from django.utils.translation import gettext as _

from tournament.imports.documents.page import Page
from tournament.imports.sheet.figures import read_number
from tournament.imports.sheet.limits import USUAL
from tournament.imports.sheet.report import Doubts, Pages, Unreadable, excerpt
from tournament.imports.sheet.rows import IsHeading, Row, clean, empty, most_headings, rows_of
from tournament.wording.lists import listed

_FIRST_FIGURE = re.compile(r"(?:[^\W\d]+\.? ?)?(\d[\d,.]*)")
_A_FIGURE = re.compile(r"(?:\w{0,6} )?\W{0,2}\d.{0,24}")


@dataclass(frozen=True, slots=True)
class Choice:
    """The pages that a person asked for, counted from 1. With no last one, it reads to the end of that table."""

    first: int | None = None
    last: int | None = None


@dataclass(frozen=True, slots=True)
class _Looked:
    """A page, with what tells a table from prose, and a new table from the rest of one."""

    page: Page
    rows: list[Row]
    headings: int
    figures: list[Row]  # the rows that have some in several cells

    @classmethod
    def at(cls, page: Page, is_heading: IsHeading, most_rows: int = USUAL.rows) -> "_Looked":
        rows = rows_of(((number, list(cells)) for number, cells in page.rows), most_rows)
        figures = [row for row in rows if sum(bool(_A_FIGURE.fullmatch(cell)) for cell in row.cells) > 1]
        # Headings count only up to two, so that the first of several similar pages is the one read.
        return cls(page, rows, min(2, most_headings((row.cells for row in rows), is_heading)), figures)

    def goes_on_from(self, before: "_Looked") -> bool:
        """Whether its first level or place is no lower than the last one before."""
        if not (self.figures and before.figures):
            return False
        first, last = _first_figure(self.figures[0]), _first_figure(before.figures[-1])
        return first > last or first == last > _first_figure(before.figures[0])


def _first_figure(row: Row) -> float:
    figure = next(filter(None, map(_FIRST_FIGURE.match, row.cells)), None)
    return float((figure and read_number(figure[1].rstrip(",."))) or 0)


def one_sheet(
    sheets: Sequence[Page], choice: Choice, is_heading: IsHeading, doubts: Doubts, most_rows: int
) -> tuple[list[Row], Pages]:
    """Returns the chosen sheet of a workbook, or else the first with known headings."""
    looked = [one for sheet in sheets if (one := _Looked.at(sheet, is_heading, most_rows)).rows]
    if not looked:
        raise empty()
    at = _index(choice.first, looked) if choice.first else max(range(len(looked)), key=lambda i: looked[i].headings)
    if len(looked) > 1 and not choice.first:
        name = excerpt(clean(looked[at].page.title))
        doubts.add(_("The workbook has several sheets. Only “%(name)s” was read.") % {"name": name})
    return looked[at].rows, Pages(_titles(looked), at + 1, None)


def one_table(
    pages: Sequence[Page], choice: Choice, is_heading: IsHeading, doubts: Doubts, *, rises: bool
) -> tuple[list[Row], Pages]:
    """Returns the rows of the chosen pages, or else of the first table.

    If its rows are in an order that `rises`, a page that starts lower begins another table. Otherwise all are one.
    """
    looked = [_Looked.at(page, is_heading) for page in pages]
    first = _index(choice.first, looked) if choice.first else _first_table(looked) if rises else 0
    last = len(looked) - 1
    if choice.last:
        last = max(first, _index(choice.last, looked))
    elif rises:
        last = next((at for at in range(first, last) if not looked[at + 1].goes_on_from(looked[at])), last)
    if not choice.last:
        _tell_what_was_left(looked, range(first, last + 1), doubts, chosen=bool(choice.first))
    if beside := next((one.page.beside for one in looked[first : last + 1] if one.page.beside), None):
        doubts.add(_("The text beside the table was left out: “%(text)s”") % {"text": excerpt(clean(beside))})
    return _joined(looked[first : last + 1]), Pages(_titles(looked), first + 1, last + 1)


def _index(number: int, looked: Sequence[_Looked]) -> int:
    if number > len(looked):
        raise Unreadable("no_such_page", _("The last page or sheet of this file is %(last)d.") % {"last": len(looked)})
    return number - 1


def _titles(looked: Sequence[_Looked]) -> tuple[str, ...]:
    return tuple(excerpt(clean(one.page.title)) for one in looked)


def _first_table(looked: Sequence[_Looked]) -> int:
    return max(range(len(looked)), key=lambda at: (min(2, len(looked[at].figures)), looked[at].headings))


def _tell_what_was_left(looked: Sequence[_Looked], read: range, doubts: Doubts, *, chosen: bool) -> None:
    if not chosen and any(one.figures for at, one in enumerate(looked) if at not in read):
        said = {"first": read[0] + 1, "last": read[-1] + 1, "title": _titles(looked)[read[0]]}
        named = {
            (True, False): _("Only page %(first)d was read."),
            (True, True): _("Only page %(first)d was read: “%(title)s”."),
            (False, False): _("Only pages %(first)d to %(last)d were read."),
            (False, True): _("Only pages %(first)d to %(last)d were read: “%(title)s”."),
        }[len(read) == 1, bool(said["title"])] % said
        others = _("Other pages have tables too: choose the page if you want one of those.")
        doubts.add(f"{named} {others}")
    if blank := [at + 1 for at, one in enumerate(looked) if not one.rows and read[0] <= at <= read[-1] + 1]:
        doubts.add(
            _("No text was found on these pages, which may be scans: %(pages)s.") % {"pages": listed(blank[:10])}
        )


def _joined(looked: Sequence[_Looked]) -> list[Row]:
    """Returns the pages' rows, numbered on from page to page, and in the columns of the page that has most."""
    widest = max((one.page.columns for one in looked), key=len)
    rows: list[Row] = []
    for one in looked:
        own = _without_the_letterhead(one.rows, looked[0].rows) if rows else one.rows
        shift = max(0, rows[-1].number + 1 - own[0].number) if rows and own else 0
        moves = _columns_in(widest, one.page.columns)
        rows += [replace(row, number=row.number + shift, cells=_moved(row.cells, moves)) for row in own]
    return rows_of((row.number, list(row.cells)) for row in rows)


def _without_the_letterhead(rows: list[Row], first_page: list[Row]) -> list[Row]:
    """Leaves out the lines at the top of a page that repeat those at the top of the first."""
    same = takewhile(lambda pair: pair[0].text == pair[1].text, zip(rows, first_page, strict=False))
    return rows[len(list(same)) :]


def _columns_in(widest: Sequence[tuple[float, float]], own: Sequence[tuple[float, float]]) -> list[int] | None:
    """Returns where each of a page's columns belongs, if it lacks some because they are empty there."""
    if len(own) == len(widest):
        return None

    def place(left: float, right: float) -> int:
        return max(range(len(widest)), key=lambda at: min(right, widest[at][1]) - max(left, widest[at][0]))

    return [place(*column) for column in own]


def _moved(cells: tuple[str, ...], moves: list[int] | None) -> tuple[str, ...]:
    if moves is None:
        return cells
    placed = [""] * (max(moves) + 1)
    for at, cell in zip(moves, cells, strict=False):
        placed[at] = f"{placed[at]} {cell}".strip()
    return tuple(placed)
