"""Smaller tables as the field shrinks. A size limits how many sit at a table, and takes no chair away."""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple, Protocol

from rules.table.felt import MOST_CHAIRS

NO_LIMIT = MOST_CHAIRS
_players, _seats = attrgetter("players"), attrgetter("seats")


class SizeStep(NamedTuple):
    players_left: int
    table_size: int


class _Table(Protocol):
    @property
    def players(self) -> int: ...
    @property
    def seats(self) -> int: ...


def step_in_force(steps: Sequence[SizeStep], left: int) -> SizeStep | None:
    return min((step for step in steps if left <= step.players_left), default=None)


def next_step(steps: Sequence[SizeStep], left: int) -> SizeStep | None:
    return max((step for step in steps if left > step.players_left), default=None)


def size_limit(steps: Sequence[SizeStep], left: int, final_table_size: int) -> int:
    """Returns how many may sit at one table. The final table may be larger than the step before it."""
    step = step_in_force(steps, left)
    if step is None:
        return NO_LIMIT
    return max(step.table_size, final_table_size) if left <= final_table_size else step.table_size


def capacity(tables: Sequence[_Table], limit: int) -> int:
    """Returns how many players these tables hold."""
    seats = map(_seats, tables)
    return sum(seats if limit == NO_LIMIT else map(min, seats, repeat(limit)))


def spare_seats(tables: Sequence[_Table], limit: int) -> int:
    """Returns how many more players fit, once those over the limit have moved. Below zero, some do not fit."""
    return capacity(tables, limit) - sum(map(_players, tables))


def tables_to_open(tables: Sequence[_Table], limit: int) -> int:
    """Returns how many more tables it takes to seat the same players within the limit."""
    return 0 if limit == NO_LIMIT else max(0, -(spare_seats(tables, limit) // limit))
