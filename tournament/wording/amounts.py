"""Amounts of money and chips, written in the venue's locale."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from babel.numbers import format_currency, format_decimal, get_territory_currencies

from rules.money.currencies import digits
from tournament.models import Tournament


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


def money(amount: int, unit: Tournament | Currency, locale: str = "en-US") -> str:
    """Writes an amount with its currency's sign. Whole amounts get no decimals."""
    value = major(amount, unit)
    where = Locale.parse(locale, sep="-")
    decimals = "." + "0" * unit.digits if value % 1 else ""
    pattern = str(where.currency_formats["standard"].pattern).replace(".00", decimals)
    return format_currency(value, unit.currency, format=pattern, locale=where, currency_digits=False)


def number(value: int | Decimal, locale: str = "en-US") -> str:
    return format_decimal(value, locale=locale.replace("-", "_"))
