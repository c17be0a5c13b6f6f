"""Makes a backup every ten minutes while the data changes."""

import errno
import logging
from contextlib import suppress

from django.conf import settings
from filelock import FileLock, Timeout

from tournament import instants
from tournament.operations import backups, drafts, retention
from tournament.operations.alerts import disk_free
from tournament.queries.activity import latest_changes

_log = logging.getLogger(__name__)
EVERY = 10 * 60_000


def back_up_if_due(after: int = EVERY) -> bool:
    """Makes an automatic backup if one is due, and returns whether it did.

    One is due if data has changed since the last, which is at least `after` old, and no other process is making one.
    """
    with suppress(Timeout), FileLock(settings.HOME / "backup.lock", blocking=False):
        return _back_up_if_due(after)
    return False


def _back_up_if_due(after: int) -> bool:
    last = retention.latest() or 0
    changes = latest_changes()
    now = instants.now()
    if now - last < after or not any(last <= at <= now + retention.AHEAD for at in changes):
        return False
    _leave_room_for_play()
    backups.back_up_during_play(retention.new_path("auto"))
    try:
        retention.thin()
    except OSError as error:  # the new backup is good, and the next one tries again
        _log.error("The older backups could not be thinned: %s", error)
    return True


def _leave_room_for_play() -> None:
    drafts.clear_the_abandoned()
    found = retention.automatic()
    if found and disk_free() < 2 * found[-1].stat().st_size:
        raise OSError(errno.ENOSPC, "The disk is nearly full, and what is left is kept for play")
