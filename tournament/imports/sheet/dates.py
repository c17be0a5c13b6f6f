"""Reads dates as people and spreadsheets write them: 1980-04-03, 3/4/80, 3 avril 1980, Apr 3rd, 1980, 29314."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Literal

from babel import Locale
from django.utils.translation import gettext as _

from rules.names import spelling
from tournament.imports.sheet.figures import plain
from tournament.imports.sheet.report import Unreadable, at_row

DateOrder = Literal["day_first", "month_first"]

_LANGUAGES = ("en", "fr", "es", "de", "pt")
_TIME = re.compile(r"(?:t|,? )\d\d?:\d\d.*")
_IN_FIGURES = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)\.?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?|(\d{4})(\d\d)(\d\d)")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")  # with four digits, it is more likely a year
_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's count


def order_of(cells: Iterable[tuple[int, str]]) -> DateOrder:
    """Returns the order that a file's dates show, given with their rows. Refuses dates that leave it open."""
    shown: set[DateOrder] = set()
    unclear = None
    for row, text in cells:
        if figures := _IN_FIGURES.fullmatch(_bare(text)):
            first, second = int(figures[1]), int(figures[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                shown.add("day_first" if first > 12 else "month_first")
            elif first != second and 0 < min(first, second) <= max(first, second) <= 12:
                unclear = unclear or (row, text)
    if unclear and len(shown) != 1:
        if shown:
            cause = _("“%(text)s” may have the day or the month first, and the other dates disagree.")
        else:
            cause = _("“%(text)s” may have the day or the month first, and no other date shows which.")
        advice = _("Choose the order under “Dates”.")
        cause = f"{cause} {advice}"
        raise Unreadable("date_order_needed", at_row(unclear[0], cause % {"text": unclear[1]}))
    return "month_first" if shown == {"month_first"} else "day_first"


def read_date(text: str, order: DateOrder, latest_year: int) -> date | None:
    """Returns the date in a cell, or None. A year of two digits is the last such up to `latest_year`."""
    text = _bare(text)
    if serial := _SERIAL.fullmatch(text):
        return _DAY_ZERO + timedelta(int(serial[1]))
    parts = _parts(text, order)
    if parts is None:
        return None
    year, month, day = parts
    try:
        return date(year if year > 99 else latest_year - (latest_year - year) % 100, month, day)
    except ValueError:
        return None


def _bare(text: str) -> str:
    return _TIME.sub("", plain(text)).lstrip("'")


def _parts(text: str, order: DateOrder) -> tuple[int, int, int] | None:
    """Returns the year, the month and the day."""
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, found.groups()))
        return year, month, day
    if found := _IN_FIGURES.fullmatch(text):
        day, month, year = map(int, found.groups())
        swapped = month > 12 or (order == "month_first" and day <= 12)
        return (year, day, month) if swapped else (year, month, day)
    # The last one, since "mar" is also Tuesday in French and Spanish.
    months = [_months()[word] for word in re.findall(r"[a-z]+", spelling(text)) if word in _months()]
    figures = re.findall(r"\d+", text)
    if not months or len(figures) != 2 or max(map(len, figures)) > 4:
        return None
    year, day = map(int, figures if len(figures[0]) == 4 else reversed(figures))
    return year, months[-1], day


@cache
def _months() -> dict[str, int]:
    names = (Locale(language).months["format"][width] for language in _LANGUAGES for width in ("wide", "abbreviated"))
    known = {spelling(name).rstrip("."): number for months in names for number, name in months.items()}
    return known | {"mrz": 3, "fev": 2}
