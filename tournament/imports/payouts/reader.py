"""Reads a payout table: prizes by place, or a house table of percentages by field size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext as _

from tournament.imports.payouts.layout import (
    ANY_FIELD,
    MEANINGS,
    guess,
    heading_meaning,
    read_field,
    read_places,
    split,
)
from tournament.imports.sheet.columns import Meanings, chosen, describe, note_scales, width
from tournament.imports.sheet.figures import is_blank, plain, read_number
from tournament.imports.sheet.grid import Grid, Options, read_grid
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import (
    Column,
    Doubts,
    SeenRow,
    TextFormat,
    Unreadable,
    at_row,
    excerpt,
    naming,
    showing,
)
from tournament.imports.sheet.rows import Row

__all__ = ["ANY_FIELD", "MEANINGS", "Payouts", "read_payouts"]

_WHOLE = 1_000_000
_MOST_ROWS = 25_000
_MOST_CELLS = 200_000
_MOST_SHARES = 1_000_000
_TOTAL = re.compile(r"(grand )?(totals?|sum|prize ?pool)\b")


@dataclass(frozen=True, slots=True)
class Payouts:
    """A payout table as read from a file. One of `prizes` and `house_table` is filled, and the other is empty."""

    prizes: list[int]  # in minor units, from first place down
    house_table: list[tuple[int, list[int]]]  # up to so many entries: the shares by place, in millionths
    columns: list[Column]
    warnings: list[str]
    text_format: TextFormat
    grid: list[SeenRow]


@dataclass(frozen=True, slots=True)
class _Band:
    """A run of places that are paid the same, such as "10-12"."""

    first: int
    last: int
    row: int
    text: str  # what each place in it is paid


def read_payouts(
    data: bytes | str, *, digits: int, columns: Sequence[str | None] | None = None, options: Options | None = None
) -> Payouts:
    """Reads a payout table.

    `digits` is the number of decimals in the currency. `columns` gives each column's meaning by position, in place of
    what the headings say.
    """
    doubts = Doubts()
    grid = read_grid(data, options, doubts, heading_meaning, rises=True)
    with naming(grid.text_format), doubts.watching(grid.rows):
        return _payouts(grid, digits, columns, options.header if options else None, doubts)


def _payouts(
    grid: Grid, digits: int, columns: Sequence[str | None] | None, marked: int | None, doubts: Doubts
) -> Payouts:
    rows = grid.rows
    if len(rows) > _MOST_ROWS:
        raise over_the_limit(_("A payout table takes up to %(most)s rows. Keep just the prizes."), _MOST_ROWS)
    if sum(len(row.cells) + len(row.text) // 20 for row in rows) > _MOST_CELLS:
        raise over_the_limit(_("A payout table takes up to %(most)s short cells. Keep just the prizes."), _MOST_CELLS)
    header, body = split(rows, marked, doubts)
    doubts.saw(body, header)
    meanings = guess(header, body, doubts) if columns is None else chosen(columns, width(header, body), MEANINGS)
    described = describe(header, body, meanings)
    note_scales(header, meanings, doubts)
    with showing(described):
        if "prize" in meanings:
            prizes = _prizes(header, body, meanings, digits, doubts)
            return Payouts(prizes, [], described, doubts.sentences(), grid.text_format, doubts.grid())
        if "share" not in meanings:
            raise Unreadable("columns_needed", _("No prizes were found. Head a column “Prize”, or choose it."))
        read = _fields_down if "entries" in meanings else _fields_across
        table = _house_table(read(header or Row(0, ()), body, meanings, doubts), doubts)
    return Payouts([], table, described, doubts.sentences(), grid.text_format, doubts.grid())


def _unclear(row: int, cause: str) -> Unreadable:
    return Unreadable("unclear", at_row(row, cause))


def _bands(body: list[Row], meanings: Meanings, column: int, doubts: Doubts) -> list[_Band]:
    """Returns the amounts in one column, each with its places from the nearest column of places to the left."""
    places = [index for index, meaning in enumerate(meanings) if meaning == "place"]
    start = max((index for index in places if index < column), default=places[0] if places else None)
    ends = [index for index, meaning in enumerate(meanings) if meaning == "to_place"]
    end = min(ends, key=lambda index: abs(index - (start or 0)), default=None)
    bands: list[_Band] = []
    for row in body:
        text = row.cell(column)
        if _is_total(row) or not (text or row.cell(start)):
            continue
        written = row.cell(start) if is_blank(row.cell(end)) else f"{row.cell(start)}-{row.cell(end)}"
        span = read_places(written) if places else (len(bands) + 1, len(bands) + 1)
        if span:
            bands.append(_Band(*span, row.number, text))
        elif re.search(r"\d", written) and _figure(text):
            raise _unclear(row.number, _("“%(text)s” is not a place or a band of places.") % {"text": excerpt(written)})
        elif bands or _figure(text):
            doubts.at(row.number, _("“%(text)s” has no place, and was left out.") % {"text": excerpt(row.text)})
    return bands


def _is_total(row: Row) -> bool:
    return bool(_TOTAL.match(row.text.lower()))


def _figure(text: str, *, small: bool = False) -> Decimal | None:
    return read_number(re.sub(r"\(?\b(each|ea\.?|per player)\)?$|[,.]-$", "", plain(text)), small=small)


def _paid(bands: list[_Band]) -> list[_Band]:
    return [band for band in bands if not is_blank(band.text) and _figure(band.text.rstrip("% ")) != 0]


def _opened(amounts: list[tuple[_Band, int]], doubts: Doubts) -> list[int]:
    """Returns one amount for each place, from first down. Refuses bands that overlap or leave a gap."""
    ladder: list[int] = []
    before = None
    for band, amount in sorted(amounts, key=lambda pair: pair[0].first):
        expected = len(ladder) + 1
        if before and before.first == before.last == band.first == band.last:
            doubts.at(band.row, _("Place %(place)d is listed again, and was read as a tie.") % {"place": band.first})
        elif band.first > expected:
            raise _unclear(band.row, _("Nothing is given for place %(place)d, before this one.") % {"place": expected})
        elif band.first < expected:
            raise _unclear(band.row, _("Place %(place)d is paid twice.") % {"place": band.first})
        if ladder and amount > ladder[-1]:
            doubts.at(band.row, _("Place %(place)d is paid more than the place above it.") % {"place": band.first})
        elif ladder and amount * 10 < ladder[-1]:
            doubts.at(
                band.row, _("Place %(place)d is paid under a tenth of the place above it.") % {"place": band.first}
            )
        ladder += [amount] * (band.last - band.first + 1)
        before = band
        doubts.took(band.row)
    return ladder


def _prizes(header: Row | None, body: list[Row], meanings: Meanings, digits: int, doubts: Doubts) -> list[int]:
    columns = [index for index, meaning in enumerate(meanings) if meaning == "prize"]
    if len(columns) > max(1, meanings.count("place")):
        raise Unreadable("bad_columns", _("Two columns have the same meaning. Leave one of them out."))
    for row in body:
        if header and any(
            row.cell(index) and not meanings[index] for index in range(len(header.cells), len(row.cells))
        ):
            raise _unclear(row.number, _("There are more cells than headings. Put amounts with commas in quotes."))
    bands = [band for column in columns for band in _bands(body, meanings, column, doubts)]
    prizes = _opened([(band, _money(band, digits, doubts)) for band in _paid(bands)], doubts)
    if not prizes:
        raise Unreadable("empty", _("This file lists no prizes."))
    if sum(prizes) in (10**digits, 100 * 10**digits) and all(re.fullmatch(r"[\d.,]*", band.text) for band in bands):
        doubts.add(_("The figures were read as money, but add up like percentages. If they are, choose “Percentage”."))
    if unpaid := [band for band in bands if band.first > len(prizes) and is_blank(band.text)]:
        doubts.at(unpaid[0].row, _("There is no prize here, so %(count)d places are paid.") % {"count": len(prizes)})
    for row in filter(_is_total, body):
        total = _figure(row.cell(columns[-1]))
        if total is not None and total.scaleb(digits) != sum(prizes):
            doubts.at(
                row.number,
                _("The total is %(total)s, but the prizes add up to %(sum)s.")
                % {"total": row.cell(columns[-1]), "sum": f"{Decimal(sum(prizes)).scaleb(-digits):,f}"},
            )
    return prizes


def _money(band: _Band, digits: int, doubts: Doubts) -> int:
    """Returns a band's prize in minor units."""
    number = _figure(band.text)
    if number is None:
        raise _unclear(band.row, _("“%(text)s” is not an amount of money.") % {"text": excerpt(band.text)})
    exact = number.scaleb(digits)
    details = {"text": band.text, "amount": f"{Decimal(round(exact)).scaleb(-digits):f}"}
    if exact != round(exact):
        doubts.at(band.row, _("“%(text)s” was rounded to %(amount)s.") % details)
    elif digits == 3 and re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*", band.text):
        # In dinars this is as likely to be three decimals as thousands.
        exact = (_figure(band.text, small="." in band.text) or number).scaleb(digits)
        details["amount"] = f"{exact.scaleb(-digits):.3f}"
        doubts.at(band.row, _("“%(text)s” can be read in two ways, and was read as %(amount)s.") % details)
    return round(exact)


