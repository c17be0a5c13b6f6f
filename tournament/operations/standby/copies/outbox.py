"""The server's side of a SQLite copy: Litestream's files, each kept until the standby has it.

The first file of a run holds the whole database. Any doubt begins a new run, which costs one more whole copy.
"""

import json
import logging
import secrets
import shutil
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection, connections
from django.utils.translation import gettext as _

from tournament import instants
from tournament.flushing import flush
from tournament.operations import backups
from tournament.operations.alerts import disk_free
from tournament.operations.standby.copies import litestream, syncing
from tournament.operations.standby.trouble import Trouble
from tournament.refusal import Missing

_log = logging.getLogger(__name__)
_NEVER = "876000h"  # the standby applies each file as it comes, so nothing needs compacting
_KEPT_FOR_PLAY = 50 * 10**6  # bytes of the disk
_LITTLE = 5 * 10**6  # of files, as when the standby keeps up
_WAIT = 2  # seconds for a sync, after which the standby is told to ask again
_FLUSH_EVERY = 0.05
_SYNC_UNASKED_AFTER = 2
_UNASKED_FOR = 300  # seconds, after which the standby is taken to be off
_REST_AFTER_A_FAILURE = 10
_FAILURES = (OSError, sqlite3.Error, DatabaseError)


class Reached(NamedTuple):
    """Files up to `position` hold all that was committed before `as_of`."""

    position: int
    as_of: int


class _Run:
    def __init__(self, program: str, folder: Path) -> None:
        self.name = secrets.token_hex(8)
        self.files = folder / "files"
        self._fetched = 0
        self._folder = folder
        self._database = str(connection.settings_dict["NAME"])
        self._control = litestream.Control(folder, self._database)
        self._thread = ThreadPoolExecutor(1, "litestream")
        self._syncer: syncing.Syncer | None = None
        self._syncing: Future[Reached] | None = None
        folder.mkdir(mode=0o700)
        litestream.seem_to_have_a_snapshot(self.files)
        (folder / "settings.json").write_text(json.dumps(self._settings()))
        self._running = litestream.Running([program, "replicate", "-no-expand-env", "-config", "settings.json"], folder)

    def _settings(self) -> dict[str, object]:
        replica = {"type": "file", "path": str(self.files), "sync-interval": _NEVER}
        own = {"path": self._database, "meta-path": str(self._folder / "own"), "replica": replica}
        only_when_asked = {"monitor-interval": _NEVER, "checkpoint-interval": _NEVER, "truncate-page-n": 2**31 - 1}
        # It tries a write after each checkpoint, and must not wait for the lock that `syncing` holds.
        checkpoints = {"min-checkpoint-page-count": syncing.LONG_LOG, "busy-timeout": "1ms"}
        return {
            "socket": {"enabled": True, "path": litestream.SOCKET},  # relative, since a socket's path must be short
            "logging": {"level": "error"},
            "levels": [{"interval": _NEVER}],
            "snapshot": {"interval": _NEVER, "retention": _NEVER},
            "l0-retention": _NEVER,
            "dbs": [own | only_when_asked | checkpoints],
        }

    def reach_now(self, patience: float) -> Reached | None:
        """Returns None while a large file is still being written. It raises the failure of the sync before, too."""
        if self._syncing and self._syncing.done():
            self._syncing.result()
        if self._syncing is None or self._syncing.done():
            self._syncing = self._thread.submit(self._write_a_file)
            self._thread.submit(self._shorten_the_log)
        deadline = time.monotonic() + patience
        while not wait([self._syncing], min(patience, _FLUSH_EVERY)).done:
            if time.monotonic() >= deadline:
                return None
            self._flush_the_drafts()
        return self._syncing.result()

    def _flush_the_drafts(self) -> None:
        """Litestream would flush a whole copy at once, and the taps' own flushes would wait behind that."""
        if sys.platform != "win32":  # there, it could not rename a file that is open here
            for draft in self._folder.glob("*/ltx/0/*.tmp"):
                with suppress(OSError):
                    flush(draft)

    def _write_a_file(self) -> Reached:
        self._syncer = self._syncer or syncing.Syncer(self._control)
        while not self._running.has_ended:
            as_of = instants.now()
            try:
                if (self._folder / litestream.SOCKET).exists():
                    return Reached(self._syncer.sync(), as_of)
            except ChildProcessError as error:
                if "database is locked" not in str(error):  # it makes its tables between two taps
                    raise
            time.sleep(0.02)
        raise ChildProcessError(self._running.last_words())

    def _shorten_the_log(self) -> None:
        with suppress(*_FAILURES):  # if it lasts, the next sync fails too
            if self._syncer:
                self._syncer.shorten_the_log()

    def can_go_on_from(self, position: int) -> bool:
        numbers = litestream.numbers_in(self.files)
        return not numbers or numbers[0] - 1 <= position <= numbers[-1]

    def forget_before(self, position: int) -> None:
        """Litestream reads its latest file to find its place, so that one stays."""
        self._fetched = position
        litestream.remove_before(self.files, position)
        litestream.remove_before(self._folder / "own", position)
        for unused in self.files.glob("ltx/1/*.ltx"):  # it may compact once as it starts, whatever it is told
            unused.unlink()

    def unfetched(self) -> int:
        """Returns the bytes that wait for the standby."""
        waiting = [number for number in litestream.numbers_in(self.files) if number > self._fetched]
        return sum(litestream.file_in(self.files, number).stat().st_size for number in waiting)

    def stop(self) -> None:
        self._running.stop()
        self._thread.submit(self._close)
        self._thread.shutdown(wait=False)

    def _close(self) -> None:
        self._control.close()
        if self._syncer:
            self._syncer.close()
        connections.close_all()


