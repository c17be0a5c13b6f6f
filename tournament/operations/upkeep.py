"""A server's threads for background work. Play never depends on them."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils.translation import gettext_noop

from tournament import duty
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.operations import automatic

_log = logging.getLogger(__name__)
_LOOK_EVERY = 5  # seconds
_AFTER_A_FAILURE = 60


def tidy_and_back_up(after: int = automatic.EVERY) -> None:
    if duty.current() == "server" and automatic.back_up_if_due(after):
        _log.info("Saved an automatic backup.")
        SessionStore.clear_expired()
        perform("forget-expired", the_server(gettext_noop("Upkeep")))


def start(*chores: Callable[[], None]) -> None:
    """Starts a thread for the backups and one for each chore, so that a long backup delays no chore."""
    threading.Thread(target=_back_up, name="backups", daemon=True).start()
    for chore in chores:
        repeat(chore)


def repeat(chore: Callable[[], None], every: float | None = None) -> None:
    threading.Thread(target=_repeat, args=[chore, every], name=chore.__name__, daemon=True).start()


def _repeat(chore: Callable[[], None], every: float | None) -> None:
    while True:
        time.sleep(every or _LOOK_EVERY)
        try:
            chore()
        except Exception as error:  # the thread must survive an outage of the database
            _log.error("%s failed: %s", chore.__name__, str(error).partition("\n")[0])
        finally:
            connection.close()


def _back_up() -> None:
    began = time.monotonic()
    while True:
        time.sleep(_LOOK_EVERY)
        try:
            if not settings.REDIS_URL:
                tidy_and_back_up()
            elif (time.monotonic() - began) * 1000 > automatic.EVERY:  # the server backs up if no worker has done so
                tidy_and_back_up(after=2 * automatic.EVERY)
        except Exception as error:
            _log.error("The automatic backup failed: %s", error)
            time.sleep(_AFTER_A_FAILURE)
        finally:
            connection.close()
