"""The hub brings a process's sockets up to date: when a command hints at news, and every two seconds in any case."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.db import DatabaseError, connection

from tournament.access.callers import by_session, still_admitted
from tournament.engine import runner
from tournament.live.audience import Audience, Stamp, Watcher
from tournament.live.feed import Feed, News, View
from tournament.live.giving_way import GivingWay
from tournament.live.relay import Relay
from tournament.operations import alerts
from tournament.refusal import Missing
from tournament.views.venue.look import build

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_LOOK_EVERY = 1.8  # seconds; every second look ends with heartbeats
_A_CROWD = 8  # sockets on one view
_LONGEST_REST = 0.4  # seconds between two broadcasts to crowds


@dataclass
class _Followed:
    feed: Feed
    stamp: Stamp = field(default_factory=Stamp)
    audiences: dict[View, Audience] = field(default_factory=dict)
    joining: list[Watcher] = field(default_factory=list)


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.relay = Relay(self._wake) if settings.REDIS_URL else None
        self._followed: dict[int, _Followed] = {}
        self._hinted: set[int] = set()
        self._woken = asyncio.Event()
        self._crowd_waits = asyncio.Event()
        self._crowds: dict[Audience, None] = {}
        self._thread = ThreadPoolExecutor(1, "hub")
        self._build = ""
        self._failing = False
        self._reading = False
        self._alerts: dict[str, int] = {}
        duties = [self._follow(), self._serve_crowds(), *([self.relay.run()] if self.relay else [])]
        # An empty context, or the tasks would keep that of the request that happened to come first.
        self._tasks = [asyncio.create_task(duty, context=Context()) for duty in duties]
        runner.listeners.append(self._hint)

    async def stop(self) -> None:
        runner.listeners.remove(self._hint)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._ask(lambda: connection.close())
        self._thread.shutdown()

    def join(self, watcher: Watcher) -> None:
        """Adds a socket. Its first snapshot is built afterwards, so it cannot miss a change."""
        self._followed.setdefault(watcher.tournament, _Followed(Feed(watcher.tournament))).joining.append(watcher)
        self._wake([watcher.tournament])

    def leave(self, watcher: Watcher) -> None:
        watcher.gone = True
        if (followed := self._followed.get(watcher.tournament)) and (audience := followed.audiences.get(watcher.view)):
            audience.watchers.discard(watcher)

    def watchers(self) -> Iterator[Watcher]:
        """Yields every open socket. Any thread may call this."""
        for followed in list(self._followed.values()):
            for audience in list(followed.audiences.values()):
                yield from list(audience.watchers)

    def _hint(self, tournaments: Collection[int]) -> None:
        """Called by the runner after a commit, on the command's own thread."""
        self.loop.call_soon_threadsafe(self._wake, tournaments, context=Context())
        if self.relay:
            self.loop.call_soon_threadsafe(self.relay.pass_on, tournaments, context=Context())

    def _wake(self, tournaments: Collection[int]) -> None:
        self._hinted.update(
            pk for pk, followed in self._followed.items() if not followed.feed.family.isdisjoint(tournaments)
        )
        if self._hinted:
            self._woken.set()

    async def _ask(self, question: Callable[[], _T]) -> _T:
        """Runs a function on the hub's thread, which has the database connection."""
        self._reading = True
        try:
            return await self.loop.run_in_executor(self._thread, question)
        finally:
            self._reading = False

    def _is_busy(self) -> bool:
        return self._reading or runner.is_running_a_command()

    async def _follow(self) -> None:
        next_look = 0.0
        looks = 0
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(0, next_look - time.monotonic())):
                    await self._woken.wait()
            self._woken.clear()
            hinted, self._hinted = self._hinted, set()
            thorough = time.monotonic() >= next_look
            if thorough:
                next_look = time.monotonic() + _LOOK_EVERY
                looks += 1
            if self._followed and (thorough or not self._build):
                await self._carefully(self._close_revoked_sockets)
                self._alerts = await self._ask(alerts.current)
            for pk in list(self._followed) if thorough else hinted & self._followed.keys():
                advance = partial(self._advance, pk, thorough=thorough, beat=thorough and looks % 2 == 0)
                if not await self._carefully(advance):
                    self._followed[pk].feed.forget()

    async def _carefully(self, duty: Callable[[], Awaitable[None]]) -> bool:
        """Runs a duty, and returns whether it worked. While one fails, screens get no heartbeats and say so."""
        try:
            await duty()
        except Exception as error:
            if not self._failing:
                _log.error("Screens cannot be updated: %s", error, exc_info=not isinstance(error, DatabaseError))
            self._failing = True
            with contextlib.suppress(Exception):
                await self._ask(lambda: connection.close())
            return False
        self._failing = False
        return True

    async def _close_revoked_sockets(self) -> None:
        known = [(watcher, watcher.caller) for watcher in self.watchers() if watcher.caller]
        sessions = {watcher.session for watcher, _caller in known if watcher.session}

        def look() -> tuple[str, Mapping[str, str], set[str]]:
            return build(), still_admitted() if known else {}, {s for s in sessions if not by_session(s, "")}

        self._build, admitted, ended = await self._ask(look)
        for watcher, caller in known:
            if admitted.get(caller.key) != caller.role or watcher.session in ended:
                self.leave(watcher)
                await watcher.close(4401)

    async def _advance(self, tournament: int, *, thorough: bool, beat: bool) -> None:
        followed = self._followed[tournament]
        if thorough:
            followed.audiences = {view: audience for view, audience in followed.audiences.items() if audience.watchers}
        if not followed.audiences and not followed.joining:
            del self._followed[tournament]
            return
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
        followed.stamp.alerts = self._alerts
        await self._tell(followed, news, joining)
        if beat:
            self._queue(followed.audiences.values())

    async def _tell(self, followed: _Followed, news: News, joining: list[Watcher]) -> None:
        due: dict[Audience, None] = {}
        updates = []
        for view, data in news.data.items():
            if data is None:
                continue
            audience = followed.audiences.setdefault(view, Audience(followed.stamp, for_staff=view.kind == "floor"))
            if view in news.updates:
                updates.append((audience, data, news.updates[view]))
            elif data != audience.data:
                audience.data = data
                due[audience] = None
        for audience in due:
            if len(audience.watchers) < _A_CROWD:
                await audience.bring_up_to_date()
        for audience, data, update in updates:
            await audience.update(data, update)
        for view in (view for view, data in news.data.items() if data is None and view in followed.audiences):
            joining = [*joining, *followed.audiences.pop(view).watchers]
        for watcher in joining:
            if watcher.view not in followed.audiences:
                await watcher.close(4404)
            elif not watcher.gone:
                followed.audiences[watcher.view].watchers.add(watcher)
                due[followed.audiences[watcher.view]] = None
        self._queue(due)

    def _queue(self, audiences: Iterable[Audience]) -> None:
        self._crowds |= dict.fromkeys(audiences)
        self._crowd_waits.set()

    async def _serve_crowds(self) -> None:
        """Sends to large audiences, a few sockets at a time. One that falls behind skips to the latest data."""
        while await self._crowd_waits.wait():
            self._crowd_waits.clear()
            crowds, self._crowds = self._crowds, {}
            began = time.monotonic()
            giving_way = GivingWay(self._is_busy)
            for turn, audience in enumerate(crowds, 1):
                await audience.bring_up_to_date(giving_way)
                if turn % 25 == 0:
                    await giving_way.pause()
            # So that spectators get at most a third of the loop, however quickly the news comes.
            await asyncio.sleep(min(_LONGEST_REST, 2 * (time.monotonic() - began)))


_hub: Hub | None = None


def hub() -> Hub:
    """Returns this process's hub. It starts on first use, since Daphne has no start-up event."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def running_hub() -> Hub | None:
    return _hub