@dataclass(frozen=True, slots=True)
class _Field:
    """The shares for one field size of a house table, such as "81-100" entries."""

    name: str
    row: int
    bands: list[_Band]


def _fields_across(header: Row, body: list[Row], meanings: Meanings, doubts: Doubts) -> list[_Field]:
    """Reads a house table that has a column for each field size."""
    columns = [index for index, meaning in enumerate(meanings) if meaning == "share"]
    row = header.number or body[0].number
    return [_Field(header.cell(index), row, _bands(body, meanings, index, doubts)) for index in columns]


def _fields_down(header: Row, body: list[Row], meanings: Meanings, doubts: Doubts) -> list[_Field]:
    """Reads a house table that has a row for each field size."""
    columns = [index for index, meaning in enumerate(meanings) if meaning == "share"]
    spans = {index: read_places(header.cell(index)) or (place, place) for place, index in enumerate(columns, 1)}
    fields = []
    for row in body:
        name = row.cell(meanings.index("entries"))
        if len(row.cells) > 1:
            fields.append(_Field(name, row.number, [_Band(*spans[i], row.number, row.cell(i)) for i in columns]))
        else:
            doubts.at(row.number, _("“%(text)s” has no shares, and was left out.") % {"text": excerpt(row.text)})
    return fields


