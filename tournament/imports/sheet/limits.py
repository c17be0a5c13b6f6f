"""The refusal of a file that is over a limit, which always names the limit."""

from tournament.imports.sheet.report import Unreadable, at_row


def over_the_limit(sentence: str, most: int, row: int | None = None) -> Unreadable:
    """Returns the refusal, with the limit written into `sentence` at `%(most)s`."""
    detail = sentence % {"most": f"{most:,}"}
    return Unreadable("too_large", detail if row is None else at_row(row, detail))
