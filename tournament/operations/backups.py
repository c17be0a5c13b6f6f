"""A backup is one SQLite file, whichever database is in use.

Its header holds a mark (application_id) and a CRC-32 of all that follows the header (user_version), since
SQLite's own check does not notice a changed value.
"""

import os
import subprocess
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from tournament.flushing import flush, put_in_place
from tournament.operations import packing
from tournament.operations.copying import copy_to_sqlite
from tournament.operations.drafts import draft_beside
from tournament.operations.encryption import Key
from tournament.operations.formats import Damaged, Format, NotABackup, opened
from tournament.operations.interpreter import DEADBUTTON
from tournament.queries.snapshot import snapshot

_MARK = b"DBTN"
_MARK_AT = 68  # the offset of application_id
_CHECKSUM_AT = 60  # the offset of user_version
_HEADER = 100  # bytes
_FLUSH_EVERY = 20_000  # steps of SQLite's machine, in which it writes a few MB at most
_YIELDING = 10  # a niceness that gets a tenth of a busy core; the lowest priority gets a seventieth, and starves


def back_up(path: Path) -> None:
    """Writes a backup to `path`. The file appears whole or not at all."""
    with draft_beside(path) as draft:
        _write(draft)
        seal(draft)
        put_in_place(draft, path)


def back_up_encrypted(path: Path, key: Key) -> None:
    with draft_beside(settings.HOME / "plain") as plain:
        back_up(plain)
        with packing.packed(plain, key) as packed, draft_beside(path) as draft:
            packing.copy(packed, draft)
            put_in_place(draft, path)


def _write(draft: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor, _flushing_as_it_writes(connection, draft):
            cursor.execute("VACUUM INTO %s", [str(draft)])
    else:
        with opened(draft) as target, snapshot():
            stored = Format(connection)
            Format(target).upgrade(to=stored)
            with _flushing_as_it_writes(target, draft):
                copy_to_sqlite(stored.models, connection, target)


@contextmanager
def _flushing_as_it_writes(sqlite: BaseDatabaseWrapper, draft: Path) -> Iterator[None]:
    """Makes SQLite wait for the disk after each small part. One flush of it all would hold up the taps' own."""
    sqlite.connection.set_progress_handler(lambda: flush(draft), _FLUSH_EVERY)
    try:
        yield
    except OperationalError as error:
        # SQLite reports only this of an error in the handler. It must not pass for damage to the database.
        if getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_INTERRUPT":
            raise OSError("The backup was interrupted, or its disk is full or failing.") from error
        raise
    finally:
        sqlite.connection.set_progress_handler(None, 0)


def back_up_during_play(path: Path, *, encrypted: bool = False) -> None:
    """Writes a backup without slowing the dealers' taps.

    Encrypting, or copying PostgreSQL's rows, keeps Python busy for long, so a process of low priority does that.
    """
    if connection.vendor == "sqlite" and not encrypted:
        back_up(path)
        return
    command = [*DEADBUTTON, "backup", str(path), *([] if encrypted else ["--plain"])]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        with suppress(AttributeError, OSError):  # not every system has priorities
            os.setpriority(os.PRIO_PROCESS, child.pid, _YIELDING)
        complaint = child.communicate()[1].decode(errors="replace").strip()
    if child.returncode:
        raise ChildProcessError(complaint.rpartition("\n")[2])


def database_size() -> int:
    """Returns the bytes that the database takes. A backup takes about as many, or fewer."""
    asking = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(asking[connection.vendor])
        return int(cursor.fetchone()[0])


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        _stamp(file, _MARK, _checksum(file))


def checksum_of(path: Path) -> str:
    """Returns the checksum that a backup was sealed with."""
    with path.open("rb") as file:
        return file.read(_HEADER)[_CHECKSUM_AT : _CHECKSUM_AT + 4].hex()


def unseal(path: Path) -> None:
    """Checks a working copy of a backup against its checksum, and then clears the mark and the checksum.

    A plain copy of a database has no checksum, and is accepted.
    """
    with path.open("r+b") as file:
        header = file.read(_HEADER)
        if not header.startswith(b"SQLite format 3\0"):
            raise NotABackup
        if header[_MARK_AT : _MARK_AT + 4] == _MARK and header[_CHECKSUM_AT : _CHECKSUM_AT + 4] != _checksum(file):
            raise Damaged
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
