"""Random draws for tables, seats and the button."""

from collections.abc import Sequence
from heapq import heapify, heappop, heapreplace
from random import Random

from rules.seating.balancing import free_seats
from rules.seating.orders import Count
from rules.table.felt import Felt
from rules.table.ring import Seat


def spread(counts: Sequence[Count], players: int, chance: Random) -> list[int]:
    """Draws a table for each player in turn from the emptiest tables, until the seats run out (TDA 7, 10)."""
    tables = [(c.players, chance.random(), c.number, c.seats) for c in counts if c.players < c.seats]
    heapify(tables)
    drawn: list[int] = []
    while tables and len(drawn) < players:
        sitting, _, number, seats = tables[0]
        drawn.append(number)
        if sitting + 1 < seats:
            heapreplace(tables, (sitting + 1, chance.random(), number, seats))
        else:
            heappop(tables)
    return drawn


def draw_late(counts: Sequence[Count], just_left: Sequence[int | None], chance: Random) -> list[int]:
    """Draws a table for each late entry in turn, until the seats run out (TDA 8).

    Every free seat is as likely as any other, unless a table is two or more short.
    `just_left` holds the table that each re-entry busted at, and None for the others.
    """
    tables = {c.number: c for c in counts}
    drawn: list[int] = []
    for avoided in just_left:
        choices = [c for c in tables.values() if c.players < c.seats]
        if not choices:
            break
        shortest = min(c.players for c in choices)
        if max(c.players for c in tables.values()) - shortest >= 2:
            choices = [c for c in choices if c.players == shortest]
        choices = [c for c in choices if c.number != avoided] or choices
        (table,) = chance.choices(choices, weights=[c.seats - c.players for c in choices])
        tables[table.number] = table._replace(players=table.players + 1)
        drawn.append(table.number)
    return drawn


def draw_seat(felt: Felt, chance: Random) -> Seat:
    return chance.choice(free_seats(felt))


def draw_button(felt: Felt, chance: Random) -> Seat:
    return chance.choice(sorted(felt.seated))
