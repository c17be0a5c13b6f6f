"""Puts a checked upload in place. The server restarts around it, so that nothing in its memory outlives the data."""

import logging
import os
from contextlib import suppress

import psycopg
from django.db import DatabaseError
from django.utils.translation import gettext as _

from tournament import instants
from tournament.operations import locks, outside, restarts, restoring
from tournament.operations.formats import DataError
from tournament.operations.uploads.receiving import UPLOAD, Upload, held, out_of_turn, part, remove_the_files
from tournament.refusal import Missing

_log = logging.getLogger(__name__)
_ASKED = "_DEADBUTTON_RESTORE"  # only the process that follows has it, so no later start restores by surprise
_LAST_SERVER_ENDS = 10  # seconds


def confirm(upload: str) -> Upload:
    with held(upload) as found:
        if found["stage"] in ("restoring", "restored"):
            return found  # it was asked twice
        if found["stage"] != "ready":
            raise out_of_turn()
        if locks.servers_on_postgresql() > 1:
            raise restarts.other_servers()
        found["stage"] = "restoring"
        UPLOAD.write(found)
    _log.info("Starting again, to restore a backup.")
    restarts.ask({_ASKED: upload})
    return found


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
