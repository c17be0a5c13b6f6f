"""A workbook's values as the text that a spreadsheet shows."""

import re
from datetime import datetime, time, timedelta
from decimal import Decimal

_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")


def shown(value: object, number_format: str) -> str:
    """Returns a cell's value as text."""
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value) if "_x00" in value else value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _figure(value, number_format)
    return str(value)


def _figure(value: float, number_format: str) -> str:
    """Returns a number as text, keeping the per cent sign or leading zeros that its format shows."""
    if not abs(value) < 1e15:
        return f"{value:E}"  # Excel keeps 15 digits, so the rest of a long card number is gone
    number = Decimal(f"{value:.15g}")
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return f"{(number * 100).normalize():f}%"
    if number != int(number):
        # A fourth decimal keeps 1.234 from being taken for thousands.
        return f"{number:.4f}" if number.as_tuple().exponent == -3 else f"{number:f}"
    padded = re.fullmatch("0{2,40}", number_format)
    return str(int(number)).zfill(len(number_format) if padded else 0)
