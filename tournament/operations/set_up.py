"""Creates the data, or upgrades it after a backup."""

import logging

from django.db import connection

from tournament import duty
from tournament.models import Venue
from tournament.operations import backups, locks, retention
from tournament.operations.formats import DataError, Format

_log = logging.getLogger(__name__)


def set_up(*, upgrade: bool) -> None:
    """Creates the data if there is none. With `upgrade`, it also backs up and upgrades older data.

    Only `serve` and `restore` upgrade, so that another command of a newer release cannot change a running server's
    data.
    """
    if duty.current() == "standby":
        raise DataError("This computer is a standby, and has no data of its own. Run that on the server.")
    with locks.setting_up():
        stored = Format(connection)
        if stored.newer:
            raise DataError(
                "This data was stored by a newer Deadbutton. Upgrade, or restore a backup from this release."
            )
        if stored.applied and stored.behind:
            if not upgrade:
                raise DataError("This data is from an older Deadbutton. Run `deadbutton serve` once to upgrade it.")
            backups.back_up(saved := retention.new_path("before-upgrade"))
            _log.info("Upgrading the data. The backup from before is %s", saved)
        if stored.behind:
            stored.upgrade()
        if not Venue.objects.exists():
            Venue.objects.create(pk=1)
