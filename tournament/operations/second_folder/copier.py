"""Makes one copy. It runs in a process of its own, since a share can hang whatever touches it.

No file in the second folder is ever written over. A new one is flushed and named before an older one is removed.
"""

import errno
import gc
import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypedDict

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock, Timeout

from tournament import instants
from tournament.flushing import put_in_place
from tournament.models import VenueEvent
from tournament.notes import Note
from tournament.operations import backups, encryption, outside, packing, retention
from tournament.operations.alerts import disk_free
from tournament.operations.drafts import draft_beside
from tournament.operations.encryption import Key
from tournament.operations.removing import remove_gently
from tournament.operations.second_folder import changes
from tournament.operations.second_folder.folder import MARKER, changes_to, copies_in, own_part
from tournament.outages import cause_of
from tournament.queries.activity import Progress, progress

_log = logging.getLogger(__name__)
# A new whole backup is due once the files of changes have together cost the stick so many times what one costs.
_WEAR = 4
_WEAR_WHEN_LARGE = 20  # a large one puts the copy behind, so it waits for a pause in play until then
_LARGE = 10 * 10**6  # bytes, packed
_PAUSE = 15 * 60_000
_ROOM_AT_HOME = 1.5  # times the database: a plain backup, and a packed one

Problem = Literal["gone", "full", "silent", "failed"]


class Whole(TypedDict):
    name: str
    size: int
    checksum: str
    terms: str  # under other terms, changes cannot be added to it
    transaction: str
    venue_event: int


class Copy(TypedDict):
    part: str
    whole: Whole
    changes: int  # how many files of changes have followed the whole backup
    written: int  # their bytes
    progress: Progress
    begun: int
    same_disk: bool


class Failure(TypedDict):
    part: str
    problem: Problem
    detail: str
    begun: int
    ended: int


