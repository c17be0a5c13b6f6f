"""Public reads are computed once for each version, and shared by all who ask.

An answer is never stale: it comes from a look at the database that began after its request arrived. So all the requests
that were waiting share one look, and the longer the line, the less each costs.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from itertools import count
from typing import Any, TypeVar, cast

from django.db import connection

from tournament import instants
from tournament.languages import in_use
from tournament.live.changes import Changes
from tournament.models import Player, Tournament
from tournament.queries.reader import TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.views.event.directory import Directory

_T = TypeVar("_T")
_MOST_TOURNAMENTS = 32  # one of 10,000 entries takes about 10 MB
_MOST_KEPT = 30  # answers for each, over all languages

ticket = count(1).__next__  # orders arrivals and looks, which a clock is too coarse to do
arrival: ContextVar[int | None] = ContextVar("arrival", default=None)  # the ticket of the request being served


class _NeedsALook(Exception):
    pass


def _no_queries(*_query: object) -> None:
    raise _NeedsALook


class SharedReads:
    """What the public may know of one tournament. Use it only inside `answer`."""

    def __init__(self, tournament: int) -> None:
        self._id = tournament
        self._lock = threading.Lock()
        self._forget()

    def _forget(self) -> None:
        self._looked = 0
        self._merges = 0
        self._directory: Directory | None = None
        self._kept: dict[object, tuple[object, Any]] = {}
        self.family: dict[int, Tournament] = {}
        self.field_mark = ticket()  # it changes with anything but a dealt hand

    def answer(self, question: Callable[["SharedReads"], _T]) -> _T:
        asked = arrival.get() or ticket()
        with self._lock:
            if self._looked > asked:
                # A query now could see a later version than the one that is held.
                with suppress(_NeedsALook), connection.execute_wrapper(_no_queries):
                    return question(self)
            looked = ticket()
            try:
                with snapshot():
                    self._look()
                    self._looked = looked
                    return question(self)
            except Exception:
                self._forget()
                raise

    def _look(self) -> None:
        self.reader = TournamentReader(find(self._id), instants.now())
        pool = self.reader.pool
        seen, self.family = self.family, {member.pk: member for member in pool.family}
        changed = {pk: Changes.since(was) for pk, was in seen.items() if _version(was) != _version(self.family.get(pk))}
        merges = Player.objects.filter(merged_into__gt=0).count()  # a merge moves entries, and may store no event
        followed = seen.keys() == self.family.keys() and merges == self._merges
        self._merges = merges
        if not (followed and all(changes.lead(seen[pk], self.family[pk]) for pk, changes in changed.items())):
            self._directory = None
            self.field_mark = ticket()
        if not all(changes.hands for changes in changed.values()):
            self.field_mark = ticket()
            if self._directory:
                self._directory.rank_again(pool)
        for pk, changes in changed.items():
            if self._directory:
                self._directory.reload(changes.entries)
                self._directory.follow_the_buttons(pk, changes.tables)

    @property
    def directory(self) -> Directory:
        self._directory = self._directory or Directory(self.reader.pool)
        return self._directory

    def keep(self, name: object, mark: object, make: Callable[[], _T]) -> _T:
        """Returns what `make` returns. It is called again only when `mark` has changed, or for another language."""
        name = name, in_use()
        if name not in self._kept or self._kept[name][0] != mark:
            made = make()
            self._kept.pop(name, None)
            self._kept[name] = mark, made
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return cast("_T", self._kept[name][1])


def _version(tournament: Tournament | None) -> tuple[str, int] | None:
    return (tournament.epoch, tournament.version) if tournament else None


_known: dict[int, SharedReads] = {}  # the one asked for last comes last
_listing = threading.Lock()


def shared_reads(tournament: int) -> SharedReads:
    """Refuses a tournament that does not exist, so that asking for such cannot push out those that do."""
    if tournament not in _known:
        find(tournament)
    with _listing:
        _known[tournament] = reads = _known.pop(tournament, None) or SharedReads(tournament)
        if len(_known) > _MOST_TOURNAMENTS:
            del _known[next(iter(_known))]
    return reads
