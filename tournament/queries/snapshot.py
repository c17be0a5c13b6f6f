"""A read-only transaction that sees the data at one moment, and does not block writers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Django's atomic() would take SQLite's write lock, and cost PostgreSQL one more statement.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    # A long download or a backup may stand idle between queries, and holds no lock that a command needs.
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
}


class _Thread(threading.local):
    in_a_snapshot = False  # each thread has its own connection


_thread = _Thread()


@contextmanager
def snapshot() -> Iterator[None]:
    """Inside another snapshot or a transaction, it is part of that one."""
    if connection.in_atomic_block or _thread.in_a_snapshot:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        _thread.in_a_snapshot = True
        try:
            yield
        finally:
            _thread.in_a_snapshot = False
            with connection.wrap_database_errors:
                connection.connection.commit()  # psycopg forgets its prepared statements at a rollback
