"""Reads numbers as people write them: 1,000, 1.000, 1 000, $1.5K, 1.234,50, 5.0E+03."""

import re
import unicodedata
from decimal import Decimal

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("⁄∕", "/") | {"’": "'"})
_NO_MARKS = str.maketrans("", "", "⁰¹²³⁴⁵⁶⁷⁸⁹†‡")
_SIGN = r"(?:[a-z]{0,2}[$€£¥₹₩₽₪₱฿₺₫]|usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|czk|pln|jpy|inr|brl|mxn|kr\.?|zł|kč)"
_FIGURE = re.compile(
    rf"(?:{_SIGN} ?|t(?=\d))?(?P<digits>\d(?:[\d,.' ]*\d)?|\.\d+) ?(?P<scale>k|mm?|mil|million)?"
    rf"(?: ?(?:{_SIGN}|chips))?",
    re.ASCII,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.' ])(?:\d{3}(?P=mark))*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e[+-]\d\d?", re.ASCII)
_BLANKS = frozenset({"", "-", "--", "---", "n/a", "na", "none", "no", "nil", "null"})


def without_marks(text: str) -> str:
    """Takes off the marks of footnotes, which would otherwise become digits."""
    return text.translate(_NO_MARKS)


def plain(text: str) -> str:
    """Returns the text in lower case, with every kind of dash, slash, digit and space in its ASCII form."""
    return " ".join(unicodedata.normalize("NFKC", without_marks(text)).translate(_DASHES).lower().split())


def is_blank(text: str) -> bool:
    """Returns whether a cell is empty, or says so with something like "-" or "n/a"."""
    return plain(text) in _BLANKS


def read_number(text: str, *, small: bool = False) -> Decimal | None:
    """Returns the number in a cell, or None.

    "1.500" and "1,500" are fifteen hundred. With `small`, as for a percentage, they are one and a half.
    """
    if len(text) > 40:
        return None
    if _SCIENTIFIC.fullmatch(plain(text)):
        number = Decimal(plain(text).replace(",", "."))
        return Decimal(f"{number.normalize():f}") if number < 10**15 else None
    match = _FIGURE.fullmatch(plain(text))
    if not match:
        return None
    digits = match["digits"]
    scale = match["scale"]
    decimal_point = re.fullmatch(r"\d+[.,]\d+" if small else r"\d+\.\d+", digits) and (small or scale)
    if _GROUPED.fullmatch(digits) and not decimal_point:
        units = digits
        fraction = ""
    elif parts := re.fullmatch(r"(.*)([.,])(\d+)", digits):
        units, mark, fraction = parts.groups()
        if mark in units:
            return None
    else:
        units = digits
        fraction = ""
    if units and not units.isdigit() and not _GROUPED.fullmatch(units):
        return None
    number = Decimal(f"{re.sub(r'[^0-9]', '', units) or 0}.{fraction or 0}")
    number *= {None: 1, "k": 1_000}.get(scale, 1_000_000)
    return number if number < 10**15 else None


def read_whole(text: str) -> int | None:
    number = read_number(text)
    return int(number) if number is not None and number == int(number) else None
