"""Cuts long lists of ids into batches that fit in one query."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")

_BATCH = 900  # older builds of SQLite take at most 999 parameters


def batches(values: Sequence[_T]) -> Iterable[Sequence[_T]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
