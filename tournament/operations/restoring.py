"""Puts a backup in the place of the current data."""

import logging
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournament import duty, instants
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.flushing import put_in_place
from tournament.models import Loss, Tournament
from tournament.models.tournament import new_epoch
from tournament.operations import backups, encryption, locks, outside, packing, retention
from tournament.operations.copying import copy_to_postgresql
from tournament.operations.drafts import draft_beside
from tournament.operations.encryption import Key, Unlocker
from tournament.operations.formats import Damaged, DataError, Format, NotABackup, opened
from tournament.operations.second_folder import changes, copier, folder
from tournament.operations.set_up import set_up
from tournament.operations.skipping import Issued, issued_in, skip_numbers

_log = logging.getLogger(__name__)
_LAST_COPY_ENDS = 60  # seconds


def restore(path: Path, passphrase: Callable[[], str]) -> Path | None:
    """Restores a file, or a copy in a second folder. It returns where the data that it replaced was saved."""
    duty.require_serving()
    unlocker = Unlocker(passphrase)
    with locks.no_server_running(), draft_beside(settings.HOME / "restore") as draft:
        prepare(folder.newest_in(path) if path.is_dir() else [path], draft, unlocker)
        saved = replace_with(draft, unlocker.key)
    if outside.is_outside(path):
        outside.note_a_copy(instants.now())
    return saved


def prepare(files: Sequence[Path], draft: Path, unlocker: Unlocker) -> None:
    """Makes a draft of this release's data from a backup, and perhaps its file of changes. It touches nothing else."""
    whole, *later = files
    packing.unpack(whole, draft, unlocker)
    checksum = backups.checksum_of(draft)
    backups.unseal(draft)
    if changes.holds_changes(draft):
        raise DataError(_("That file has only changes. Restore all the files of its folder together."))
    for path in later:
        with draft_beside(draft) as changed:
            try:
                packing.unpack(path, changed, unlocker)
                backups.unseal(changed)
            except (Damaged, NotABackup) as error:
                sentence = _("The last file of changes is damaged. Restore without it. Nothing was changed.")
                raise DataError(sentence) from error
            changes.apply(changed, draft, checksum)
    with opened(draft) as backup:
        _check_and_upgrade(backup)


def replace_with(draft: Path, key: Key | None) -> Path | None:
    """Makes a prepared draft the data. `key` is what it was encrypted with, which a server that has none takes on."""
    if connection.vendor == "postgresql":
        with opened(draft) as backup:
            saved: Path | None = _into_postgresql(backup)
    else:
        with copier.turn(_LAST_COPY_ENDS):  # a killed server's last copy may still be reading the data
            saved = _into_sqlite(draft)
    try:
        if key and not encryption.KEY.read():
            encryption.KEY.write(key)
        perform("note-backups", the_server(gettext_noop("Restore")), what="restored")
    except (OSError, DatabaseError) as error:  # this must not pass for a restore that failed
        _log.error("The restore is done, but could not be noted: %s", error)
    return saved


def _check_and_upgrade(backup: BaseDatabaseWrapper) -> None:
    try:
        with backup.cursor() as cursor:
            whole = cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            whole = whole and not cursor.execute("PRAGMA foreign_key_check").fetchall()
        stored = Format(backup)
    except DatabaseError:
        whole = False
    if not whole:
        raise Damaged
    if not any(app == "tournament" for app, _name in stored.applied):
        raise NotABackup
    if stored.newer:
        raise DataError(_("That backup was made by a newer Deadbutton. Upgrade first. Nothing was changed."))
    stored.upgrade()
    Tournament.objects.using(backup.alias).update(epoch=new_epoch())


def _issued_so_far() -> Issued:
    try:
        return issued_in(connection)
    except DatabaseError:  # it is damaged, or of another release. The clock then decides, as on a new computer
        return Issued()


def _into_sqlite(draft: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    saved = retention.new_path("before-restore") if live.exists() else None
    replaced = _issued_so_far() if saved else Issued()
    with opened(draft) as backup:
        skip_numbers(backup, Loss.RESTORE, replaced)
    if saved:
        try:
            backups.back_up(saved)
        except DatabaseError:  # damage is a usual reason to restore, and the damaged file is kept as it is
            for ending in ("", "-wal"):
                if Path(f"{live}{ending}").exists():
                    shutil.copyfile(f"{live}{ending}", f"{saved}{ending}")
    connection.close()
    for ending in ("-wal", "-shm"):
        Path(f"{live}{ending}").unlink(missing_ok=True)
    put_in_place(draft, live)
    return saved


def _into_postgresql(backup: BaseDatabaseWrapper) -> Path:
    set_up(upgrade=True)
    backups.back_up(saved := retention.new_path("before-restore"))
    replaced = issued_in(connection)
    models = Format(connection).models
    every = models.get_models(include_auto_created=True)
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in every]):
            cursor.execute(statement)
        copy_to_postgresql(models, backup, connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)
        skip_numbers(connection, Loss.RESTORE, replaced)
    return saved
