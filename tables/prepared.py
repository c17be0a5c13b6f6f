"""Django takes longer to write a small query than the database takes to run it, so frequent ones are written once."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence, Sized
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet

from tables.batches import marks, selections

_M = TypeVar("_M", bound=Model)
_Argument = int | str | Collection[int]
_HAS_UPDATE_FROM = sqlite3.sqlite_version_info >= (3, 33)
_PLAIN = {int, str, bool, float, type(None)}
_LONGEST_LIST = 24
_STAND_INS = 1_900_000_000  # they fit any integer column but the small ones, and no query has such a constant


def _cursor(database: Any) -> Any:
    """Django's own cursor makes PostgreSQL parse and plan each text anew, and for SQLite is slow to rewrite it."""
    database.ensure_connection()
    with database.wrap_database_errors:
        return database.make_cursor(database.Database.Cursor(database.connection))


def _for_the_driver(sql: str, parameters: int) -> str:
    return sql % (("?",) * parameters) if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else sql


class Prepared:
    """A `values_list` query whose arguments are whole numbers, texts and lists of numbers, used as they are."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._written = lru_cache(maxsize=None)(self._write)

    def __call__(self, *arguments: _Argument) -> list[Any]:
        shape = tuple("text" if isinstance(a, str) else "number" if isinstance(a, int) else len(a) for a in arguments)
        if any(isinstance(size, int) and not 0 < size <= _LONGEST_LIST for size in shape):
            return list(self._build(*arguments))
        sql, parameters, slots, converters = self._written(shape)
        given = [value for a in arguments for value in ((a,) if isinstance(a, int | str) else a)]
        database = connections[DEFAULT_DB_ALIAS]
        with _cursor(database) as cursor:
            cursor.execute(sql, [given[slots[value]] if value in slots else value for value in parameters])
            rows: list[Any] = cursor.fetchall()
        if converters:
            rows = [list(row) for row in rows]
        for column, (steps, expression) in converters.items():
            for row in rows:
                for convert in steps:
                    row[column] = convert(row[column], expression, database)
        return rows

    def _write(self, shape: tuple[str | int, ...]) -> tuple[str, Sequence[Any], dict[object, int], dict[int, Any]]:
        numbers, slots = count(_STAND_INS), dict[object, int]()

        def stand_in(kind: str | int) -> object:
            if isinstance(kind, int):
                return [stand_in("number") for _each in range(kind)]
            value = next(numbers) if kind == "number" else str(next(numbers))
            slots[value] = len(slots)
            return value

        compiler = self._build(*map(stand_in, shape)).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        assert slots.keys() <= set(parameters), "an argument was changed on its way into the query"
        converters = compiler.get_converters([column[0] for column in compiler.select])
        return _for_the_driver(sql, len(parameters)), parameters, slots, converters


def prepared_objects(model: type[_M], build: Callable[..., QuerySet[_M]]) -> Callable[..., list[_M]]:
    """The same for whole rows, as model instances."""
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = Prepared(lambda *arguments: build(*arguments).values_list(*columns))
    return lambda *arguments: [model.from_db(DEFAULT_DB_ALIAS, columns, row) for row in rows(*arguments)]


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]], *, replacing: tuple[str, ...] = ()) -> None:
    """The rows all name the same columns. One replaces a stored row that is equal in the columns of `replacing`."""
    if rows:
        columns = tuple(rows[0])
        _insert(model, columns, rows, _on_conflict(replacing, columns))


def insert_objects(model: type[_M], objects: Sequence[_M], *, unless_stored: tuple[str, ...] = ()) -> None:
    """All have an id, or none is given one. One is left out if a stored row equals it in `unless_stored`."""
    if objects:
        columns = tuple(name for name, field in _fields(model).items() if objects[0].pk or not field.primary_key)
        _insert(model, columns, list(map(vars, objects)), _on_conflict(unless_stored))


def _insert(model: type[Model], columns: tuple[str, ...], rows: Sequence[Mapping[str, Any]], ending: str) -> None:
    values = _by_column(model, columns, rows)
    into = f'INSERT INTO "{model._meta.db_table}" ({_quoted(columns)})'
    if _in_batches(rows):
        for selection, parameters in selections(values):
            _write(f"{into} {selection} WHERE true{ending}", parameters)  # an ON CONFLICT needs the WHERE
    else:
        _write(f"{into} VALUES ({marks(len(columns))}){ending}", list(zip(*values.values(), strict=True)))


def update(model: type[Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """New values by primary key."""
    table, key = model._meta.db_table, model._meta.pk.attname
    alike = defaultdict(list)
    for pk, changed in changes.items():
        if changed:
            alike[tuple(changed)].append({**changed, key: pk})
    for columns, rows in alike.items():
        values = _by_column(model, (*columns, key), rows)
        if _in_batches(rows):
            settings = ", ".join(f'"{column}" = new."{column}"' for column in columns)
            matching = f'"{table}"."{key}" = new."{key}"'
            for selection, parameters in selections(values):
                _write(f'UPDATE "{table}" SET {settings} FROM ({selection}) AS new WHERE {matching}', parameters)
        else:
            settings = ", ".join(f'"{column}" = %s' for column in columns)
            _write(f'UPDATE "{table}" SET {settings} WHERE "{key}" = %s', list(zip(*values.values(), strict=True)))


def delete(model: type[Model], pks: Collection[int]) -> None:
    """For rows that nothing refers to."""
    table, key = model._meta.db_table, model._meta.pk.attname
    if _in_batches(pks):
        for selection, parameters in selections({key: list(pks)}):
            _write(f'DELETE FROM "{table}" WHERE "{key}" IN ({selection})', parameters)
    elif pks:
        _write(f'DELETE FROM "{table}" WHERE "{key}" = %s', [(pk,) for pk in pks])


def _in_batches(rows: Sized) -> bool:
    """Whether to write many rows with each statement. It is for SQLite, where every other command waits meanwhile."""
    return len(rows) > _LONGEST_LIST and connections[DEFAULT_DB_ALIAS].vendor == "sqlite" and _HAS_UPDATE_FROM


@lru_cache
def _quoted(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


@lru_cache
def _on_conflict(unique: tuple[str, ...], replaced: tuple[str, ...] = ()) -> str:
    if not unique:
        return ""
    settings = ", ".join(f'"{column}" = EXCLUDED."{column}"' for column in replaced if column not in unique)
    return f" ON CONFLICT ({_quoted(unique)}) DO {f'UPDATE SET {settings}' if settings else 'NOTHING'}"


@lru_cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _by_column(model: type[Model], columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Returns each column's values for the database. Converting costs more than storing, so plain ones are spared."""
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)  # so a name that is no column is never sent
    found = {}
    for name in columns:
        field, values = fields[name], [row[name] for row in rows]
        if isinstance(field, JSONField) or not _PLAIN.issuperset(map(type, values)):
            values = [value if value is None else field.get_db_prep_save(value, database) for value in values]
        found[name] = values
    return found


def _write(sql: str, parameters: Sequence[Sequence[Any]]) -> None:
    """On SQLite it always uses `executemany`, by which a rehearsal knows a write that it may put off."""
    database = connections[DEFAULT_DB_ALIAS]
    with _cursor(database) as cursor:
        if len(parameters) == 1 and database.vendor == "postgresql":
            cursor.execute(sql, parameters[0])
        else:
            cursor.executemany(_for_the_driver(sql, len(parameters[0])), parameters)
