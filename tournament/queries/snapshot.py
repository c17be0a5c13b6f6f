"""A read-only transaction that sees the data at one moment, and does not block writers."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Django's atomic() would take SQLite's write lock, and cost PostgreSQL one more statement.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    # A long download or a backup may stand idle between queries, and holds no lock that a command needs.
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
}


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            with connection.wrap_database_errors:
                connection.connection.commit()  # psycopg forgets its prepared statements at a rollback