class _Unfit(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


LAST = Note[Copy]("second-copy")
FAILURE = Note[Failure]("second-copy-failure")


def turn(wait: float = 0) -> FileLock:
    """The lock that is held while a copy is made."""
    return FileLock(settings.HOME / "second-copy.lock", timeout=wait)


def kept_whole() -> Path:
    """On SQLite, the whole backup is also kept at home, to compare with."""
    return Path(settings.HOME, "second-copy.sqlite3")


def terms(key: Key | None) -> str:
    found = [key and key["public"], MigrationRecorder(connection).migration_qs.count()]
    if connection.vendor == "postgresql":  # another database's transactions have other numbers
        with connection.cursor() as cursor:
            cursor.execute("SELECT oid, pg_postmaster_start_time() FROM pg_database WHERE datname = current_database()")
            found += cursor.fetchone()
    return " ".join(map(str, found))


def copy_to(folder: Path) -> None:
    gc.enable()
    with suppress(Timeout), turn():
        begun = instants.now()
        part = own_part(folder)
        try:
            LAST.write(_copy(part, begun))
        except (_Unfit, OSError, DatabaseError, sqlite3.Error) as error:
            _log.error("The copy to the second folder failed: %s", error)
            problem = error.problem if isinstance(error, _Unfit) else "failed"
            detail = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            FAILURE.write(Failure(part=str(part), problem=problem, detail=detail, begun=begun, ended=instants.now()))
        else:
            FAILURE.remove()
            outside.note_a_copy(begun)


def _copy(part: Path, begun: int) -> Copy:
    _require_the_marker(part)
    part.mkdir(mode=0o700, exist_ok=True)
    key = encryption.KEY.read()
    reached = progress()  # before the data is read, so that nothing can pass for copied that is not
    last = LAST.read()
    if last and _can_add_to(last, part, key) and not _is_worn(last, part, begun):
        size = _write_changes(last, part, key)
        whole, count, written = last["whole"], last["changes"] + 1, last["written"] + size
    else:
        whole, count, written = _write_whole(part, key, reached), 0, 0
    wanted = [part / whole["name"], *changes_to(part / whole["name"])[-2:]]
    for path in set(copies_in(part)) - set(wanted):
        path.unlink()
    same_disk = part.stat().st_dev == settings.HOME.stat().st_dev
    return Copy(
        part=str(part), whole=whole, changes=count, written=written, progress=reached, begun=begun, same_disk=same_disk
    )


def _require_the_marker(part: Path) -> None:
    if not (part.parent / MARKER).exists():
        raise _Unfit("gone")


def is_there(copy: Copy) -> bool:
    """Whether the folder has this copy. It may be another stick, or someone may have tidied it."""
    whole = Path(copy["part"], copy["whole"]["name"])
    if not whole.is_file() or whole.stat().st_size != copy["whole"]["size"]:
        return False
    return not copy["changes"] or whole.with_name(_name_of_changes(copy["whole"], copy["changes"])).is_file()


def _name_of_changes(whole: Whole, count: int) -> str:
    return whole["name"].replace("-whole.", f"-changes-{count:06}.")


def _can_add_to(last: Copy, part: Path, key: Key | None) -> bool:
    whole = last["whole"]
    if last["part"] != str(part) or whole["terms"] != terms(key) or not is_there(last):
        return False
    if VenueEvent.objects.filter(pk__gt=whole["venue_event"], command="erase-player").exists():
        return False  # the whole backup still names them
    kept = kept_whole()
    return connection.vendor == "postgresql" or (kept.exists() and backups.checksum_of(kept) == whole["checksum"])


def _is_worn(last: Copy, part: Path, now: int) -> bool:
    size = last["whole"]["size"]
    wear = _WEAR_WHEN_LARGE if size > _LARGE and now - last["begun"] < _PAUSE else _WEAR
    return last["written"] > wear * size and shutil.disk_usage(part).free > 2 * size and _has_room_at_home()


def _has_room_at_home() -> bool:
    kept = kept_whole().stat().st_size if kept_whole().exists() else 0
    return disk_free() + kept > _ROOM_AT_HOME * backups.database_size()


def _write_whole(part: Path, key: Key | None, reached: Progress) -> Whole:
    if not _has_room_at_home():
        raise OSError(errno.ENOSPC, "The server's own disk is nearly full, and what is left is kept for play")
    name = f"{retention.stamp()}-whole{packing.ending(key)}"
    under = terms(key)
    transaction = changes.oldest_transaction() if connection.vendor == "postgresql" else ""
    kept = kept_whole()
    remove_gently(kept)
    backups.back_up(kept)
    checksum = backups.checksum_of(kept)
    try:
        size = _send(kept, part / name, key)
    finally:
        if connection.vendor == "postgresql":
            remove_gently(kept)
    return Whole(
        name=name,
        size=size,
        checksum=checksum,
        terms=under,
        transaction=transaction,
        venue_event=reached["venue_event"],
    )


def _write_changes(last: Copy, part: Path, key: Key | None) -> int:
    whole = last["whole"]
    unrecorded = part / _name_of_changes(whole, last["changes"] + 1)
    unrecorded.unlink(missing_ok=True)  # left by a crash. The one before it is still there
    with draft_beside(kept_whole()) as draft:
        changes.write(draft, whole["checksum"], whole["transaction"] or kept_whole())
        return _send(draft, unrecorded, key)


def _send(plain: Path, path: Path, key: Key | None) -> int:
    """Packs a file into the second folder, and returns its size there."""
    unfinished = path.with_name("unfinished")
    with packing.packed(plain, key) as packed:
        size = packed.stat().st_size
        _require_the_marker(path.parent)
        try:
            unfinished.unlink(missing_ok=True)
            if shutil.disk_usage(path.parent).free < size:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            packing.copy(packed, unfinished)
            put_in_place(unfinished, path)
        except OSError as error:
            with suppress(OSError):
                unfinished.unlink()
            if cause_of(error) == "disk_full":
                raise _Unfit("full") from error
            raise
    return size
