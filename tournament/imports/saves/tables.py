"""A save's tables, and where those still in sit."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from rules.table.felt import MOST_CHAIRS
from tournament.imports.saves.parts import Part
from tournament.imports.saves.save import Notes, Table
from tournament.imports.sheet.limits import over_the_limit

_MOST_TABLES = 1500


def read_tables(tables: Part, still_in: Collection[str], notes: Notes) -> list[Table]:
    listed = tables["Tables"].items()
    if len(listed) > _MOST_TABLES:
        raise over_the_limit(_("The save has more than %(most)s tables."), _MOST_TABLES)
    unseated = set(still_in)
    found = []
    for number, table in zip(_numbers(listed, notes), listed, strict=True):
        seats = {}
        for seat, taken in enumerate(table["Seats"].items()[:MOST_CHAIRS], 1):
            if taken and taken.id() in unseated:
                unseated.remove(taken.id())
                seats[seat] = taken.id()
        size = max(2, min(table["NumberOfSeats"].signed(), MOST_CHAIRS), *seats)
        locked = frozenset(seat for seat, lock in enumerate(table["Locks"].items(), 1) if lock.flag())
        button = table["DealerButtonSeat"].signed() + 1
        found.append(Table(number, size, seats, locked, button if 1 <= button <= size else None))
    if unseated:
        notes.warn(_("Seats are drawn for those who have none in the save."), later=True)
    if not tables["UnavailableSeats"].is_empty():
        notes.leave_out(_("Seats that are marked as unavailable."), later=True)
    return found


def _numbers(tables: list[Part], notes: Notes) -> list[int]:
    """Returns the number in each table's name, or its position unless all have different numbers."""
    in_names = [re.search(r"(?<![0-9])[0-9]{1,4}(?![0-9])", table["Name"].text()) for table in tables]
    numbers = [int(found[0]) for found in in_names if found]
    if len(set(numbers) - {0}) == len(tables):
        return numbers
    notes.leave_out(_("The tables' names. They are numbered in the save's order."), later=True)
    return list(range(1, len(tables) + 1))
