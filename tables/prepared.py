"""Django takes longer to write a small query than the database takes to run it, so frequent ones are written once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet

_M = TypeVar("_M", bound=Model)
_Argument = int | str | Collection[int]
_PLAIN = {int, str, bool, float, type(None)}
_LONGEST_LIST = 24
_STAND_INS = 1_900_000_000  # they fit any integer column but the small ones, and no query has such a constant


def _cursor(database: Any) -> Any:
    """Django's own cursor sends PostgreSQL whole texts, which it must parse and plan each time."""
    if database.vendor != "postgresql":
        return database.cursor()
    database.ensure_connection()
    with database.wrap_database_errors:
        return database.make_cursor(database.Database.Cursor(database.connection))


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
        return sql, parameters, slots, compiler.get_converters([column[0] for column in compiler.select])


def prepared_objects(model: type[_M], build: Callable[..., QuerySet[_M]]) -> Callable[..., list[_M]]:
    """The same for whole rows, as model instances."""
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = Prepared(lambda *arguments: build(*arguments).values_list(*columns))
    return lambda *arguments: [model.from_db(DEFAULT_DB_ALIAS, columns, row) for row in rows(*arguments)]


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]], *, replacing: tuple[str, ...] = ()) -> None:
    """The rows all name the same columns. One replaces a stored row that is equal in the columns of `replacing`."""
    if rows:
        columns = tuple(rows[0])
        _write(model, _insertion(model, columns, _on_conflict(replacing, columns)), columns, rows)


def insert_objects(model: type[_M], objects: Sequence[_M], *, unless_stored: tuple[str, ...] = ()) -> None:
    """All have an id, or none is given one. One is left out if a stored row equals it in `unless_stored`."""
    if objects:
        columns = tuple(name for name, field in _fields(model).items() if objects[0].pk or not field.primary_key)
        _write(model, _insertion(model, columns, _on_conflict(unless_stored)), columns, list(map(vars, objects)))


def update(model: type[Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """New values by primary key."""
    key, alike = model._meta.pk.attname, defaultdict(list)
    for pk, values in changes.items():
        if values:
            alike[tuple(values)].append({**values, key: pk})
    for columns, rows in alike.items():
        settings = ", ".join(f'"{column}" = %s' for column in columns)
        _write(model, f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "{key}" = %s', (*columns, key), rows)


def delete(model: type[Model], pks: Collection[int]) -> None:
    """For rows that nothing refers to."""
    if pks:
        key = model._meta.pk.attname
        _write(model, f'DELETE FROM "{model._meta.db_table}" WHERE "{key}" = %s', (key,), [{key: pk} for pk in pks])


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


@lru_cache
def _insertion(model: type[Model], columns: tuple[str, ...], ending: str) -> str:
    marks = ", ".join(["%s"] * len(columns))
    return f'INSERT INTO "{model._meta.db_table}" ({_quoted(columns)}) VALUES ({marks}){ending}'


@lru_cache
def _on_conflict(unique: tuple[str, ...], replaced: tuple[str, ...] = ()) -> str:
    if not unique:
        return ""
    settings = ", ".join(f'"{column}" = EXCLUDED."{column}"' for column in replaced if column not in unique)
    return f" ON CONFLICT ({_quoted(unique)}) DO {f'UPDATE SET {settings}' if settings else 'NOTHING'}"


@lru_cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _for_the_database(field: Any, values: list[Any], database: Any) -> list[Any]:
    """Converts a column's values. Django's way costs more than storing them, so it is kept for those that need it."""
    if not isinstance(field, JSONField) and _PLAIN.issuperset(map(type, values)):
        return values
    return [value if value is None else field.get_db_prep_save(value, database) for value in values]


def _write(model: type[Model], sql: str, columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)  # so a name that is no column is never sent
    by_column = [_for_the_database(fields[name], [row[name] for row in rows], database) for name in columns]
    values = list(zip(*by_column, strict=True))
    with _cursor(database) as cursor:
        if len(values) == 1 and database.vendor == "postgresql":
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)
