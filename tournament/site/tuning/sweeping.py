"""Chooses when Python makes a full garbage collection, which in a full room stops the server for half a second.

Left alone, it does so at any moment in play. What makes it necessary is sockets closing, or the heap growing.
"""

import gc
import sys
from typing import Any

from daphne.server import Server

_NEVER = 2**31 - 1
_A_CROWD = 500  # sockets
_GROWTH = 1.2  # of the heap since the last sweep: enough to sweep at the next quiet moment
_MOST_GROWTH = 4  # enough to sweep at once


class Sweeper:
    def __init__(self) -> None:
        gc.collect()
        gc.freeze()  # what start-up loaded stays for good
        gc.set_threshold(5000, 4, _NEVER)  # the young generations are still swept, in a few milliseconds
        self._blocks = sys.getallocatedblocks()
        self._blocks_after_sweep = self._blocks
        self._sockets_since_sweep = 0
        self._sockets_since_look = 0

    def note_a_socket(self) -> None:
        """Counts a socket that has opened or closed."""
        self._sockets_since_look += 1

    def look(self) -> None:
        """Sweeps if that is due, once any crowd has finished coming or going and any bulk command has ended."""
        blocks_before = self._blocks
        self._blocks = sys.getallocatedblocks()
        quiet = self._sockets_since_look < _A_CROWD / 10 and self._blocks < 1.05 * blocks_before
        self._sockets_since_sweep += self._sockets_since_look
        self._sockets_since_look = 0
        growth = self._blocks / max(1, self._blocks_after_sweep)
        due = self._sockets_since_sweep >= _A_CROWD or growth > _GROWTH
        if (due and quiet) or growth > _MOST_GROWTH:
            gc.collect()
            self._blocks_after_sweep = sys.getallocatedblocks()
            self._sockets_since_sweep = 0


class SweepsAtQuietMoments(Server):  # type: ignore[misc]
    def run(self) -> None:
        self._sweeper = Sweeper()
        super().run()

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if action in ("connected", "disconnected"):
            self._sweeper.note_a_socket()

    def application_checker(self) -> None:
        """Daphne calls this every second, to let go of closed connections."""
        super().application_checker()
        self._sweeper.look()
