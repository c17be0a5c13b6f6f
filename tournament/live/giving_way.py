"""Play has priority: work for the public pauses while a tap is being served.

Python runs one thread at a time, so any other work slows the thread that serves the tap.
"""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds, by `perf_counter`: on Windows, `monotonic` moves in steps of 16 ms.
_STRETCH = 0.0005  # of work between two pauses
_LOOK_EVERY = 0.001
_LONGEST_PAUSE = 0.015  # so that the public gets something, however busy the room is
_LONGEST_TAP = 0.05  # a command that takes longer is a bulk job, or is waiting for a lock

_taps: dict[object, float] = {}  # when each began


@contextmanager
def serving_a_tap() -> Iterator[None]:
    _taps[tap := object()] = time.perf_counter()
    try:
        yield
    finally:
        del _taps[tap]


def _is_busy() -> bool:
    return max(_taps.copy().values(), default=-math.inf) > time.perf_counter() - _LONGEST_TAP


class GivingWay:
    """The pauses of one job. After `patience` seconds it waits for no more taps."""

    def __init__(self, patience: float = math.inf) -> None:
        self._patient_until = time.perf_counter() + patience
        self._next_pause = 0.0

    async def pause(self) -> None:
        """Call it before each step of a job on the event loop. After a stretch of work, it lets other work run."""
        if time.perf_counter() >= self._next_pause:
            await asyncio.sleep(0)
            for seconds in self._waits():
                await asyncio.sleep(seconds)

    def pause_the_thread(self) -> None:
        """The same, for a job on a thread of its own."""
        if time.perf_counter() >= self._next_pause:
            for seconds in self._waits():
                time.sleep(seconds)

    def _waits(self) -> Iterator[float]:
        until = min(self._patient_until, time.perf_counter() + _LONGEST_PAUSE)
        while _is_busy() and time.perf_counter() < until:
            yield _LOOK_EVERY
        self._next_pause = time.perf_counter() + _STRETCH
