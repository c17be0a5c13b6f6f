"""Puts a backup in the place of the current data."""

import gzip
import secrets
import shutil
import zlib
from pathlib import Path

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from tournament.flushing import put_in_place
from tournament.models import Tournament
from tournament.operations import backups, locks, retention
from tournament.operations.copying import copy_to_postgresql
from tournament.operations.drafts import draft_beside
from tournament.operations.formats import DataError, Format, opened
from tournament.operations.set_up import set_up

_GZIP = b"\x1f\x8b"  # how such a file begins, whatever it is named


def restore(path: Path) -> Path | None:
    """Restores a backup, and returns where the data that it replaced was saved."""
    with locks.no_server_running(), draft_beside(settings.HOME / "restore") as draft:
        _unpack(path, draft)
        backups.unseal(draft)
        with opened(draft) as backup:
            _check_and_upgrade(backup)
            if connection.vendor == "postgresql":
                return _into_postgresql(backup)
        return _into_sqlite(draft)


def _unpack(path: Path, draft: Path) -> None:
    with path.open("rb") as file, draft.open("wb") as plain:
        try:
            shutil.copyfileobj(gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file, plain)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DataError("That backup is damaged. Nothing was changed.") from error


def _check_and_upgrade(backup: BaseDatabaseWrapper) -> None:
    try:
        with backup.cursor() as cursor:
            whole = cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            whole = whole and not cursor.execute("PRAGMA foreign_key_check").fetchall()
        stored = Format(backup)
    except DatabaseError:
        whole = False
    if not whole:
        raise DataError("That backup is damaged. Nothing was changed.")
    if not any(app == "tournament" for app, _name in stored.applied):
        raise DataError("That is not a Deadbutton backup. Nothing was changed.")
    if stored.newer:
        raise DataError("That backup was made by a newer Deadbutton. Upgrade first. Nothing was changed.")
    stored.upgrade()
    Tournament.objects.using(backup.alias).update(epoch=secrets.token_hex(4))


def _into_sqlite(draft: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    saved = retention.new_path("before-restore") if live.exists() else None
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
    models = Format(connection).models
    every = models.get_models(include_auto_created=True)
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in every]):
            cursor.execute(statement)
        copy_to_postgresql(models, backup, connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)
    return saved
