"""Cuts long lists of ids, or of rows, into batches that fit in one query."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

_T = TypeVar("_T")

_BATCH = 900  # older builds of SQLite take at most 999 parameters


def batches(values: Sequence[_T]) -> Iterable[Sequence[_T]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))


def selections(columns: Mapping[str, list[Any]]) -> Iterable[tuple[str, list[list[Any]]]]:
    """Yields SELECTs for SQLite that give these rows in order, each with the lists of parameters to run it with.

    Handing SQLite a value takes longer than storing it, so one that all the rows share is sent once a batch. And
    after each run a thread must win Python's lock back, so a run for each row could take seconds on a busy server.
    """
    shared: list[Any] = []
    varying: list[list[Any]] = []
    selected = []
    for name, values in columns.items():
        if varying and values.count(values[0]) == len(values):  # the first is always listed, to make the rows
            shared.append(values[0])
            selected.append(f'%s AS "{name}"')
        else:
            varying.append(values)
            selected.append(f'column{len(varying)} AS "{name}"')
    rows = list(zip(*varying, strict=True))
    most = (_BATCH - len(shared)) // len(varying)
    by_length = defaultdict(list)
    for start in range(0, len(rows), most):
        batch = rows[start : start + most]
        by_length[len(batch)].append([*shared, *chain.from_iterable(batch)])
    for length, parameters in by_length.items():
        listed = ", ".join([f"({marks(len(varying))})"] * length)
        yield f"SELECT {', '.join(selected)} FROM (VALUES {listed})", parameters


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)