def _house_table(fields: list[_Field], doubts: Doubts) -> list[tuple[int, list[int]]]:
    sized = []
    for field in fields:
        size = read_field(field.name) or ((None, ANY_FIELD) if len(fields) == 1 else None)
        if not size and not field.name:
            raise _unclear(field.row, _("Some shares do not say how many entries they are for."))
        if not size:
            raise _unclear(field.row, _("“%(text)s” is not a number of entries.") % {"text": excerpt(field.name)})
        sized.append((*size, field))
    sized.sort(key=lambda found: found[1])
    for (_least, below, _field), (least, most, field) in pairwise(sized):
        if most == below:
            raise _unclear(field.row, _("“%(text)s” is listed twice.") % {"text": excerpt(field.name)})
        if least is not None and least != below + 1:
            doubts.at(
                field.row,
                _("“%(text)s” was read as starting at %(least)d entries.") % {"text": field.name, "least": below + 1},
            )
    table: list[tuple[int, list[int]]] = []
    count = 0
    for _least, most, field in sized:
        table.append((most, _shares(field, most, doubts)))
        if (count := count + len(table[-1][1])) > _MOST_SHARES:
            raise over_the_limit(_("This table pays more than %(most)s places over all its columns."), _MOST_SHARES)
    if not table:
        raise Unreadable("empty", _("This file lists no prizes."))
    return table


def _shares(field: _Field, entries: int, doubts: Doubts) -> list[int]:
    """Returns each place's share for one field size, in millionths."""
    figures = []
    for band in _paid(field.bands):
        figure = _figure(plain(band.text).removesuffix("%"), small=True)
        if figure is None or figure > 100 or re.search(r"[^\d.,% ]", plain(band.text).removesuffix("each")):
            raise _unclear(band.row, _("“%(text)s” is not a percentage.") % {"text": excerpt(band.text)})
        figures.append((band, figure))
    if not figures:
        cause = _("There are no shares for “%(text)s”.") if field.name else _("A column of shares is empty.")
        raise _unclear(field.row, cause % {"text": excerpt(field.name)})
    # A spreadsheet that has lost its formats holds 0.26 for 26%.
    fractions = all("%" not in band.text for band, _share in figures) and sum(share for _band, share in figures) < 2
    shares = _opened(
        [(band, round(share * (_WHOLE if fractions else _WHOLE // 100))) for band, share in figures], doubts
    )
    details = {"text": excerpt(field.name), "sum": f"{Decimal(sum(shares)).scaleb(-4).normalize():f}"}
    if sum(shares) != _WHOLE:
        named = _("The shares for “%(text)s” add up to %(sum)s%%, not 100%%.")
        doubts.at(field.row, (named if field.name else _("The shares add up to %(sum)s%%, not 100%%.")) % details)
    if len(shares) > entries:
        doubts.at(field.row, _("“%(text)s” pays more places than it has entries.") % details)
    return shares
