"""Pauses a broadcast to a crowd while a tap is being served.

Python runs one thread at a time, so a loop that is busy sending slows the thread that serves the tap.
"""

import asyncio
import time
from collections.abc import Callable

_LOOK_EVERY = 0.002  # seconds
_LONGEST_PAUSE = 0.015  # seconds; a command that takes longer is not a tap
_PATIENT_FOR = 0.5  # seconds into a broadcast, so that steady play cannot keep the boards waiting


class GivingWay:
    """The pauses of one broadcast."""

    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._patient_until = time.monotonic() + _PATIENT_FOR

    async def pause(self) -> None:
        """Lets the loop's other work run, then waits briefly if the server is busy."""
        await asyncio.sleep(0)
        until = min(self._patient_until, time.monotonic() + _LONGEST_PAUSE)
        while self._is_busy() and time.monotonic() < until:
            await asyncio.sleep(_LOOK_EVERY)
