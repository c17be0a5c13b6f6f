"""Lets a bulk command do its thinking outside SQLite's one write lock, which every other tournament needs too.

The command is rehearsed: its reads are made and noted with their answers, and its writes are only noted. Then the lock
is taken, and the statements are run in order. If each read gives the same answer, they are just what the command would
have run under the lock. If not, they are rolled back, and it starts again.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, connection

from tournament.engine.writing import turns_of, writing
from tournament.queries.pool import PrizePool
from tournament.queries.reader import find
from tournament.queries.snapshot import snapshot

_T = TypeVar("_T")
_REHEARSALS = 3  # then the command holds the lock throughout, so that it is sure to end

_log = logging.getLogger(__name__)


class _Overtaken(Exception):
    """A read gave another answer than in the rehearsal."""


class _CannotWait(Exception):
    """A write whose caller may use its answer, as the ORM's do. Those of `tables.prepared` have none."""


class _Statement(NamedTuple):
    sql: str
    parameters: Sequence[Any]
    answer: object = None  # None for a write


class _Script:
    """The statements of one rehearsal. It collects them as a wrapper of the connection's `execute`."""

    def __init__(self) -> None:
        self._statements: list[_Statement] = []

    def __call__(self, execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: Any) -> Any:
        if many:
            return self._statements.append(_Statement(sql, parameters))
        if not sql.startswith("SELECT"):
            raise _CannotWait(sql)
        with _off_the_script(), snapshot(), connection.cursor() as cursor:  # so that the two queries agree
            result = execute(sql, parameters, many, context)
            check = _in_one_row(sql, len(context["cursor"].description))
            cursor.execute(check, parameters)
            self._statements.append(_Statement(check, parameters, cursor.fetchall()))
        return result

    def perform(self) -> None:
        with connection.cursor() as cursor:
            for sql, parameters, answer in self._statements:
                if answer is None:
                    cursor.executemany(sql, parameters)
                    continue
                cursor.execute(sql, parameters)
                if cursor.fetchall() != answer:
                    raise _Overtaken(sql)


def rehearsed(tournament: int, work: Callable[[], _T]) -> _T:
    """Does what `work()` would do inside `writing(tournament)`. It may call `work` several times."""
    # A command of the family would change what this one reads, so it waits, as it does on PostgreSQL.
    with turns_of(member.pk for member in PrizePool(find(tournament)).family):
        for _rehearsal in range(_REHEARSALS):
            try:
                return _rehearse_and_perform(tournament, work)
            except _Overtaken as read:
                _log.info("A rehearsal was overtaken at: %.200s", read)
            except _CannotWait as write:
                _log.warning("A bulk command holds up other tournaments, since it cannot put off: %.200s", write)
                break
        with writing(tournament):
            return work()


def _rehearse_and_perform(tournament: int, work: Callable[[], _T]) -> _T:
    script = _Script()
    try:
        with connection.execute_wrapper(script):
            result = work()
    except (DatabaseError, _CannotWait):
        raise
    except Exception:  # a refusal or a fault stands only if the answers that led to it do
        with writing(tournament):
            script.perform()
            raise
    with writing(tournament):
        script.perform()
    return result


def _in_one_row(query: str, columns: int) -> str:
    """Returns a query for the whole of another's answer. Fetching 10,000 rows can take seconds on a busy server."""
    names = [f"c{number}" for number in range(columns)]
    lists = ", ".join(f"group_concat(quote({name}))" for name in names)
    return f"WITH answer({', '.join(names)}) AS ({query}) SELECT {lists} FROM answer"


@contextmanager
def _off_the_script() -> Iterator[None]:
    wrappers = connection.execute_wrappers
    connection.execute_wrappers = [wrapper for wrapper in wrappers if not isinstance(wrapper, _Script)]
    try:
        yield
    finally:
        connection.execute_wrappers = wrappers


@contextmanager
def aside() -> Iterator[None]:
    """Runs writes at once. In a rehearsal they get a transaction of their own, and stay whatever comes of it."""
    with _off_the_script(), nullcontext() if connection.in_atomic_block else writing(None):
        yield
