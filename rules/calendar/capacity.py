"""Whether a room has tables for all the events that are played in it at once."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.calendar.forecast import Stint


class Booking(NamedTuple):
    """An event's need of a room."""

    stints: Sequence[Stint]
    seats: int  # that all the room's tables would give it

    def tables_at(self, instant: int, tables_in_room: int) -> int:
        players = next(stint.players for stint in self.stints if instant < stint.ends)
        return tables_for(players, self.seats, tables_in_room)


class Shortage(NamedTuple):
    at: int
    needed: int  # tables
    bookings: list[int]  # by their positions


def seats_in(chairs: Sequence[int], table_size: int) -> int:
    """Returns how many players a room seats, given the usable chairs at each of its tables."""
    return sum(min(usable, table_size) for usable in chairs)


def tables_for(players: int, seats: int, tables_in_room: int) -> int:
    """Counts in tables of the room's average size. Even an event that expects nobody needs one."""
    return max(1, -(-players * tables_in_room // seats))


def shortages(bookings: Sequence[Booking], tables_in_room: int) -> Iterator[Shortage]:
    """Yields each start at which the room is short. Fields only shrink, so the need peaks at no other time."""

    def start(position: int) -> int:
        return bookings[position].stints[0].begins

    playing: list[int] = []
    for at, starting in groupby(sorted(range(len(bookings)), key=start), start):
        playing = [*(position for position in playing if bookings[position].stints[-1].ends > at), *starting]
        needed = sum(bookings[position].tables_at(at, tables_in_room) for position in playing)
        if needed > tables_in_room:
            yield Shortage(at, needed, playing)
