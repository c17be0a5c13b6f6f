"""The baseline of a registration: the rows that it stored, inserted again with the driver's own `executemany`.

It runs as its own process, on the servers' database and with their settings, so indexes and durability are the same.
"""

import os
import sys
import time
from contextlib import closing
from typing import Any

import django
from django.db import connection, transaction
from django.db.models import Model, QuerySet

_Rows = list[dict[str, Any]]


def _stored(rows: QuerySet[Any], *, keeping_ids: bool = False) -> _Rows:
    """Returns rows as the driver gives them, which is also how it takes them."""
    names = [field.attname for field in rows.model._meta.concrete_fields if keeping_ids or field.name != "id"]
    with connection.cursor() as cursor:
        cursor.execute(*rows.order_by("pk").values_list(*names).query.sql_with_params())
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def _copies(source: int, target: int) -> dict[type[Model], _Rows]:
    """Returns the rows of one tournament's registration, as they would be for other people in an empty tournament."""
    from tables.models import Seat, Table
    from tournament.engine.ids import new_ids
    from tournament.models import Entry, Event, Line, Player

    opened = Table.objects.filter(tournament=target).values("number")
    found: dict[type[Model], _Rows] = {
        Player: _stored(Player.objects.filter(entries__tournament=source), keeping_ids=True),
        Entry: _stored(Entry.objects.filter(tournament=source), keeping_ids=True),
        Seat: _stored(Seat.objects.filter(tournament=source)),
        Table: _stored(Table.objects.filter(tournament=source).exclude(number__in=opened)),
        Line: _stored(Line.objects.filter(tournament=source)),
        Event: _stored(Event.objects.filter(tournament=source, command="entries")),
    }
    renamed = {"tournament_id": {source: target}}
    for model, column in ((Player, "player_id"), (Entry, "entry_id")):
        renamed[column] = {}
        for row, pk in zip(found[model], new_ids(model, len(found[model])), strict=True):
            renamed[column][row["id"]] = pk
            row["id"] = pk
    for row in found[Player]:
        row["card"] = f"{target}-{row['card'].partition('-')[2]}"
    for rows in found.values():
        for row in rows:
            row.update({column: new[row[column]] for column, new in renamed.items() if column in row})
    return found


def _time_to_insert(copies: dict[type[Model], _Rows]) -> float:
    mark = "?" if connection.vendor == "sqlite" else "%s"
    statements = []
    for model, rows in copies.items():
        names, marks = ", ".join(f'"{name}"' for name in rows[0]), ", ".join([mark] * len(rows[0]))
        sql = f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({marks})'
        statements.append((sql, [tuple(row.values()) for row in rows]))
    began = time.perf_counter()
    # Not Django's cursor, which on PostgreSQL is slower: it neither binds nor prepares.
    with transaction.atomic(), closing(connection.Database.Cursor(connection.connection)) as cursor:  # type: ignore[attr-defined]
        for sql, values in statements:
            cursor.executemany(sql, values)
    return time.perf_counter() - began


def main() -> None:
    """Answers each line of `SOURCE TARGET`, two tournaments, with the seconds that the inserts and the commit took."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    django.setup()
    for line in sys.stdin:
        sys.stdout.write(f"{_time_to_insert(_copies(*map(int, line.split())))}\n")
        sys.stdout.flush()
