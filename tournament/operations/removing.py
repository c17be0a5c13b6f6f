"""Removes a large file a little at a time. Freeing it all at once can keep the taps from the disk for a while."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    import fcntl

_STEP = 4 * 2**20  # bytes
_REST = 0.01  # seconds after each step


def remove_gently(path: Path) -> None:
    """Removes a file, if it is there. Only Linux can tell that nobody is copying it, so elsewhere it goes at once."""
    if sys.platform == "linux":
        with suppress(OSError), path.open("r+b") as file:
            path.unlink()
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)  # refused if it is open anywhere else
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
            left = os.fstat(file.fileno())
            if not left.st_nlink:  # or it lives on under another name
                for size in range(left.st_size - _STEP, 0, -_STEP):
                    file.truncate(size)
                    os.fsync(file)
                    time.sleep(_REST)
    path.unlink(missing_ok=True)
