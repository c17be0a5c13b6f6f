"""Primary keys taken before their rows are stored, so that other rows can name them and all be inserted at once."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Model

from tournament.engine.rehearsal import aside


def give_ids(model: type[Model], objects: Sequence[Model]) -> None:
    for new, pk in zip(objects, new_ids(model, len(objects)), strict=True):
        new.pk = pk


def new_ids(model: type[Model], count: int) -> Sequence[int]:
    """Returns rising ids that no other insert will be given, in any process. A command that fails may leave a gap."""
    table = model._meta.db_table
    if not count:
        return []
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            sequence = "(SELECT pg_get_serial_sequence(%s, 'id')::regclass)"  # a subquery, so it is looked up once
            cursor.execute(f"SELECT nextval({sequence}) FROM generate_series(1, %s)", [table, count])
            return sorted(pk for (pk,) in cursor.fetchall())
    with aside(), connection.cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [count, table])
        if not cursor.rowcount:  # the table has never had a row
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, count])
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
    return range(last - count + 1, last + 1)
