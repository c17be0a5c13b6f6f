"""What the floor should do next, from the tables' head counts alone.

Because it needs only counts, a bust never loads the whole field.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heapreplace
from operator import attrgetter
from typing import NamedTuple

from rules.seating.sizes import NO_LIMIT, capacity, tables_to_open
from rules.table.felt import Felt

_WIDE_GAP_ABOVE_TABLES = 12  # after WSOP 67c and Robert's 15
# Every bust looks at every table, and these do that several times faster than a loop.
_players, _locks = attrgetter("players"), attrgetter("locks")


class Count(NamedTuple):
    """The head count of one open table."""

    number: int
    players: int  # incoming players included
    seats: int
    most_seats: int  # what the table could hold as the final table
    locks: int = 0
    round_done: int | None = None
    round_all_in: int | None = None

    @classmethod
    def of(cls, felt: Felt) -> "Count":
        locks = sum(p.locked for p in felt.players)
        seats = len(felt.ring.seats)
        most = felt.chairs - len(felt.blocked)
        return cls(felt.number, len(felt.players), seats, most, locks, felt.round_done, felt.round_all_in)

    def within(self, limit: int) -> "Count":
        """Returns the count as a draw must see it. A table that is over the limit has more players than seats."""
        return self if self.seats <= limit else self._replace(seats=limit)


@dataclass(frozen=True, slots=True)
class Policy:
    """The event's settings for balancing, breaking and redrawing."""

    final_table_size: int
    hold_breaking: bool = False
    balance_gap: int = 2
    break_order: tuple[int, ...] = ()
    redraw_at: tuple[int, ...] = ()
    size_limit: int = NO_LIMIT


@dataclass(frozen=True, slots=True)
class Transfer:
    from_table: int
    to_table: int


@dataclass(frozen=True, slots=True)
class Orders:
    redraw: bool = False
    breaks: tuple[int, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    tables_to_open: int = 0  # before everyone can sit within the size limit


def usual_final_table(table_size: int) -> int:
    """Returns the final table's default size. Six- and eight-handed events form it with one more (TDA RP-9)."""
    return table_size + 1 if table_size in (6, 8) else table_size


def table_sizes(counts: Sequence[Count]) -> set[int]:
    """Returns the different numbers of players that these tables have."""
    return set(map(_players, counts))


def in_break_order(counts: Sequence[Count], policy: Policy) -> list[Count]:
    """Sorts tables in the order that they break: the director's list, then the highest number first.

    Tables with a locked seat go last.
    """
    ordered = sorted(counts, reverse=True)
    if policy.break_order or any(map(_locks, counts)):
        listed = {number: position for position, number in enumerate(policy.break_order)}
        ordered.sort(key=lambda c: (c.locks > 0, listed.get(c.number, len(listed))))
    return ordered


def tables_that_stay(counts: Sequence[Count], field: int, policy: Policy, at_least: int = 1) -> list[Count]:
    """Returns the fewest tables that hold the field, taken from those that break last."""
    return _staying(in_break_order(counts, policy), field, policy.size_limit, at_least)


def _staying(ordered: Sequence[Count], field: int, limit: int, at_least: int) -> list[Count]:
    spare_seats = capacity(ordered, limit) - field
    breaking = 0
    while len(ordered) - breaking > at_least and (seats := min(ordered[breaking].seats, limit)) <= spare_seats:
        spare_seats -= seats
        breaking += 1
    return list(reversed(ordered[breaking:]))


def final_table(counts: Sequence[Count], field: int, policy: Policy) -> Count | None:
    if field > policy.final_table_size:
        return None
    return next((c for c in reversed(in_break_order(counts, policy)) if c.most_seats >= field), None)


def work_out(counts: Sequence[Count], field: int, policy: Policy) -> Orders:
    """Returns the orders that are due: a redraw, or else breaks, or else balancing. `field` includes alternates."""
    lacking = tables_to_open(counts, policy.size_limit) if field > policy.final_table_size else 0
    if len(counts) < 2:
        return Orders(tables_to_open=lacking)
    ordered = in_break_order(counts, policy)
    if not policy.hold_breaking:
        if final_table(counts, field, policy):
            return Orders(redraw=True)
        # The last two tables become one by the final table's redraw, never by a break.
        staying = len(_staying(ordered, field, policy.size_limit, at_least=2))
        if any(staying <= tables < len(counts) for tables in policy.redraw_at):
            return Orders(redraw=True)
        if breaking := ordered[:-staying]:
            return Orders(breaks=tuple(c.number for c in breaking))  # a break fills the shortest tables first
    gap = policy.balance_gap if len(counts) > _WIDE_GAP_ABOVE_TABLES else 2
    # A table may be long in opening. Until then the others are kept level, or a short one would halt for good.
    limit = NO_LIMIT if lacking else policy.size_limit
    return Orders(transfers=_transfers(ordered, gap, limit), tables_to_open=lacking)


def _transfers(ordered: Sequence[Count], gap: int, limit: int) -> tuple[Transfer, ...]:
    """Returns transfers from the fullest tables to the shortest. A table over the limit gives whatever the gap.

    Among equal tables, the one that breaks first gives a player, and the one that breaks last takes one.
    """
    sizes = table_sizes(ordered)
    if max(sizes) - min(sizes) < gap and max(sizes) <= limit:
        return ()
    givers = [(-c.players, turn) for turn, c in enumerate(ordered) if c.players > c.locks]
    takers = [(c.players, -turn) for turn, c in enumerate(ordered) if c.players < c.seats and c.players < limit]
    heapify(givers)
    heapify(takers)
    transfers: dict[int, Transfer] = {}
    while givers and takers:
        negated, giver = givers[0]
        short, taker = takers[0]
        due = -negated - short >= gap or -negated > limit
        if not due or giver in transfers:  # a table gives one player at a time
            break
        transfers[giver] = Transfer(ordered[giver].number, ordered[-taker].number)
        heapreplace(givers, (negated + 1, giver))
        if short + 1 < min(ordered[-taker].seats, limit):
            heapreplace(takers, (short + 1, taker))
        else:
            heappop(takers)
    return tuple(transfers.values())
