"""Has Litestream copy the server's commits, and lets the write-ahead log start again only when it has them all.

Left to itself, Litestream 0.5.10 loses any commit that comes between its last read of the log and its checkpoint. It
reports nothing, and the copy is damaged. So a reader of our own, the pin, keeps SQLite from reusing the log. The pin
moves only over what has been copied, and lets go of the log's end only while no one can write.

A pin that is set on a log which is all in the database does not hold it. The next taps would then overwrite
Litestream's place, and it would copy the whole database. So in a lull the pin stays where it is.
"""

import sqlite3
from contextlib import suppress

from django.db import connection

from tournament.engine.runner import wait_for_commands
from tournament.engine.writing import writing
from tournament.operations.standby.copies.litestream import Control

LONG_LOG = 2000  # pages
_LONGEST_SYNC = 600  # seconds
_TAPS_WAIT = 0.5


class Syncer:
    """For one thread. It must be made before Litestream reads anything."""

    def __init__(self, control: Control) -> None:
        self._control = control
        self._pin, self._spare = _reader(), _reader()
        self._move_the_pin()
        wait_for_commands()  # a write, so that the next pin holds
        self._move_the_pin()
        self._may_move = False

    def sync(self, patience: float = _LONGEST_SYNC, *, wait: bool = True) -> int:
        """Returns the number of the last file. With `wait`, that file is ready for the standby."""
        if self._may_move and self._data_version() != self._pinned_at:
            self._move_the_pin()
        self._may_move = False
        position = self._control.sync(patience, wait=wait)
        self._may_move = True
        return position

    def shorten_the_log(self) -> None:
        """For straight after a sync, which leaves little to do while the taps wait."""
        _busy, _pages, in_the_database = self._spare.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if in_the_database < LONG_LOG:  # it is short, or a backup is reading it
            return
        with writing(None), suppress(TimeoutError):
            self.sync(_TAPS_WAIT, wait=False)
            self._move_the_pin()
        wait_for_commands()  # this write starts the log again
        self.sync()  # before its old end is overwritten, or Litestream would copy the whole database

    def _move_the_pin(self) -> None:
        self._spare.execute("BEGIN")
        try:
            self._spare.execute("PRAGMA schema_version").fetchall()
            self._pin, self._spare = self._spare, self._pin
        finally:
            self._spare.rollback()
        self._pinned_at = self._data_version()

    def _data_version(self) -> int:
        """Returns a number that changes with each commit. It is the spare's own, so it holds until the pin moves."""
        return int(self._spare.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        self._pin.close()
        self._spare.close()


def _reader() -> sqlite3.Connection:
    reader = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    reader.executescript(connection.settings_dict["OPTIONS"]["init_command"])  # it checkpoints, so it must flush
    return reader
