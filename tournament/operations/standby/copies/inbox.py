"""The standby's side of a SQLite copy: it fetches Litestream's files, which Litestream applies to a database.

Each run has a folder. The copy from the run before stays until the new one is whole, so a take-over always has one.
"""

import re
import shutil
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from tournament.flushing import put_in_place
from tournament.operations.alerts import disk_free
from tournament.operations.standby.copies import litestream
from tournament.operations.standby.trouble import Unfit

_KEPT_FOR_PLAY = 50 * 10**6  # bytes of the disk, so that a take-over finds room
_APPLIED_WITHIN = 20  # seconds, at a take-over
Fetch = Callable[[str, int], Iterable[bytes]]


def folder() -> Path:
    return Path(settings.HOME, "standby")


def holds(run: str) -> bool:
    """Someone may have deleted it to free the disk."""
    return _Run(run).data.exists() and _Run(run).applied() > 0


class _Run:
    def __init__(self, name: str) -> None:
        if not re.fullmatch("[0-9a-f]{16}", name):
            raise ValueError(name)
        self.name = name
        self.folder = folder() / name
        self.data = self.folder / "copy.sqlite3"
        self._running: litestream.Running | None = None

    def fetched(self) -> int:
        return max([self.applied(), *litestream.numbers_in(self.folder)])

    def applied(self) -> int:
        """Litestream notes this once the pages are on the disk. After a crash it applies the later files again."""
        try:
            return int(Path(f"{self.data}-txid").read_text(), 16)
        except FileNotFoundError:
            return 0

    def keep_applying(self) -> None:
        if self._running and self._running.has_ended:
            why = self._running.last_words()
            self.stop()
            raise Unfit("copy_failed", _("Litestream failed on the standby’s computer: %(why)s") % {"why": why})
        if self._running is None and self.fetched():
            if not self.applied():
                self.data.unlink(missing_ok=True)  # it would not go on from half of a first copy
            following = ["-f", "-follow-interval", "50ms", "-o", self.data.name, self.folder.as_uri()]
            command = [litestream.require_on_the_standby(), "restore", *following]
            self._running = litestream.Running(command, self.folder)

    def finish_applying(self) -> None:
        """Until then the database may be half-way through a file, as it is after a crash."""
        deadline = time.monotonic() + _APPLIED_WITHIN
        while self.applied() < self.fetched():
            self.keep_applying()
            if time.monotonic() > deadline:
                raise Unfit("copy_failed", _("The standby cannot finish writing its copy. Check its disk."))
            time.sleep(0.02)

    def tidy(self) -> None:
        litestream.remove_before(self.folder, self.applied() + 1)
        (self.folder / "log").write_bytes(b"")  # it writes a line for each file

    def stop(self) -> None:
        if self._running:
            self._running.stop()
            self._running = None


class Inbox:
    """One thread fetches while another may take over. So each change is made under the lock, and none after `close`."""

    def __init__(self, whole: str | None) -> None:
        self._lock = threading.RLock()
        self._closed = False
        self._whole = self._latest = _Run(whole) if whole else None

    def position(self) -> tuple[str | None, int]:
        """Returns the latest run, and its last file that is here."""
        return (self._latest.name, self._latest.fetched()) if self._latest else (None, 0)

    def fetch(self, run: str, position: int, size: int, fetch: Fetch) -> None:
        """Fetches the run's files up to `position`. `size` is the database's."""
        with self._lock:
            if self._closed:
                return
            if self._latest is None or self._latest.name != run:
                self._begin(run)
            latest = self._latest
            assert latest
        for number in range(latest.fetched() + 1, position + 1):
            _require_room(size * 3 // 2 - (latest.data.stat().st_size if latest.applied() else 0) * 3 // 2)
            self._take(latest, number, fetch(run, number))

    def _begin(self, name: str) -> None:
        if self._latest and self._latest is not self._whole:
            self._latest.stop()
        self._clear_all_but(self._whole)
        self._latest = _Run(name)

    def _take(self, run: _Run, number: int, parts: Iterable[bytes]) -> None:
        folder().mkdir(mode=0o700, exist_ok=True)
        litestream.files_in(run.folder).mkdir(parents=True, exist_ok=True)
        draft = run.folder / f"draft-{threading.get_ident()}"
        try:
            with draft.open("wb") as file:
                file.writelines(parts)
            with self._lock:
                if not self._closed:
                    put_in_place(draft, litestream.file_in(run.folder, number))
                    run.keep_applying()
        finally:
            draft.unlink(missing_ok=True)

    def has(self, run: str, position: int) -> bool:
        with self._lock:
            if self._closed or self._latest is None or self._latest.name != run:
                return False
            self._latest.keep_applying()
            return self._latest.applied() >= max(position, 1)

    def rely_on(self, run: str, save_as: Path | None) -> None:
        """Makes the latest run the copy, and removes the one before unless it is to be saved."""
        with self._lock:
            if self._closed or self._latest is None or self._latest.name != run:
                return
            before, self._whole = self._whole, self._latest
            if before and before is not self._whole:
                with suppress(Unfit):
                    before.finish_applying()
                before.stop()
                if save_as:
                    before.data.replace(save_as)
                self._clear_all_but(self._whole)
            self._whole.tidy()

    def _clear_all_but(self, kept: _Run | None) -> None:
        for other in folder().glob("*"):
            if kept is None or other != kept.folder:
                shutil.rmtree(other)

    def require_ready(self) -> None:
        with self._lock:
            if self._whole is None or not holds(self._whole.name):
                raise _gone()
            self._whole.finish_applying()

    def become_the_data(self) -> None:
        """It may be called again after a failure or a crash."""
        with self._lock:
            assert self._whole
            if self._whole.data.exists():
                self.require_ready()
                self.close()
                remove_the_data()
                put_in_place(self._whole.data, Path(connection.settings_dict["NAME"]))
            elif not Path(connection.settings_dict["NAME"]).exists():
                raise _gone()
            self.close()
            shutil.rmtree(folder(), ignore_errors=True)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for run in filter(None, [self._whole, self._latest]):
                run.stop()


def remove_the_data() -> None:
    connection.close()
    for ending in ("-wal", "-shm", ""):
        Path(f"{connection.settings_dict['NAME']}{ending}").unlink(missing_ok=True)


def _gone() -> Unfit:
    return Unfit("copy_failed", _("The standby’s copy has been deleted. Restart the standby to fetch a new one."))


def _require_room(needed: int) -> None:
    if disk_free() < max(0, needed) + _KEPT_FOR_PLAY:
        raise disk_full()


def disk_full() -> Unfit:
    return Unfit("standby_disk_full", _("The standby’s disk is full. Free some space on it."))