class Outbox:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._run: _Run | None = None
        self._asked_at = 0.0
        self._sending: BinaryIO | None = None
        self._failure: tuple[float, Trouble] | None = None

    def offer(self, run: str | None, position: int, *, last: bool) -> tuple[str, Reached | None]:
        """Takes the last file that the standby has, and returns the present run and how far that has got.

        At the `last`, play is over here, so the disk is all for the copy.
        """
        with self._lock:
            self._asked_at = time.monotonic()
            if self._failure and time.monotonic() - self._failure[0] < _REST_AFTER_A_FAILURE and not last:
                raise Trouble(self._failure[1].code, self._failure[1].detail)
            with self._stopping_at_a_failure():
                if self._run and not self._run.can_go_on_from(position if run == self._run.name else 0):
                    self.stop()
                if self._run is None:
                    self._run = self._begin(0 if last else _KEPT_FOR_PLAY)
                if run == self._run.name:
                    self._run.forget_before(position)
                return self._run.name, self._run.reach_now(_WAIT)

    @contextmanager
    def _stopping_at_a_failure(self) -> Iterator[None]:
        try:
            yield
        except (Trouble, *_FAILURES) as error:
            trouble = error if isinstance(error, Trouble) else _worded(error)
            _log.error("The standby gets no copy. %s", trouble.detail)
            self.stop()
            self._failure = time.monotonic(), trouble
            raise Trouble(trouble.code, trouble.detail) from error

    def _begin(self, kept: int) -> _Run:
        program = litestream.program()
        if program is None:
            raise Trouble("no_litestream", _("Litestream is not installed on the server’s computer."))
        self.stop()
        if disk_free() < backups.database_size() + kept:  # two files, each compressed to less than half
            raise _disk_full()
        self._failure = None
        return _Run(program, _folder())

    def open(self, run: str, number: int) -> BinaryIO:
        self._asked_at = time.monotonic()
        with suppress(FileNotFoundError):
            if (present := self._run) and present.name == run:
                file = self._sending = litestream.file_in(present.files, number).open("rb")
                return file
        raise Missing("no_such_file", _("The server no longer has that part of the copy."))

    def tend(self) -> None:
        """Keeps the files and the write-ahead log from filling the disk, and clears what a killed server left."""
        with self._lock, suppress(Trouble), self._stopping_at_a_failure():
            unasked_for = time.monotonic() - self._asked_at
            is_fetching = self._sending and not self._sending.closed  # a whole copy, over a slow network
            if self._run is None or (unasked_for > _UNASKED_FOR and not is_fetching):
                self.stop()
            elif (waiting := self._run.unfetched()) > _LITTLE and disk_free() < _KEPT_FOR_PLAY:
                raise _disk_full()
            elif waiting > _KEPT_FOR_PLAY and waiting > _KEPT_FOR_PLAY + backups.database_size():
                self.stop()  # a whole copy is smaller
            elif unasked_for > _SYNC_UNASKED_AFTER:
                self._run.reach_now(0)

    def stop(self) -> None:
        with self._lock:
            if self._run:
                self._run.stop()
                self._run = None
            shutil.rmtree(_folder(), ignore_errors=True)


def _folder() -> Path:
    return Path(settings.HOME, "for-the-standby")


def _disk_full() -> Trouble:
    return Trouble("server_disk_full", _("The server’s disk is nearly full, and what is left is kept for play."))


def _worded(error: BaseException) -> Trouble:
    if disk_free() < _KEPT_FOR_PLAY:
        return _disk_full()
    return Trouble("copy_failed", _("Litestream failed on the server’s computer: %(why)s") % {"why": error})


outbox = Outbox()
