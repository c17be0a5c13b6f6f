"""Reads a table that pays by the size of the field, in percentages or in cash."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext as _

from tournament.imports.payouts.bands import Band, Currency, bands_in, cash, opened, paid, unclear
from tournament.imports.payouts.phrases import ANY_FIELD, both_amounts, read_field, read_figure, read_places
from tournament.imports.sheet.columns import Meanings
from tournament.imports.sheet.figures import plain
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Doubts, Unreadable, excerpt
from tournament.imports.sheet.rows import Row

_WHOLE = 1_000_000
_MOST_SHARES = 1_000_000

ByField = list[tuple[int, list[int]]]  # up to so many entries: the amounts by place


@dataclass(frozen=True, slots=True)
class _Field:
    """The shares for one field size of a house table, such as "81-100" entries."""

    name: str
    row: int
    bands: list[Band]


def by_field(header: Row, body: list[Row], meanings: Meanings, currency: Currency, doubts: Doubts) -> ByField:
    """Returns minor units if any column means a prize, and otherwise millionths of the pool."""
    in_cash = "prize" in meanings
    columns = [index for index, meaning in enumerate(meanings) if meaning == ("prize" if in_cash else "share")]
    read = _fields_down if "entries" in meanings else _fields_across
    table: ByField = []
    count = 0
    for most, field in _by_size(read(header, body, meanings, columns, doubts), doubts):
        amounts = cash(field.bands, currency, doubts) if in_cash else _shares(field, doubts)
        if not amounts:
            raise unclear(field.row, _("There are no prizes for “%(text)s”.") % {"text": excerpt(field.name)})
        if len(amounts) > most:
            doubts.at(field.row, _("“%(text)s” pays more places than it has entries.") % {"text": excerpt(field.name)})
        if (count := count + len(amounts)) > _MOST_SHARES:
            raise over_the_limit(_("This table pays more than %(most)s places over all its columns."), _MOST_SHARES)
        table.append((most, amounts))
    if not table:
        raise Unreadable("empty", _("This file lists no prizes."))
    return table


def _fields_across(
    header: Row, body: list[Row], meanings: Meanings, columns: list[int], doubts: Doubts
) -> list[_Field]:
    """Reads a table that has a column for each field size. A wide one may go on below, under further sizes."""
    headings = [header.cell(index) for index in columns]
    if len(headings) > 1 and read_places(headings[0]) and not read_field(headings[0]):
        cause = _("“%(text)s” is a place. If each row is for a size of field, choose “Entries” above the sizes.")
        raise unclear(header.number, cause % {"text": headings[0]})
    parts: list[tuple[Row, list[Row]]] = [(header, [])]
    for row in body:
        sizes = [cell for index in columns if (cell := row.cell(index))]
        placed = "place" not in meanings or read_places(row.cell(meanings.index("place")))
        if (
            header.cells
            and not placed
            and sizes
            and all(read_field(size) and read_figure(size) is None for size in sizes)
        ):
            parts.append((row, []))
            doubts.took(row.number)
        else:
            parts[-1][1].append(row)
    return [
        _Field(top.cell(index), top.number or rows[0].number, bands_in(rows, meanings, index, doubts))
        for top, rows in parts
        for index in columns
        if top is header or top.cell(index) or any(row.cell(index) for row in rows)
    ]


def _fields_down(header: Row, body: list[Row], meanings: Meanings, columns: list[int], doubts: Doubts) -> list[_Field]:
    """Reads a table that has a row for each field size."""
    spans = {index: read_places(header.cell(index)) or (place, place) for place, index in enumerate(columns, 1)}
    fields = []
    for row in body:
        name = row.cell(meanings.index("entries"))
        if len(row.cells) > 1:
            fields.append(_Field(name, row.number, [Band(*spans[i], row.number, row.cell(i)) for i in columns]))
        else:
            doubts.at(row.number, _("“%(text)s” has no shares, and was left out.") % {"text": excerpt(row.text)})
    return fields


def _by_size(fields: list[_Field], doubts: Doubts) -> list[tuple[int, _Field]]:
    """Returns the fields from the smallest, each with the most entries that it is for."""
    sized = []
    for field in fields:
        size = read_field(field.name) or ((None, ANY_FIELD) if len(fields) == 1 else None)
        if not size and not field.name:
            raise unclear(field.row, _("Some shares do not say how many entries they are for."))
        if not size:
            raise unclear(field.row, _("“%(text)s” is not a number of entries.") % {"text": excerpt(field.name)})
        sized.append((*size, field))
    starts = sorted(least for least, most, _field in sized if least and most == ANY_FIELD)
    ends = {start: following - 1 for start, following in pairwise(starts) if following > start}  # "10+" before "20+"
    sized = [(least, ends.get(least or 0, most) if most == ANY_FIELD else most, field) for least, most, field in sized]
    sized.sort(key=lambda found: found[1])
    for (_least, below, _field), (least, most, field) in pairwise(sized):
        if most == below:
            raise unclear(field.row, _("“%(text)s” is listed twice.") % {"text": excerpt(field.name)})
        if least is not None and least != below + 1:
            doubts.at(
                field.row,
                _("“%(text)s” was read as starting at %(least)d entries.") % {"text": field.name, "least": below + 1},
            )
    return [(most, field) for _least, most, field in sized]


def _shares(field: _Field, doubts: Doubts) -> list[int]:
    """Returns each place's share for one field size, in millionths."""
    figures = []
    for band in paid(field.bands):
        text = plain(next((part for part in both_amounts(band.text) or () if "%" in part), band.text))
        figure = read_figure(text.removesuffix("%"), small=True)
        if figure is None or figure > 100 or re.search(r"[^\d.,% ]", re.sub(r"each$|e[+-]\d+$", "", text)):
            raise unclear(band.row, _("“%(text)s” is not a percentage.") % {"text": excerpt(band.text)})
        figures.append((band, figure))
    if not figures:
        cause = _("There are no shares for “%(text)s”.") if field.name else _("A column of shares is empty.")
        raise unclear(field.row, cause % {"text": excerpt(field.name)})
    # A spreadsheet that has lost its formats holds 0.26 for 26%.
    fractions = all("%" not in band.text for band, _share in figures) and sum(share for _band, share in figures) < 2
    shares = opened(
        [(band, round(share * (_WHOLE if fractions else _WHOLE // 100))) for band, share in figures], doubts
    )
    details = {"text": excerpt(field.name), "sum": f"{Decimal(sum(shares)).scaleb(-4).normalize():f}"}
    if sum(shares) != _WHOLE:
        named = _("The shares for “%(text)s” add up to %(sum)s%%, not 100%%.")
        doubts.at(field.row, (named if field.name else _("The shares add up to %(sum)s%%, not 100%%.")) % details)
        if not fractions and all("%" not in band.text for band, _share in figures):
            doubts.add(_("The figures were read as percentages. If they are money, choose “Prize for each place”."))
    return shares
