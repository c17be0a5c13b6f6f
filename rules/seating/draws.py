"""Random draws for tables, seats and the button."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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
    alike: dict[tuple[int, int], list[int]] = defaultdict(list)  # by players and seats, so a draw looks at few
    for count in counts:
        alike[count.players, count.seats].append(count.number)
    drawn: list[int] = []
    for avoided in just_left:
        kinds = [(players, seats) for (players, seats), tables in alike.items() if tables and players < seats]
        if not kinds:
            break
        shortest = min(players for players, _seats in kinds)
        if max(players for players, _seats in alike) - shortest >= 2:
            kinds = [(players, seats) for players, seats in kinds if players == shortest]
        free = [len(alike[players, seats]) * (seats - players) for players, seats in kinds]
        has_a_choice = sum(len(alike[kind]) for kind in kinds) > 1
        while True:
            ((players, seats),) = chance.choices(kinds, weights=free)
            table = chance.choice(alike[players, seats])
            if table != avoided or not has_a_choice:
                break
        alike[players, seats].remove(table)
        alike[players + 1, seats].append(table)
        drawn.append(table)
    return drawn


def draw_seat(felt: Felt, chance: Random) -> Seat:
    return chance.choice(free_seats(felt))


def draw_seats(felts: Mapping[int, Felt], tables: Sequence[int], chance: Random) -> list[Seat]:
    """Draws a free seat for each player in turn, at the table that `tables` has for them."""
    drawn = {table: chance.sample(free_seats(felts[table]), players) for table, players in Counter(tables).items()}
    return [drawn[table].pop() for table in tables]


def draw_button(felt: Felt, chance: Random) -> Seat:
    return chance.choice(sorted(felt.seated))
