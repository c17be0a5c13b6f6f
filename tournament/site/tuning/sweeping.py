"""When Python's garbage collector looks at everything. In a full room it stops the server for half a second."""

import gc
import sys

_NEVER = 2**31 - 1
_A_CROWD = 500  # sockets
_GROWTH, _MOST_GROWTH = 1.2, 4


class Sweeper:
    """Left alone, the collector sweeps at any moment in play. What needs it is a closed socket, or a grown heap."""

    def __init__(self) -> None:
        gc.collect()
        gc.freeze()  # what start-up loaded stays for good
        gc.set_threshold(5000, 4, _NEVER)  # the young generations are still swept, in a few milliseconds
        self._swept_to = self._blocks = sys.getallocatedblocks()
        self._unswept = self._lately = 0  # sockets that came or went: since the sweep, and since the last look

    def note_a_socket(self) -> None:
        self._lately += 1

    def look(self) -> None:
        """Every second. It waits for a crowd to finish coming or going, and for a bulk command to end."""
        before, self._blocks = self._blocks, sys.getallocatedblocks()
        calm = self._lately < _A_CROWD / 10 and self._blocks < 1.05 * before
        self._unswept, self._lately = self._unswept + self._lately, 0
        growth = self._blocks / max(1, self._swept_to)
        if growth > _MOST_GROWTH or (calm and (self._unswept >= _A_CROWD or growth > _GROWTH)):
            gc.collect()
            self._swept_to, self._unswept = sys.getallocatedblocks(), 0
