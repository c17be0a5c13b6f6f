"""Puts a checked upload in place. The server restarts around it, so that nothing in its memory outlives the data."""

import logging
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psycopg
from django.db import DatabaseError
from django.utils.translation import gettext as _

from tournament import instants
from tournament.operations import locks, outside, restoring
from tournament.operations.formats import DataError
from tournament.operations.interpreter import DEADBUTTON
from tournament.operations.uploads.receiving import UPLOAD, Upload, held, out_of_turn, part, remove_the_files
from tournament.refusal import Missing, Refusal

_log = logging.getLogger(__name__)
_ASKED = "_DEADBUTTON_RESTORE"  # only the process that follows has it, so no later start restores by surprise
_REPLY_TAKES = 0.5  # seconds
_LAST_SERVER_ENDS = 10  # seconds
_CAN_EXEC = sys.platform != "win32"
_asked: str | None = None


def confirm(upload: str) -> Upload:
    global _asked
    with held(upload) as found:
        if found["stage"] in ("restoring", "restored"):
            return found  # it was asked twice
        if found["stage"] != "ready":
            raise out_of_turn()
        if locks.servers_on_postgresql() > 1:
            raise Refusal(
                "other_servers", _("Other servers are running on this database. Stop all but this one first.")
            )
        found["stage"] = "restoring"
        UPLOAD.write(found)
    _asked = upload
    threading.Timer(_REPLY_TAKES, signal.raise_signal, [signal.SIGTERM]).start()
    return found


def start_again_if_asked(port: int) -> None:
    """For a server that has stopped. It does not return if a restore has been confirmed."""
    if _asked is None:
        return
    _log.info("Starting again, to restore a backup.")
    os.environ[_ASKED] = _asked
    command = [*DEADBUTTON, *sys.argv[1:], "--port", str(port)]
    sys.stdout.flush()
    if _CAN_EXEC:
        os.execv(command[0], command)
    subprocess.Popen(command)  # Windows's exec does no more than this, and breaks arguments that have spaces
    os._exit(0)


def finish() -> None:
    """For a server that starts. If the restore fails, it serves the data that it had."""
    asked = os.environ.pop(_ASKED, None)
    found = UPLOAD.read()
    if found is None or found["stage"] != "restoring":
        return
    with suppress(Missing), held(found["id"]) as found:
        if found["stage"] != "restoring":  # another server has seen to it
            return
        if asked == found["id"]:
            _restore(found)
        else:
            found["stage"] = "failed"
            found["problem"] = _("The server was stopped during the restore. The venue’s log says if it was done.")
        UPLOAD.write(found)
        remove_the_files()


def _restore(upload: Upload) -> None:
    try:
        with locks.no_server_running(wait=_LAST_SERVER_ENDS):
            saved = restoring.replace_with(part(upload["id"], "ready"), upload["key"])
    except (DataError, OSError, DatabaseError, psycopg.Error) as error:
        why = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        _log.error("The restore failed: %s", why)
        upload["stage"] = "failed"
        upload["problem"] = _("The data is as it was. The cause: %(why)s") % {"why": why}
    else:
        _log.info("Restored a backup. The data from before is in %s", saved)
        outside.note_a_copy(instants.now())
        upload["stage"] = "restored"
        upload["saved"] = saved.name if saved else None
