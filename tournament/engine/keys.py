"""The keys that an event is stored with, as words between spaces.

`touched` lists the tables and entries that it concerns, for the log's filters and for the sockets.
`wrote` and `read` list its conflict keys. An undo is blocked by a later event that used what this one changed, or
changed what it used.
"""

from collections.abc import Iterable
from typing import NewType

Conflict = NewType("Conflict", str)
Touch = NewType("Touch", str)

EVERYTHING = Conflict("everything")  # an event that writes this blocks every earlier undo
BOUNTY_POOL = Conflict("bounty-pool")
FUND = Conflict("fund")


def about(subject: str, which: int | str) -> Conflict:
    """Returns the key for a subject that a model's field names with `conflicts_as`."""
    return Conflict(f"{subject}:{which}")


def field(name: str) -> Conflict:
    """Returns the key for one of the tournament's own fields."""
    return about("field", name)


def entry(pk: int) -> Conflict:
    return about("entry", pk)


def table(number: int) -> Conflict:
    return about("table", number)


def hand(table_number: int) -> Conflict:
    return about("hand", table_number)


def seat(table_number: int, seat_number: int) -> Conflict:
    return about("seat", f"{table_number}-{seat_number}")


def hand_for_hand_round(number: int) -> Conflict:
    return about("round", number)


def receipt(number: int) -> Conflict:
    return about("receipt", number)


def touches_table(number: int) -> Touch:
    return Touch(f"t{number}")


def touches_entry(pk: int) -> Touch:
    return Touch(f"e{pk}")


def touched(stored: str) -> tuple[set[int], set[int]]:
    """Returns the tables and the entries in an event's `touched`."""
    words = stored.split()
    return {int(word[1:]) for word in words if word[0] == "t"}, {int(word[1:]) for word in words if word[0] == "e"}


def stored(*groups: Iterable[Conflict] | Iterable[Touch]) -> str:
    """Joins keys for a column. There is a space at each end, so that `within` matches only whole keys."""
    return " ".join(["", *sorted({key for group in groups for key in group}), ""])


def within(key: Conflict | Touch) -> str:
    """Returns the text to search a column for, as in `wrote__contains=within(key)`."""
    return f" {key} "
