"""A backup is one SQLite file, whichever database is in use.

Its header holds a mark (application_id) and a CRC-32 of all that follows the header (user_version), since
SQLite's own check does not notice a changed value.
"""

import errno
import os
import secrets
import subprocess
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.state import StateApps
from filelock import FileLock, Timeout

from tournament import instants
from tournament.flushing import put_in_place
from tournament.models import Event
from tournament.operations.alerts import disk_free
from tournament.operations.formats import DataError, Format, opened
from tournament.operations.interpreter import DEADBUTTON
from tournament.queries.snapshot import snapshot

_MARK = b"DBTN"
_MARK_AT = 68  # the offset of application_id
_CHECKSUM_AT = 60  # the offset of user_version
_HEADER = 100  # bytes
EVERY = 10 * 60_000
_AHEAD = 60_000  # a time further than this in the future is from before the clock was set back
_LATEST_KEPT = 12
_DAYS_KEPT = 14
_YIELDING = 10  # a niceness that gets a tenth of a busy core; the lowest priority gets a seventieth, and starves


def back_up(path: Path) -> None:
    """Writes a backup to `path`. The file appears whole or not at all."""
    with draft_beside(path) as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with opened(draft) as target, snapshot():
                stored = Format(connection)
                Format(target).upgrade(to=stored)
                copy(stored.models, connection, target)
        with draft.open("r+b") as file:
            _stamp(file, _MARK, _checksum(file))
        put_in_place(draft, path)


def back_up_during_play(path: Path) -> None:
    """Writes a backup without slowing the dealers' taps.

    Copying PostgreSQL's rows keeps Python busy for a long while, so a process of low priority does that.
    """
    if connection.vendor == "sqlite":
        back_up(path)
        return
    command = [*DEADBUTTON, "backup", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        with suppress(AttributeError, OSError):  # not every system has priorities
            os.setpriority(os.PRIO_PROCESS, child.pid, _YIELDING)
        complaint = child.communicate()[1].decode(errors="replace").strip()
    if child.returncode:
        raise ChildProcessError(complaint.rpartition("\n")[2])


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    draft.touch(mode=0o600)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def copy(models: StateApps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    with transaction.atomic(using=target.alias):
        for model in models.get_models(include_auto_created=True):
            rows = model._base_manager.using(source.alias).iterator(chunk_size=1000)
            while batch := list(islice(rows, 1000)):
                model._base_manager.using(target.alias).bulk_create(batch)


def unseal(path: Path) -> None:
    """Checks a working copy of a backup against its checksum, and then clears the mark and the checksum.

    A plain copy of a database has no checksum, and is accepted.
    """
    with path.open("r+b") as file:
        header = file.read(_HEADER)
        if not header.startswith(b"SQLite format 3\0"):
            raise DataError("That is not a Deadbutton backup. Nothing was changed.")
        if header[_MARK_AT : _MARK_AT + 4] == _MARK and header[_CHECKSUM_AT : _CHECKSUM_AT + 4] != _checksum(file):
            raise DataError("That backup is damaged. Nothing was changed.")
        _stamp(file, bytes(4), bytes(4))


def _checksum(file: BinaryIO) -> bytes:
    file.seek(_HEADER)
    total = 0
    while chunk := file.read(2**20):
        total = zlib.crc32(chunk, total)
    return total.to_bytes(4)


def _stamp(file: BinaryIO, mark: bytes, checksum: bytes) -> None:
    for position, value in ((_MARK_AT, mark), (_CHECKSUM_AT, checksum)):
        file.seek(position)
        file.write(value)


def new_path(occasion: str) -> Path:
    folder: Path = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{instants.moment(instants.now()):%Y%m%d-%H%M%S-%f}.sqlite3"


def _automatic() -> list[Path]:
    """Returns the automatic backups, oldest first, without those dated in the future by a clock since set back."""
    soon = instants.now() + _AHEAD
    return [path for path in _all_automatic() if _begun(path) <= soon]


def _all_automatic() -> list[Path]:
    return sorted((settings.HOME / "backups").glob("auto-????????-??????-??????.sqlite3"))


def _begun(path: Path) -> int:
    return instants.of(datetime.strptime(path.stem + "+0000", "auto-%Y%m%d-%H%M%S-%f%z"))


def latest() -> int | None:
    """Returns when the last automatic backup began, or None if there is none."""
    found = _automatic()
    return _begun(found[-1]) if found else None


def back_up_if_due(after: int = EVERY) -> bool:
    """Makes an automatic backup if one is due, and returns whether it did.

    One is due if there has been play since the last, which is at least `after` old, and no other process is making one.
    """
    with suppress(Timeout), FileLock(settings.HOME / "backup.lock", blocking=False):
        return _back_up_if_due(after)
    return False


def _back_up_if_due(after: int) -> bool:
    last = latest() or 0
    played = Event.objects.order_by("-pk").values_list("at", flat=True).first()
    now = instants.now()
    if played is None or not last <= played <= now + _AHEAD or now - last < after:
        return False
    _leave_room_for_play()
    back_up_during_play(new_path("auto"))
    _set_aside_the_misdated()
    _prune()
    return True


def _leave_room_for_play() -> None:
    found = _automatic()
    if found and disk_free() < 2 * found[-1].stat().st_size:
        raise OSError(errno.ENOSPC, "The disk is nearly full, and what is left is kept for play")


def _set_aside_the_misdated() -> None:
    """Renames the backups that are dated in the future, so that nobody restores one as the newest."""
    for path in set(_all_automatic()) - set(_automatic()):
        path.rename(path.with_stem(path.stem.replace("auto", "before-clock-change")))


def _prune() -> None:
    found = _automatic()
    each_day = list({path.name[: len("auto-YYYYMMDD")]: path for path in found}.values())
    for path in set(found) - set(found[-_LATEST_KEPT:]) - set(each_day[-_DAYS_KEPT:]):
        path.unlink(missing_ok=True)
