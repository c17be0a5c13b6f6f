"""Locks that allow one set-up at a time, and no restore while a server is running."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from tournament.operations.formats import DataError

# The keys of PostgreSQL's advisory locks.
_SETTING_UP = 0xDEADB0771
_SERVING = 0xDEADB0772


def own_connection() -> psycopg.Connection[tuple[object, ...]]:
    """Opens a connection outside the pool, because an advisory lock lasts as long as its connection."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def setting_up() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "set-up.lock"):
            yield
    else:
        with own_connection() as own:
            own.execute("SET lock_timeout = 0")  # another process may be in a long upgrade
            own.execute("SELECT pg_advisory_lock(%s)", [_SETTING_UP])
            yield


class Serving:
    """The lock that a running server holds. SQLite allows one server, and PostgreSQL any number."""

    def __init__(self) -> None:
        self._file = FileLock(settings.HOME / "serve.lock", thread_local=False)
        self._own: psycopg.Connection[tuple[object, ...]] | None = None

    def mark(self) -> None:
        if connection.vendor == "sqlite":
            try:
                self._file.acquire(timeout=3)
            except Timeout as held:
                raise DataError(f"Another server is using the data in {settings.HOME}.") from held
        else:
            self._own = own_connection()
            self._own.execute("SET lock_timeout = 0")  # a restore may be under way
            self._own.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVING])

    def renew(self) -> None:
        """Takes the lock again if its connection has been lost, as it is when PostgreSQL restarts."""
        if self._own is not None:
            try:
                self._own.execute("SELECT 1")
            except psycopg.Error:
                with suppress(psycopg.Error):
                    self.mark()


def servers_on_postgresql() -> int:
    if connection.vendor == "sqlite":
        return 0
    here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    held = "locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = %s"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM pg_locks WHERE {here} AND {held}", [_SERVING])
        return int(cursor.fetchone()[0])


@contextmanager
def no_server_running(wait: int = 0, then: str = "restore") -> Iterator[None]:
    """`wait` is the seconds that a server may take to end."""
    running = DataError(f"A server is running on this data. Stop it, then {then}.")
    if connection.vendor == "sqlite":
        try:
            held = FileLock(settings.HOME / "serve.lock").acquire(timeout=wait)
        except Timeout:
            raise running from None
        with held:
            yield
    else:
        with own_connection() as own:
            own.execute("SELECT set_config('lock_timeout', %s, false)", [str(max(1, 1000 * wait))])
            try:
                own.execute("SELECT pg_advisory_lock(%s)", [_SERVING])
            except psycopg.errors.LockNotAvailable:
                raise running from None
            yield
