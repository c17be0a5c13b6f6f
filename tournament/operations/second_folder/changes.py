"""A file of changes: a SQLite file with the rows that differ from a whole backup's, and the keys of those now gone.

The database finds them. SQLite compares with the whole backup, and PostgreSQL knows which transaction wrote a row.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction
from django.db.models import BooleanField, ForeignKey, IntegerField, Model
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _

from tournament.inputs import LARGEST_TOTAL
from tournament.models import Event, StoredReply, VenueEvent
from tournament.operations import backups
from tournament.operations.copying import copy_rows
from tournament.operations.formats import Damaged, DataError, opened
from tournament.queries.snapshot import snapshot

_OWN_TABLES = ("CREATE TABLE _whole (checksum)", "CREATE TABLE _gone (name, first, last)")
_LAST_TEXT = "\U0010ffff"
_DATABASES = ("live", "whole", "main")
# Most of the data, and too much to compare. Only an erasure changes their rows, and a whole backup follows that.
_LOGS = (Event, VenueEvent, StoredReply)


def oldest_transaction() -> str:
    """Returns the oldest of PostgreSQL's transactions that a backup begun now could miss."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_snapshot_xmin(pg_current_snapshot())::xid::text")
        return str(cursor.fetchone()[0])


def write(draft: Path, checksum: str, since: Path | str) -> None:
    """`since` is the whole backup on SQLite, and on PostgreSQL the `oldest_transaction` before it."""
    with closing(sqlite3.connect(draft)) as file, file:
        file.execute("PRAGMA synchronous = OFF")
        for statement in _OWN_TABLES:
            file.execute(statement)
        file.execute("INSERT INTO _whole VALUES (?)", [checksum])
    if isinstance(since, Path):
        _from_sqlite(draft, since)
    else:
        _from_postgresql(draft, since)
    backups.seal(draft)


def _models() -> list[type[Model]]:
    return apps.get_models(include_auto_created=True)


def _columns(model: type[Model]) -> list[str]:
    return [f'"{field.column}"' for field in model._meta.concrete_fields]


def _from_sqlite(draft: Path, whole: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None, timeout=20)) as file:
        file.execute("PRAGMA synchronous = OFF")
        file.execute("ATTACH ? AS live", [str(connection.settings_dict["NAME"])])
        file.execute("ATTACH ? AS whole", [str(whole)])
        file.execute("BEGIN DEFERRED")  # the live data is only read, and at one moment
        for model in _models():
            if model in _LOGS:
                _note_the_added(file, model._meta.db_table)
            else:
                _note_the_changed(file, model)
        file.execute("COMMIT")


def _note_the_changed(file: sqlite3.Connection, model: type[Model]) -> None:
    table = model._meta.db_table
    key = f'"{model._meta.pk.column}"'
    alike = " AND ".join(f"was.{column} IS now.{column}" for column in _columns(model))
    unchanged = f"SELECT 1 FROM whole.{table} was WHERE was.{key} = now.{key} AND {alike}"
    file.execute(f"CREATE TABLE main.{table} AS SELECT * FROM live.{table} now WHERE NOT EXISTS ({unchanged})")
    _note_the_gone(file, table, key)


def _note_the_added(file: sqlite3.Connection, table: str) -> None:
    last = f"SELECT coalesce(max(id), 0) FROM whole.{table}"
    file.execute(f"CREATE TABLE main.{table} AS SELECT * FROM live.{table} WHERE id > ({last})")
    now, was, added = (file.execute(f"SELECT count(*) FROM {of}.{table}").fetchone()[0] for of in _DATABASES)
    if now != was + added:
        _note_the_gone(file, table, "id")


def _note_the_gone(file: sqlite3.Connection, table: str, key: str) -> None:
    gone = f"SELECT {key} FROM whole.{table} EXCEPT SELECT {key} FROM live.{table}"
    file.execute(f"INSERT INTO main._gone SELECT ?, {key}, {key} FROM ({gone})", [table])


def _from_postgresql(draft: Path, since: str) -> None:
    with opened(draft) as file, transaction.atomic(using=file.alias), file.cursor() as cursor, snapshot():
        _on_one_core()
        for model in _models():
            table = model._meta.db_table
            cursor.execute(f"CREATE TABLE {table} ({', '.join(_columns(model))})")
            rows = model._base_manager.order_by()
            written = RawSQL(f"age({table}.xmin) <= age(%s::xid)", [since], BooleanField())
            numbered = isinstance(model._meta.pk, IntegerField | ForeignKey)  # the few others are small, and go whole
            copy_rows(rows.filter(written) if numbered else rows, file)
            gone = _unused_keys(model) if numbered else [("", _LAST_TEXT)]
            cursor.executemany("INSERT INTO _gone VALUES (%s, %s, %s)", [(table, *keys) for keys in gone])


def _on_one_core() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off")


def _unused_keys(model: type[Model]) -> list[tuple[int | str, int | str]]:
    """Returns the first and last of each run of keys that no row has."""
    table = model._meta.db_table
    key = f'"{model._meta.pk.column}"'
    with connection.cursor() as cursor:
        neighbours = f"SELECT lag({key}::bigint, 1, 0::bigint) OVER (ORDER BY {key}) AS low, {key} AS high FROM {table}"
        cursor.execute(
            f"SELECT low + 1, high - 1 FROM ({neighbours}) AS pairs WHERE high > low + 1 "
            f"UNION ALL SELECT coalesce(max({key}), 0) + 1, {LARGEST_TOTAL} FROM {table}"
        )
        return list(cursor.fetchall())


def holds_changes(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as file:
        try:
            return bool(file.execute("SELECT 1 FROM sqlite_master WHERE name = '_whole'").fetchone())
        except sqlite3.DatabaseError as error:
            raise Damaged from error


def apply(changes: Path, whole: Path, checksum: str) -> None:
    """Brings a working copy of a whole backup up to date. Its tables may be those of any release."""
    with closing(sqlite3.connect(whole)) as file:
        try:
            file.execute("PRAGMA synchronous = OFF")
            file.execute("ATTACH ? AS changes", [str(changes)])
            if not holds_changes(changes) or file.execute("SELECT checksum FROM _whole").fetchall() != [(checksum,)]:
                raise DataError(_("Those two files do not belong together. Nothing was changed."))
            tables = "SELECT name FROM {}.sqlite_master WHERE type = 'table'"
            with file:
                for (table,) in file.execute(
                    f"{tables.format('main')} INTERSECT {tables.format('changes')}"
                ).fetchall():
                    _apply_to(file, table)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise OSError(str(error)) from error
            raise Damaged from error


def _apply_to(file: sqlite3.Connection, name: str) -> None:
    described = file.execute("SELECT name, pk FROM pragma_table_info(?, 'main') ORDER BY pk DESC", [name]).fetchall()
    columns = [_quoted(column) for column, _is_key in described]
    table = _quoted(name)
    gone = file.execute("SELECT first, last FROM changes._gone WHERE name = ?", [name]).fetchall()
    file.executemany(f"DELETE FROM main.{table} WHERE {columns[0]} BETWEEN ? AND ?", gone)
    listed = ", ".join(columns)
    file.execute(f"INSERT OR REPLACE INTO main.{table} ({listed}) SELECT {listed} FROM changes.{table}")


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
