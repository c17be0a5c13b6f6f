"""Amounts of money and chips, written in the venue's locale."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from babel.numbers import format_currency, format_decimal, get_territory_currencies

from rules.money.currencies import digits
from tables.prepared import Prepared
from tournament.languages import in_use
from tournament.models import Tournament, Venue

_venues = Prepared(lambda: Venue.objects.values_list("locale"))
_locale: ContextVar[Callable[[], str]] = ContextVar("locale", default=in_use)


def venues_locale() -> str:
    return next((locale for (locale,) in _venues()), Venue().locale)


@contextmanager
def figures_as_the_venue() -> Iterator[None]:
    """Makes the venue's locale the default, which is otherwise the language's. The first figure costs a query."""
    before = _locale.set(cache(venues_locale))
    try:
        yield
    finally:
        _locale.reset(before)


class Currency(NamedTuple):
    """A currency and its decimal digits, for amounts that have no `Tournament` to give them."""

    currency: str
    digits: int


@cache
def currencies() -> dict[str, int]:
    """Returns the currencies in use somewhere today, with their digits."""
    codes = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    return {code: digits(code) for code in sorted(codes)}


def major(amount: int, unit: Tournament | Currency) -> Decimal:
    """Converts an amount from minor units, such as cents, to major ones."""
    return Decimal(amount).scaleb(-unit.digits)


def money(amount: int, unit: Tournament | Currency, locale: str = "") -> str:
    """Writes an amount with its currency's sign. Whole amounts get no decimals."""
    value = major(amount, unit)
    where = Locale.parse(locale or _locale.get()(), sep="-")
    decimals = "." + "0" * unit.digits if value % 1 else ""
    pattern = str(where.currency_formats["standard"].pattern).replace(".00", decimals)
    return format_currency(value, unit.currency, format=pattern, locale=where, currency_digits=False)


def number(value: int | Decimal, locale: str = "") -> str:
    return format_decimal(value, locale=(locale or _locale.get()()).replace("-", "_"), decimal_quantization=False)
