"""Reads a payout table: prizes by place, or percentages or prizes by field size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.imports.payouts.bands import Currency, bands_in, cash, is_total, note_currency, unclear
from tournament.imports.payouts.by_field import ByField, by_field
from tournament.imports.payouts.layout import MEANINGS, guess, heading_meaning, split
from tournament.imports.payouts.phrases import ANY_FIELD, read_field, read_figure, read_places
from tournament.imports.sheet.columns import Meanings, chosen, describe, note_scales, width
from tournament.imports.sheet.figures import is_blank
from tournament.imports.sheet.grid import Options, read_grid
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Column, Doubts, SeenRow, TextFormat, Unreadable, naming, showing
from tournament.imports.sheet.rows import Row

__all__ = ["ANY_FIELD", "MEANINGS", "Payouts", "read_payouts"]

_MOST_ROWS = 25_000
_MOST_CELLS = 200_000


@dataclass(frozen=True, slots=True)
class Payouts:
    """A payout table as read from a file. One of the first three fields is filled, and the others are empty."""

    prizes: list[int]  # in minor units, from first place down
    house_table: ByField  # in millionths
    prizes_by_field: ByField  # in minor units
    columns: list[Column]
    warnings: list[str]
    text_format: TextFormat
    grid: list[SeenRow]


def read_payouts(
    data: bytes | str,
    *,
    digits: int,
    currency: str = "USD",
    columns: Sequence[str | None] | None = None,
    options: Options | None = None,
) -> Payouts:
    """Reads a payout table.

    `digits` is the number of decimals in the `currency`, which chooses where a prize is given in two. `columns` gives
    each column's meaning by position, in place of what the headings say.
    """
    doubts = Doubts()
    grid = read_grid(data, options, doubts, heading_meaning, rises=True)
    with naming(grid.text_format), doubts.watching(grid.rows):
        _check_the_size(grid.rows)
        header, body = split(grid.rows, options.header if options else None, doubts)
        doubts.saw(body, header)
        meanings = guess(header, body, doubts) if columns is None else chosen(columns, width(header, body), MEANINGS)
        described = describe(header, body, meanings)
        note_scales(header, meanings, doubts)
        with showing(described):
            found = _amounts(header, body, meanings, Currency(currency, digits), doubts)
    return Payouts(*found, described, doubts.sentences(), grid.text_format, doubts.grid())


def _check_the_size(rows: list[Row]) -> None:
    if len(rows) > _MOST_ROWS:
        raise over_the_limit(_("A payout table takes up to %(most)s rows. Keep just the prizes."), _MOST_ROWS)
    if sum(len(row.cells) + len(row.text) // 20 for row in rows) > _MOST_CELLS:
        raise over_the_limit(_("A payout table takes up to %(most)s short cells. Keep just the prizes."), _MOST_CELLS)


def _amounts(
    header: Row | None, body: list[Row], meanings: Meanings, currency: Currency, doubts: Doubts
) -> tuple[list[int], ByField, ByField]:
    if not {"prize", "share"} & set(meanings):
        raise Unreadable("columns_needed", _("No prizes were found. Head a column “Prize”, or choose it."))
    top = header or Row(0, ())
    if "prize" not in meanings:
        return [], by_field(top, body, meanings, currency, doubts), []
    headings = [top.cell(index) for index, meaning in enumerate(meanings) if meaning == "prize"]
    for heading in headings:
        note_currency(heading, currency.code, doubts)
    sizes = [read_field(heading) for heading in headings]
    if ("entries" in meanings and "place" not in meanings) or (len(sizes) > 1 and any(sizes)):
        doubts.add(_("These are fixed prizes for each size of field, so they will not follow the entries."))
        return [], [], by_field(top, body, meanings, currency, doubts)
    return _prizes(header, _first_table(body, meanings, doubts), meanings, currency, doubts), [], []


def _first_table(body: list[Row], meanings: Meanings, doubts: Doubts) -> list[Row]:
    """Returns the rows above a second ladder, such as another event's, whose places start again from the first."""
    if "place" not in meanings:
        return body
    placed = [(at, span[0]) for at, row in enumerate(body) if (span := read_places(row.cell(meanings.index("place"))))]
    for (_at, before), (at, place), (_next, after) in zip(placed, placed[1:], placed[2:], strict=False):
        if placed[0][1] == place == 1 < before and after == 2:
            cause = _("The places start again here, so this row and those below it were left out as another table.")
            doubts.at(body[at].number, cause)
            return body[:at]
    return body


def _prizes(header: Row | None, body: list[Row], meanings: Meanings, currency: Currency, doubts: Doubts) -> list[int]:
    digits = currency.digits
    columns = [index for index, meaning in enumerate(meanings) if meaning == "prize"]
    if len(columns) > max(1, meanings.count("place")):
        raise Unreadable("bad_columns", _("Two columns have the same meaning. Leave one of them out."))
    for row in body:
        if header and any(
            row.cell(index) and not meanings[index] for index in range(len(header.cells), len(row.cells))
        ):
            raise unclear(row.number, _("There are more cells than headings. Put amounts with commas in quotes."))
    bands = [band for column in columns for band in bands_in(body, meanings, column, doubts)]
    prizes = cash(bands, currency, doubts)
    if not prizes:
        raise Unreadable("empty", _("This file lists no prizes."))
    if sum(prizes) in (10**digits, 100 * 10**digits) and all(re.fullmatch(r"[\d.,]*", band.text) for band in bands):
        doubts.add(_("The figures were read as money, but add up like percentages. If they are, choose “Percentage”."))
    if unpaid := [band for band in bands if band.first > len(prizes) and is_blank(band.text)]:
        doubts.at(
            unpaid[0].row,
            ngettext(
                "There is no prize here, so %(count)d place is paid.",
                "There is no prize here, so %(count)d places are paid.",
                len(prizes),
            )
            % {"count": len(prizes)},
        )
    for row in filter(is_total, body):
        total = read_figure(row.cell(columns[-1]))
        if total is not None and total.scaleb(digits) != sum(prizes):
            doubts.at(
                row.number,
                _("The total is %(total)s, but the prizes add up to %(sum)s.")
                % {"total": row.cell(columns[-1]), "sum": f"{Decimal(sum(prizes)).scaleb(-digits):,f}"},
            )
    return prizes
