"""A lane keeps one class of sockets current: when a command hints at news, and every two seconds in any case.

It reads the database on threads of its own, so that one lane's work cannot hold up another's. Each tournament has its
own task, so that rebuilding every table of a large one does not hold up the rest.
"""

import asyncio
import contextlib
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, TypeVar

from django.db import DatabaseError, connection

from tournament import duty
from tournament.live.audience import Audience, Stamp, Watcher
from tournament.live.feed import News, View
from tournament.live.giving_way import GivingWay
from tournament.refusal import Missing
from tournament.views.venue.look import build

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
TRY_LATER = 4503
_LOOK_EVERY = 1.8  # seconds; every second look ends with heartbeats
_PATIENT_FOR = 0.5  # seconds into a broadcast, so that steady play cannot keep the screens waiting


class _Source(Protocol):
    family: set[int]

    def advance(self, watched: Collection[View], new: Collection[View], *, thorough: bool) -> News: ...
    def forget(self) -> None: ...


@dataclass
class Followed:
    """One tournament's sockets in one lane."""

    feed: _Source
    stamp: Stamp = field(default_factory=Stamp)
    audiences: dict[View, Audience] = field(default_factory=dict)
    joining: list[Watcher] = field(default_factory=list)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None


class Lane(ABC):
    def __init__(self, name: str, threads: int) -> None:
        self._followed: dict[int, Followed] = {}
        self._crowd_waits = asyncio.Event()
        self._crowds: dict[Audience, None] = {}
        self._threads = ThreadPoolExecutor(threads, name)
        self._build = ""
        self._failing = False

    @abstractmethod
    def _follow(self, tournament: int) -> Followed:
        """Begins to follow a tournament."""

    @abstractmethod
    async def _tell(self, followed: Followed, news: News, joining: list[Watcher]) -> None:
        """Gives the audiences their news before it first awaits, since their stamp already has the new version."""

    @abstractmethod
    def _rest_after(self, seconds: float, sent: int) -> float:
        """Returns the pause after a broadcast that took so long, and sent so many messages."""

    def duties(self) -> list[Coroutine[None, None, None]]:
        return [self._keep_looking_around(), self._serve_crowds()]

    def join(self, watcher: Watcher) -> None:
        """Adds a socket. Its first snapshot is built afterwards, so it cannot miss a change."""
        followed = self._followed.get(watcher.tournament)
        if followed is None:
            followed = self._followed[watcher.tournament] = self._follow(watcher.tournament)
            followed.task = asyncio.create_task(self._keep_current(watcher.tournament, followed), context=Context())
        followed.joining.append(watcher)
        followed.woken.set()

    def leave(self, watcher: Watcher) -> None:
        watcher.gone = True
        if (followed := self._followed.get(watcher.tournament)) and (audience := followed.audiences.get(watcher.view)):
            audience.watchers.discard(watcher)

    def watchers(self) -> Iterator[Watcher]:
        """Yields every open socket. Any thread may call this."""
        for followed in list(self._followed.values()):
            for audience in list(followed.audiences.values()):
                yield from list(audience.watchers)

    def wake(self, tournaments: Collection[int]) -> None:
        for followed in self._followed.values():
            if not followed.feed.family.isdisjoint(tournaments):
                followed.woken.set()

    async def _ask(self, question: Callable[[], _T]) -> _T:
        """Runs a function on one of the lane's threads, which have its database connections."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, on_a_sound_connection, question)

    async def _keep_looking_around(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if duty.current() != "server":
                for watcher in list(self.watchers()):
                    await watcher.close(TRY_LATER)
            elif self._followed:
                await self._carefully(self._look_around)
            else:
                self._build = ""

    async def _look_around(self) -> None:
        """Reads what belongs to no one tournament."""
        self._build = await self._ask(build)

    async def _keep_current(self, tournament: int, followed: Followed) -> None:
        next_look = 0.0
        looks = 0
        while followed.audiences or followed.joining:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(0, next_look - time.monotonic())):
                    await followed.woken.wait()
            followed.woken.clear()
            thorough = time.monotonic() >= next_look
            if thorough:
                next_look = time.monotonic() + _LOOK_EVERY
                looks += 1
            await self._round(followed, thorough=thorough, beat=thorough and looks % 2 == 0)
        del self._followed[tournament]

    async def _round(self, followed: Followed, *, thorough: bool, beat: bool) -> None:
        if not await self._carefully(partial(self._advance, followed, thorough=thorough, beat=beat)):
            followed.feed.forget()

    async def _carefully(self, work: Callable[[], Awaitable[None]]) -> bool:
        """Runs some work, and returns whether it succeeded. While it fails, screens get no heartbeats and say so."""
        try:
            await work()
        except Exception as error:
            if not self._failing:
                _log.error("Screens cannot be updated: %s", error, exc_info=not isinstance(error, DatabaseError))
            self._failing = True
            return False
        self._failing = False
        return True

    async def _advance(self, followed: Followed, *, thorough: bool, beat: bool) -> None:
        if not self._build:
            await self._look_around()
        if thorough:
            followed.audiences = {view: audience for view, audience in followed.audiences.items() if audience.watchers}
        joining = followed.joining[:]
        new = {watcher.view for watcher in joining if watcher.view not in followed.audiences}
        try:
            news = await self._ask(partial(followed.feed.advance, followed.audiences.keys(), new, thorough=thorough))
        except Missing:
            news = News("", 0, dict.fromkeys([*followed.audiences, *new]))
        del followed.joining[: len(joining)]
        followed.stamp.epoch = news.epoch
        followed.stamp.version = news.version
        followed.stamp.build = self._build
        followed.stamp.beat += beat
        await self._tell(followed, news, joining)
        if beat:
            self._queue(followed.audiences.values())

    async def _admit(self, followed: Followed, news: News, joining: list[Watcher]) -> list[tuple[Audience, Watcher]]:
        """Puts the new sockets in their audiences, and closes every socket whose view does not exist."""
        for view in (view for view, data in news.data.items() if data is None and view in followed.audiences):
            joining = [*joining, *followed.audiences.pop(view).watchers]
        admitted = []
        for watcher in joining:
            if (audience := followed.audiences.get(watcher.view)) is None:
                await watcher.close(4404)
            elif not watcher.gone:
                audience.watchers.add(watcher)
                admitted.append((audience, watcher))
        return admitted

    def _queue(self, audiences: Iterable[Audience]) -> None:
        self._crowds |= dict.fromkeys(audiences)
        if self._crowds:
            self._crowd_waits.set()

    async def _serve_crowds(self) -> None:
        """Sends to large audiences, a few sockets at a time. One that falls behind skips to the latest data."""
        while await self._crowd_waits.wait():
            self._crowd_waits.clear()
            crowds, self._crowds = self._crowds, {}
            began = time.monotonic()
            giving_way = GivingWay(_PATIENT_FOR)
            sent = 0
            for audience in crowds:
                sent += await audience.bring_up_to_date(giving_way)
            await asyncio.sleep(self._rest_after(time.monotonic() - began, sent))


def on_a_sound_connection(question: Callable[[], _T]) -> _T:
    """After a failure, the thread's next question gets a new connection."""
    try:
        return question()
    except Exception:
        with contextlib.suppress(Exception):
            connection.close()
        raise
