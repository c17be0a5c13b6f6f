"""Tells why the data cannot be read or written, from the error that SQLite, PostgreSQL or the system gave."""

import errno
from typing import Literal

from django.utils.translation import gettext as _

from tournament.refusal import Unavailable

Cause = Literal["locked", "disk_full", "disk_error"]

_CAUSES: dict[object, Cause] = {
    "SQLITE_BUSY": "locked",
    "SQLITE_FULL": "disk_full",
    "SQLITE_IOERR": "disk_error",  # also given for a quota, and for a full disk under SQLite's shared memory
    "55P03": "locked",  # PostgreSQL's lock_not_available
    "53100": "disk_full",
    "58030": "disk_error",
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EIO: "disk_error",
}


def cause_of(error: BaseException) -> Cause | None:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno)
    source = error.__cause__ or error  # Django wraps the driver's error
    if name := getattr(source, "sqlite_errorname", None):
        return _CAUSES.get("_".join(name.split("_")[:2]))  # without the extended code, as in SQLITE_IOERR_WRITE
    return _CAUSES.get(getattr(source, "sqlstate", None))


def unavailable(cause: Cause | None) -> Unavailable:
    sentence = {
        "locked": _("Another program or a long command has this data locked. Try again in a moment."),
        "disk_full": _("The server’s disk is full. Free some space on it, then try again."),
        "disk_error": _("The server cannot use its disk, which may be full or failing."),
        None: _("The server cannot reach or write its database. Try again in a moment."),
    }[cause]
    return Unavailable("unavailable", sentence, cause=cause)
