"""The transaction that a command runs in, and how long it waits for a lock.

A waiting command holds a thread and a connection. So once one has waited in vain, those that follow it to the same lock
give up at once, until one gets through. Otherwise a stuck tournament's retries would leave none for the rest.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

from django.db import OperationalError, connection, transaction

from tournament.outages import cause_of

_SHORT_WAIT = 10  # milliseconds
_sqlite_writers = threading.RLock()  # SQLite's own waiting sleeps and polls, and is not fair
_stuck: set[int | None] = set()
_turns: "WeakValueDictionary[int, threading.RLock]" = WeakValueDictionary()  # by tournament
_finding_turns = threading.Lock()


@contextmanager
def writing(tournament: int | None) -> Iterator[None]:
    """Opens a command's transaction. `tournament` is the one that will be locked, or None for the venue."""
    if connection.vendor == "sqlite":  # it has one lock for everything
        turn = turns_of([] if tournament is None else [tournament])
        with turn, _sqlite_writers, _noting_the_wait(None), _sqlites_wait(), transaction.atomic():
            yield
    else:
        with _noting_the_wait(tournament), transaction.atomic():
            if tournament in _stuck:
                _execute(f"SET LOCAL lock_timeout = {_SHORT_WAIT}")
            yield


@contextmanager
def turns_of(tournaments: Iterable[int]) -> Iterator[None]:
    """Keeps this process's other commands to these tournaments waiting, short of SQLite's lock.

    Turns are taken in order of id and before that lock, so that two commands cannot deadlock.
    """
    with _finding_turns:
        turns = [_turns.setdefault(tournament, threading.RLock()) for tournament in sorted(tournaments)]
    with ExitStack() as held:
        for turn in turns:
            held.enter_context(turn)
        yield


def stuck_tournaments() -> set[int]:
    return {tournament for tournament in _stuck.copy() if tournament is not None}


@contextmanager
def _noting_the_wait(lock: int | None) -> Iterator[None]:
    in_vain = False
    try:
        yield
    except OperationalError as error:
        in_vain = cause_of(error) == "locked"
        raise
    finally:
        if in_vain:
            _stuck.add(lock)
        else:
            _stuck.discard(lock)


@contextmanager
def _sqlites_wait() -> Iterator[None]:
    if not _stuck:
        yield
        return
    _execute(f"PRAGMA busy_timeout = {_SHORT_WAIT}")
    try:
        yield
    finally:
        _execute(f"PRAGMA busy_timeout = {connection.settings_dict['OPTIONS']['timeout'] * 1000}")


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
