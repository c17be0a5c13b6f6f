"""What is wrong with the server's computer, as facts that the staff's pages put into words."""

import math
import shutil
import time
from contextlib import suppress

from django.conf import settings

from tournament import instants

_LOW_DISK = 10**9  # bytes
_FULL = "connection-limit"  # a file, so that the staff are told whichever process they are on
_NOTED_EVERY = 30  # seconds
_TOLD_FOR = 120
_noted_at = -math.inf
of_the_copies: dict[str, int] = {}  # kept current by second_folder/watching.py
of_the_standby: dict[str, int] = {}  # and by standby/watching.py


def note_full(connections: int) -> bool:
    """Notes that spectators are being turned away at so many connections, unless that has just been noted."""
    global _noted_at
    if time.monotonic() - _noted_at < _NOTED_EVERY:
        return False
    with suppress(OSError):  # there may be no file left to open
        (settings.HOME / _FULL).write_text(str(connections))
        _noted_at = time.monotonic()
        return True
    return False


def forget_full() -> None:
    """For a server that starts, perhaps with a higher limit."""
    with suppress(OSError):
        (settings.HOME / _FULL).unlink()


def disk_free() -> int:
    """Returns the free bytes on the data folder's disk, or 0 if the folder is gone."""
    try:
        return shutil.disk_usage(settings.HOME).free
    except OSError:
        return 0


def current() -> dict[str, int]:
    """Returns the present alerts by name. There are none when all is well."""
    found = of_the_copies | of_the_standby
    if step := instants.keeper().time().step:
        found["clock_step_seconds"] = round(step / 1000)
    if (free := disk_free()) < _LOW_DISK:
        found["disk_free_mb"] = free // 10**6
    with suppress(OSError, ValueError):
        if abs(time.time() - (settings.HOME / _FULL).stat().st_mtime) < _TOLD_FOR:
            found["connection_limit"] = int((settings.HOME / _FULL).read_text())
    return found
