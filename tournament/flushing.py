"""Flushes files to the disk, so that they survive a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


def flush(path: Path) -> None:
    _flush(path, os.O_RDWR)


def put_in_place(draft: Path, path: Path) -> None:
    """Renames a finished draft to `path`. After a power cut, `path` is either complete or unchanged."""
    flush(draft)
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        _flush(path.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
            with suppress(OSError):  # not every file system has the stronger call
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
