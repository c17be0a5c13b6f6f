"""The server's side of a SQLite copy: Litestream's files, each kept until the standby has it.

The first file of a run holds the whole database. Any doubt begins a new run, which costs one more whole copy.
"""

import json
import logging
import secrets
import shutil
import subprocess
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, NamedTuple

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from tournament import instants
from tournament.operations import backups
from tournament.operations.alerts import disk_free
from tournament.operations.standby.copies import litestream
from tournament.operations.standby.trouble import Trouble
from tournament.refusal import Missing

_log = logging.getLogger(__name__)
_NEVER = "876000h"  # the standby applies each file as it comes, so nothing needs compacting
_KEPT_FOR_PLAY = 50 * 10**6  # bytes of the disk
_WAIT = 2  # seconds for a sync, after which the standby is told to ask again
_LONGEST_SYNC = 600
_UNASKED_FOR = 300  # seconds, after which the standby is taken to be off
_REST_AFTER_A_FAILURE = 10


class Reached(NamedTuple):
    """Files up to `position` hold all that was committed before `as_of`."""

    position: int
    as_of: int


class _Run:
    def __init__(self, program: str, folder: Path) -> None:
        self.name = secrets.token_hex(8)
        self.files = folder / "files"
        self._folder = folder
        self._database = str(connection.settings_dict["NAME"])
        self._sync = [program, "sync", "-socket", "socket", "-wait", "-timeout", str(_LONGEST_SYNC), self._database]
        self._syncer = ThreadPoolExecutor(1, "litestream")
        self._syncing: Future[Reached] | None = None
        folder.mkdir(mode=0o700)
        (folder / "settings.json").write_text(json.dumps(self._settings()))
        self._running = litestream.Running([program, "replicate", "-no-expand-env", "-config", "settings.json"], folder)

    def _settings(self) -> dict[str, object]:
        replica = {"type": "file", "path": str(self.files), "sync-interval": "10s"}
        own = {"path": self._database, "meta-path": str(self._folder / "own"), "monitor-interval": "10s"}
        return {
            "socket": {"enabled": True, "path": "socket"},  # relative, since a socket's path must be short
            "logging": {"level": "error"},
            "levels": [{"interval": _NEVER}],
            "snapshot": {"interval": _NEVER, "retention": _NEVER},
            "l0-retention": _NEVER,
            "dbs": [own | {"replica": replica}],
        }

    def reach_now(self) -> Reached | None:
        """Returns None while a large file is still being written."""
        if self._syncing is None or self._syncing.done():
            self._syncing = self._syncer.submit(self._write_a_file)
        try:
            return self._syncing.result(_WAIT)
        except TimeoutError:
            return None

    def _write_a_file(self) -> Reached:
        while not (self._folder / "socket").exists() and not self._running.has_ended:
            time.sleep(0.02)
        if self._running.has_ended:
            raise ChildProcessError(self._running.last_words())
        as_of = instants.now()
        done = subprocess.run(self._sync, cwd=self._folder, capture_output=True, check=False)
        if done.returncode:
            raise ChildProcessError(litestream.last_line(done.stdout + done.stderr))
        return Reached(json.loads(done.stdout)["replicated_txid"], as_of)

    def can_go_on_from(self, position: int) -> bool:
        numbers = litestream.numbers_in(self.files)
        return not numbers or numbers[0] - 1 <= position <= numbers[-1]

    def forget_before(self, position: int) -> None:
        """Litestream reads its latest file to find its place, so that one stays."""
        litestream.remove_before(self.files, position)
        litestream.remove_before(self._folder / "own", position)
        for unused in self.files.glob("ltx/[1-9]/*.ltx"):  # it makes a snapshot as it starts, whatever it is told
            unused.unlink()

    def stop(self) -> None:
        self._running.stop()
        self._syncer.shutdown()


class Outbox:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._run: _Run | None = None
        self._asked_at = 0.0
        self._failure: tuple[float, Trouble] | None = None

    def offer(self, run: str | None, position: int) -> tuple[str, Reached | None]:
        """Takes the last file that the standby has, and returns the present run and how far that has got."""
        with self._lock:
            self._asked_at = time.monotonic()
            if self._failure and time.monotonic() - self._failure[0] < _REST_AFTER_A_FAILURE:
                raise Trouble(self._failure[1].code, self._failure[1].detail)
            try:
                return self._offer(run, position)
            except OSError as error:
                sentence = _("Litestream failed on the server’s computer: %(why)s") % {"why": error}
                trouble = Trouble("copy_failed", sentence)
            except Trouble as refusal:
                trouble = refusal
            _log.error("The standby gets no copy. %s", trouble.detail)
            self.stop()
            self._failure = time.monotonic(), trouble
            raise trouble

    def _offer(self, run: str | None, position: int) -> tuple[str, Reached | None]:
        if self._run and not self._run.can_go_on_from(position if run == self._run.name else 0):
            self.stop()
        if self._run is None:
            self._run = self._begin()
        if run == self._run.name:
            self._run.forget_before(position)
        _leave_room(0)
        return self._run.name, self._run.reach_now()

    def _begin(self) -> _Run:
        program = litestream.program()
        if program is None:
            raise Trouble("no_litestream", _("Litestream is not installed on the server’s computer."))
        self.stop()
        _leave_room(backups.database_size())  # three files, each compressed to about a third
        return _Run(program, _folder())

    def open(self, run: str, number: int) -> BinaryIO:
        self._asked_at = time.monotonic()
        try:
            if self._run and self._run.name == run:
                return litestream.file_in(self._run.files, number).open("rb")
        except FileNotFoundError:
            pass
        raise Missing("no_such_file", _("The server no longer has that part of the copy."))

    def stop_if_unasked(self) -> None:
        """Or the files would fill the disk while the standby is off. This also clears what a killed server left."""
        with self._lock:
            if self._run is None or time.monotonic() - self._asked_at > _UNASKED_FOR:
                self.stop()

    def stop(self) -> None:
        with self._lock:
            if self._run:
                self._run.stop()
                self._run = None
            shutil.rmtree(_folder(), ignore_errors=True)


def _folder() -> Path:
    return Path(settings.HOME, "for-the-standby")


def _leave_room(needed: int) -> None:
    if disk_free() < needed + _KEPT_FOR_PLAY:
        raise Trouble("server_disk_full", _("The server’s disk is nearly full, and what is left is kept for play."))


outbox = Outbox()
