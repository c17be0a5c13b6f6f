"""A PostgreSQL copy. The venue sets up the streaming replica; the standby watches it, and promotes it."""

from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from tournament.operations.formats import Format
from tournament.operations.standby.copies.inbox import Fetch
from tournament.operations.standby.trouble import Unfit, too_old

_PROMOTED_WITHIN = 20  # seconds


def _ask(query: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def name() -> str:
    """Returns what a database and its replicas share, and no other has."""
    return str(_ask("SELECT system_identifier || '/' || current_database() FROM pg_control_system()"))


def flushed() -> int:
    """Returns the position in the server's log that every commit so far is before."""
    return int(_ask("SELECT pg_current_wal_flush_lsn() - '0/0'"))


def is_a_replica() -> bool:
    return connection.vendor == "postgresql" and bool(_ask("SELECT pg_is_in_recovery()"))


def not_a_replica() -> Unfit:
    return Unfit("not_a_replica", _("The standby’s DATABASE_URL is not a replica of the server’s database."))


def require_a_replica_of(server: str) -> None:
    if not is_a_replica() or name() != server:
        raise not_a_replica()
    if not _ask("SELECT has_function_privilege('pg_promote(boolean, integer)', 'EXECUTE')"):
        raise Unfit("cannot_promote", _("The standby’s database user may not call pg_promote."))


class Replica:
    """It has the methods of an `Inbox`. Its one run is the database's `name`."""

    def __init__(self) -> None:
        self._run: str | None = None

    def position(self) -> tuple[str | None, int]:
        return self._run, 0

    def fetch(self, run: str, position: int, size: int, fetch: Fetch) -> None:
        require_a_replica_of(run)
        self._run = run
        if not self.has(run, position) and not _ask("SELECT EXISTS (SELECT FROM pg_stat_wal_receiver)"):
            raise Unfit("not_streaming", _("The standby’s PostgreSQL is not streaming. Its own log says why."))

    def has(self, run: str, position: int) -> bool:
        return is_a_replica() and int(_ask("SELECT pg_last_wal_replay_lsn() - '0/0'")) >= position

    def rely_on(self, run: str, save_as: object) -> None:
        pass

    def require_ready(self) -> None:
        if Format(connection).newer:  # the replica may have had an upgrade while the standby was off
            raise too_old()

    def become_the_data(self) -> None:
        if is_a_replica() and not _ask(f"SELECT pg_promote(true, {_PROMOTED_WITHIN})"):
            raise Unfit("copy_failed", _("The standby’s PostgreSQL has not finished its promotion. Try again."))

    def close(self) -> None:
        pass
