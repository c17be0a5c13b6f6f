"""The limits on a file's size, and the refusal of one that is over a limit, which always names the limit."""

from typing import NamedTuple

from tournament.imports.sheet.report import Unreadable, at_row
from tournament.wording import amounts


class Limits(NamedTuple):
    """Those that a reader may raise."""

    megabytes: int = 10
    rows: int = 100_000
    unpacked_megabytes: int = 50  # of a workbook
    elements: int = 1_500_000  # in a workbook's XML


USUAL = Limits()


def over_the_limit(sentence: str, most: int, row: int | None = None) -> Unreadable:
    """Returns the refusal, with the limit written into `sentence` at `%(most)s`."""
    detail = sentence % {"most": amounts.number(most)}
    return Unreadable("too_large", detail if row is None else at_row(row, detail))
