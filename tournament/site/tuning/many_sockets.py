"""Lets Windows watch any number of sockets.

Daphne needs the loop that is built on `select()`, and there one call takes at most 512 sockets. One more raises an
error that ends the server.
"""

import select
import selectors
from collections.abc import Collection
from typing import Any

_AT_ONCE = 500
_LONGEST_SLEEP = 0.002  # seconds; only one batch can be slept on, so the others are heard this much later at most

_Ready = tuple[list[int], list[int], list[int]]


def _select(readers: Collection[int], writers: Collection[int], _errors: object, timeout: float | None) -> _Ready:
    most = max(len(readers), len(writers))
    if most > _AT_ONCE:
        timeout = _LONGEST_SLEEP if timeout is None else min(timeout, _LONGEST_SLEEP)
    reading, writing = sorted(readers), sorted(writers)  # so the listener and the loop's waker are in the first batch
    readable: list[int] = []
    writable: list[int] = []
    for first in reversed(range(0, most, _AT_ONCE)):
        batch = slice(first, first + _AT_ONCE)
        sleep = 0 if first or readable or writable else timeout
        ready, has_room, failed = select.select(reading[batch], writing[batch], writing[batch], sleep)
        readable += ready
        writable += has_room + failed  # Windows reports a connection that failed as an exception
    return readable, writable, []


def select_in_batches() -> None:
    """Changes only the selector that Linux and macOS do not use."""
    selector: Any = selectors.SelectSelector
    selector._select = staticmethod(_select)
