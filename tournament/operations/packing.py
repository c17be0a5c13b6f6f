"""A backup on its way out of the data folder and back: compressed, and encrypted if there is a passphrase."""

import errno
import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from django.conf import settings

from tournament.operations import encryption
from tournament.operations.alerts import disk_free
from tournament.operations.drafts import draft_beside
from tournament.operations.encryption import Key, Unlocker
from tournament.operations.formats import Damaged

_LEVEL = 3  # the default takes twice as long, to save an eighth
_PART = 4 * 2**20  # bytes
_LEFT_FOR_PLAY = 100 * 10**6
# How such files begin, whatever they are named.
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"


def compress(plain: Path, target: Path, name: str = "") -> None:
    with plain.open("rb") as source, target.open("wb") as file, gzip.GzipFile(name, "wb", _LEVEL, file) as packing:
        _pour(source, packing)


def copy(path: Path, target: Path) -> None:
    with path.open("rb") as source, target.open("wb") as file:
        _pour(source, file)


def _pour(source: BufferedIOBase, target: BufferedIOBase) -> None:
    while part := source.read(_PART):
        target.write(part)
        os.fsync(target)  # one flush of it all would keep the taps from the disk


def ending(key: Key | None) -> str:
    return ".zip" if key else ".sqlite3.gz"


@contextmanager
def packed(plain: Path, key: Key | None) -> Iterator[Path]:
    """Yields a draft in the data folder, so that nothing unencrypted is ever written elsewhere."""
    with draft_beside(settings.HOME / "packed") as compressed:
        compress(plain, compressed)
        if key is None:
            yield compressed
            return
        with draft_beside(compressed) as locked:
            encryption.lock(compressed, locked, key)
            yield locked


def unpack(path: Path, plain: Path, unlocker: Unlocker) -> None:
    if not _begins(path, _ZIP):
        _decompress(path, plain)
        return
    with draft_beside(plain) as compressed:
        unlocker.unlock(path, compressed)
        _decompress(compressed, plain)


def _begins(path: Path, mark: bytes) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def _decompress(path: Path, plain: Path) -> None:
    with path.open("rb") as file, plain.open("wb") as target:
        source = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file
        try:
            while part := source.read(_PART):
                if target.tell() > _LEFT_FOR_PLAY > disk_free():
                    raise OSError(errno.ENOSPC, "The disk is nearly full, and what is left is kept for play")
                target.write(part)
                os.fsync(target)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Damaged from error
