"""Long lists of ids, cut to what one query can take."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")

_BATCH = 900  # within what older builds of SQLite take


def batches(values: Sequence[_T]) -> Iterable[Sequence[_T]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
