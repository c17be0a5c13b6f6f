"""Reads a column of a payout table as bands of places, and opens those into a ladder."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from tournament.imports.payouts.phrases import both_amounts, foreign_sign, likeness_to, read_figure, read_places
from tournament.imports.sheet.columns import Meanings
from tournament.imports.sheet.figures import is_blank
from tournament.imports.sheet.report import Doubts, Unreadable, at_row, excerpt
from tournament.imports.sheet.rows import Row

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|prize ?pool|preispool)\b")


@dataclass(frozen=True, slots=True)
class Currency:
    code: str
    digits: int


@dataclass(frozen=True, slots=True)
class Band:
    """A run of places that are paid the same, such as "10-12"."""

    first: int
    last: int
    row: int
    text: str  # what each place in it is paid


def unclear(row: int, cause: str) -> Unreadable:
    return Unreadable("unclear", at_row(row, cause))


def bands_in(body: list[Row], meanings: Meanings, column: int, doubts: Doubts) -> list[Band]:
    """Returns the amounts in one column, each with its places from the nearest column of places to the left."""
    places = [index for index, meaning in enumerate(meanings) if meaning == "place"]
    start = max((index for index in places if index < column), default=places[0] if places else None)
    ends = [index for index, meaning in enumerate(meanings) if meaning == "to_place"]
    end = min(ends, key=lambda index: abs(index - (start or 0)), default=None)
    bands: list[Band] = []
    for row in body:
        text = row.cell(column)
        if is_total(row) or not (text or row.cell(start)):
            continue
        written = row.cell(start) if is_blank(row.cell(end)) else f"{row.cell(start)}-{row.cell(end)}"
        span = read_places(written) if places else (len(bands) + 1, len(bands) + 1)
        if span:
            bands.append(Band(*span, row.number, text))
        elif re.search(r"\d", written) and _has_figure(text):
            raise unclear(row.number, _("“%(text)s” is not a place or a band of places.") % {"text": excerpt(written)})
        elif bands or _has_figure(text):
            doubts.at(row.number, _("“%(text)s” has no place, and was left out.") % {"text": excerpt(row.text)})
    return bands


def _has_figure(text: str) -> bool:
    return bool(read_figure(text.rstrip("% ")) or both_amounts(text))


def is_total(row: Row) -> bool:
    return bool(_TOTAL.match(row.text.lower()))


def paid(bands: list[Band]) -> list[Band]:
    return [band for band in bands if not is_blank(band.text) and read_figure(band.text.rstrip("% ")) != 0]


def opened(amounts: list[tuple[Band, int]], doubts: Doubts) -> list[int]:
    """Returns one amount for each place, from first down. Refuses bands that overlap or leave a gap."""
    ladder: list[int] = []
    before = None
    for band, amount in sorted(amounts, key=lambda pair: pair[0].first):
        expected = len(ladder) + 1
        if before and before.first == before.last == band.first == band.last:
            doubts.at(band.row, _("Place %(place)d is listed again, and was read as a tie.") % {"place": band.first})
        elif band.first > expected:
            raise unclear(band.row, _("Nothing is given for place %(place)d, before this one.") % {"place": expected})
        elif band.first < expected:
            raise unclear(band.row, _("Place %(place)d is paid twice.") % {"place": band.first})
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


def cash(bands: list[Band], currency: Currency, doubts: Doubts) -> list[int]:
    """Returns each place's prize in minor units."""
    amounts = [_in_currency(band, currency.code, doubts) for band in paid(bands)]
    for band in amounts:
        note_currency(band.text, currency.code, doubts)
    return opened([(band, _money(band, currency.digits, doubts)) for band in amounts], doubts)


def note_currency(text: str, currency: str, doubts: Doubts) -> None:
    """Warns of an amount or a heading that is marked as in another currency."""
    if sign := foreign_sign(currency, text):
        cause = _("Prizes are given in %(sign)s, and were read as %(currency)s without converting them.")
        doubts.add(cause % {"sign": sign.upper(), "currency": currency})


def _in_currency(band: Band, currency: str, doubts: Doubts) -> Band:
    """Keeps one of the amounts in a cell such as "£5,000 ($6,400)"."""
    both = both_amounts(band.text)
    if not both:
        return band
    money = [amount for amount in both if "%" not in amount]
    if len(money) < 2:
        return replace(band, text=money[0]) if money else band
    first, second = (likeness_to(currency, amount) for amount in money)
    details = {"text": band.text, "currency": currency}
    if first == second:
        raise unclear(band.row, _("“%(text)s” has two amounts. Keep only the one in %(currency)s.") % details)
    if second > first:
        doubts.add(_("Prizes are given in two currencies. Those in brackets were read, as %(currency)s.") % details)
    else:
        doubts.add(_("Prizes are given in two currencies. Those in brackets were left out."))
    return replace(band, text=money[second > first])


def _money(band: Band, digits: int, doubts: Doubts) -> int:
    """Returns a band's prize in minor units."""
    number = read_figure(band.text)
    if number is None:
        raise unclear(band.row, _("“%(text)s” is not an amount of money.") % {"text": excerpt(band.text)})
    exact = number.scaleb(digits)
    details = {"text": band.text, "amount": f"{Decimal(round(exact)).scaleb(-digits):f}"}
    if exact != round(exact):
        doubts.at(band.row, _("“%(text)s” was rounded to %(amount)s.") % details)
    elif digits == 3 and re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*", band.text):
        # In dinars this is as likely to be three decimals as thousands.
        exact = (read_figure(band.text, small="." in band.text) or number).scaleb(digits)
        details["amount"] = f"{exact.scaleb(-digits):.3f}"
        doubts.at(band.row, _("“%(text)s” can be read in two ways, and was read as %(amount)s.") % details)
    return round(exact)
