"""Chooses when Python makes a full garbage collection, which in a full room stops the server for up to a second.

Left alone, it does so at any moment in play. Little needs it, since closed sockets leave no cycles behind.
"""

import gc
import sys
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from twisted.internet import reactor

from tournament.engine import runner

_NEVER = 2**31 - 1
_A_CONNECTION = 200  # blocks of memory, which are no garbage while it is open
_GROWTH = 1.2  # of the heap since the last sweep: enough to sweep in the next lull
_MOST_GROWTH = 4  # enough to sweep at once
_A_LULL = 30  # seconds without a command


class Sweeper:
    def __init__(self) -> None:
        gc.freeze()  # what start-up loaded stays for good. Too little of it is garbage to be worth a search
        gc.set_threshold(2000, 3, _NEVER)  # the young generations are still swept, in a few milliseconds
        self._blocks_after_sweep = sys.getallocatedblocks()
        self._quiet_for = 0

    def note_a_command(self, _tournaments: object = None) -> None:
        self._quiet_for = 0

    def look(self, connections: int) -> None:
        """Sweeps if that is due. Call it every second."""
        self._quiet_for += 1
        growth = (sys.getallocatedblocks() - _A_CONNECTION * connections) / max(1, self._blocks_after_sweep)
        if (growth > _GROWTH and self._quiet_for >= _A_LULL) or growth > _MOST_GROWTH:
            gc.collect()
            self._blocks_after_sweep = sys.getallocatedblocks()


class SweepsAtQuietMoments(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._sweeper = Sweeper()
        runner.listeners.append(self._sweeper.note_a_command)
        self._look(0)

    def _look(self, turn: int) -> None:
        """Also sweeps the young. Python counts objects made less those freed, so it would let a storm's pile up."""
        gc.collect(0 if turn % 4 else 1)
        if turn % 10 == 0:
            self._sweeper.look(len(self.connections))
        reactor.callLater(0.1, self._look, turn + 1)  # type: ignore[arg-type]
