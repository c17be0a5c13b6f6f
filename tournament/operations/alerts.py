"""What is wrong with the server's computer, as facts that the staff's pages put into words."""

import shutil

from django.conf import settings

from tournament import instants

_LOW_DISK = 10**9  # bytes


def disk_free() -> int:
    """In bytes, on the disk of the data folder. A folder that has gone takes nothing more."""
    try:
        return shutil.disk_usage(settings.HOME).free
    except OSError:
        return 0


def current() -> dict[str, int]:
    """Empty when all is well."""
    found = {}
    if step := instants.keeper().time().step:
        found["clock_step_seconds"] = round(step / 1000)
    if (free := disk_free()) < _LOW_DISK:
        found["disk_free_mb"] = free // 10**6
    return found
