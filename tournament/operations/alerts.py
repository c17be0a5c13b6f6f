"""What is wrong with the server's computer, as facts that the staff's pages put into words."""

import shutil

from django.conf import settings

from tournament import instants

_LOW_DISK = 10**9  # bytes


def disk_free() -> int:
    """Returns the free bytes on the data folder's disk, or 0 if the folder is gone."""
    try:
        return shutil.disk_usage(settings.HOME).free
    except OSError:
        return 0


def current() -> dict[str, int]:
    """Returns the present alerts by name. There are none when all is well."""
    found = {}
    if step := instants.keeper().time().step:
        found["clock_step_seconds"] = round(step / 1000)
    if (free := disk_free()) < _LOW_DISK:
        found["disk_free_mb"] = free // 10**6
    return found
