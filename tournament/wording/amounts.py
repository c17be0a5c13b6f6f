"""Amounts of money and chips, written in the venue's locale."""

from decimal import Decimal
from functools import cache

from babel import Locale
from babel.core import get_global
from babel.numbers import format_currency, format_decimal, get_territory_currencies

from rules.money.currencies import digits
from tournament.models import Tournament


@cache
def currencies() -> dict[str, int]:
    """Those in use somewhere today, with their digits."""
    codes = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    return {code: digits(code) for code in sorted(codes)}


def major(amount: int, tournament: Tournament) -> Decimal:
    return Decimal(amount).scaleb(-tournament.digits)


def money(amount: int, tournament: Tournament, locale: str = "en-US") -> str:
    """Whole amounts are written without decimals."""
    value, where = major(amount, tournament), locale.replace("-", "_")
    decimals = "." + "0" * tournament.digits if value % 1 else ""
    pattern = str(Locale.parse(where).currency_formats["standard"].pattern).replace(".00", decimals)
    return format_currency(value, tournament.currency, format=pattern, locale=where, currency_digits=False)


def number(value: int, locale: str = "en-US") -> str:
    return format_decimal(value, locale=locale.replace("-", "_"))
