"""Which folder it is, and how the files in it are named."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tournament.flushing import flush
from tournament.models import Loss, Venue
from tournament.notes import Note
from tournament.operations.formats import DataError
from tournament.operations.outside import is_outside

# A stick that is pulled can leave an empty folder in its place. This file goes with the stick.
MARKER = "deadbutton-backups.txt"
_EXPLAINED = """\
Deadbutton keeps backups here, in one folder for each server. Leave this file: without it, the stick counts as gone.
To restore, choose all the files of one folder under "Restore a backup", or run: deadbutton restore FOLDER
"""
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-(whole|changes-\d{6,})\.(?:sqlite3\.gz|zip)")
CLAIMED = Note[str]("second-folder")


def chosen() -> Path | None:
    named = settings.BACKUP_FOLDER or CLAIMED.read()
    return Path(named) if named else None


def claim(folder: Path) -> None:
    """Checks a folder and marks it. It changes and reads nothing that is there. On a share, it may never return."""
    if not folder.is_absolute() or not folder.is_dir():
        raise DataError(_("The server has no such folder. Give the whole path of one that exists, on its computer."))
    if not is_outside(folder) or folder.resolve().is_relative_to(settings.STATIC_ROOT.parent):
        raise DataError(_("Choose a folder outside Deadbutton’s own."))
    try:
        with suppress(FileExistsError):
            with (folder / MARKER).open("x") as marker:
                marker.write(_EXPLAINED)
            flush(folder / MARKER)
    except OSError as error:
        raise DataError(_("The server cannot write in that folder: %(why)s.") % {"why": error.strerror}) from error


def own_part(folder: Path) -> Path:
    """Returns the only place that this server writes in. Other data, a restore or another computer gets another."""
    secret = Path(settings.HOME, "secret-key")
    losses = list(Loss.objects.order_by("pk").values_list("at", flat=True))
    identity = f"{secret.read_text()} {secret.stat().st_ino} {losses}"  # a copied data folder has another inode
    venue = re.sub(r"[^a-z0-9-]", "", Venue.get().host_name)  # a restored file could have put anything there
    return folder / f"{venue}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"


def copies_in(part: Path) -> list[Path]:
    return sorted(path for path in part.iterdir() if _NAME.fullmatch(path.name))


def newest_in(folder: Path) -> list[Path]:
    """Returns the files to restore: the newest whole backup, and its latest changes if it has any."""
    parts = [part for part in (folder, *sorted(folder.glob("deadbutton-*/"))) if part.is_dir() and copies_in(part)]
    if len(parts) > 1:
        names = ", ".join(part.name for part in parts)
        raise DataError(f"That folder has the copies of several servers. Name one: {names}. Nothing was changed.")
    wholes = [path for part in parts for path in copies_in(part) if "-whole." in path.name]
    if not wholes:
        raise DataError("That folder has no whole backup. Nothing was changed.")
    return [wholes[-1], *changes_to(wholes[-1])[-1:]]


def changes_to(whole: Path) -> list[Path]:
    stamp, is_whole, _ending = whole.name.partition("-whole.")
    return [path for path in copies_in(whole.parent) if path.name.startswith(f"{stamp}-changes-")] if is_whole else []
