"""One hub a process. On a hint, and every two seconds without one, it brings its sockets up to date."""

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
from tournament.live.relay import Relay
from tournament.operations import alerts
from tournament.refusal import Missing
from tournament.views.venue.look import build

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_LOOK_EVERY = 1.8  # seconds; every second look ends with heartbeats
_A_CROWD = 8
_LONGEST_REST = 0.4
_LONGEST_WAIT, _PATIENT_FOR = 0.015, 0.5  # at one pause, and into a broadcast: heartbeats must not come late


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
        self._woken, self._crowd_waits = asyncio.Event(), asyncio.Event()
        self._crowds: dict[Audience, None] = {}
        self._thread = ThreadPoolExecutor(1, "hub")
        self._build, self._failing, self._reading = "", False, False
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
        """Its first snapshot is built after this, so no change can fall between the two."""
        self._followed.setdefault(watcher.tournament, _Followed(Feed(watcher.tournament))).joining.append(watcher)
        self._wake([watcher.tournament])

    def leave(self, watcher: Watcher) -> None:
        watcher.gone = True
        if (followed := self._followed.get(watcher.tournament)) and (audience := followed.audiences.get(watcher.view)):
            audience.watchers.discard(watcher)

    def watchers(self) -> Iterator[Watcher]:
        """Safe from any thread."""
        for followed in list(self._followed.values()):
            for audience in list(followed.audiences.values()):
                yield from list(audience.watchers)

    def _hint(self, tournaments: Collection[int]) -> None:
        """From the thread that committed."""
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
        self._reading = True
        try:
            return await self.loop.run_in_executor(self._thread, question)
        finally:
            self._reading = False

    async def _follow(self) -> None:
        next_look, looks = 0.0, 0
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(0, next_look - time.monotonic())):
                    await self._woken.wait()
            self._woken.clear()
            hinted, self._hinted = self._hinted, set()
            if thorough := time.monotonic() >= next_look:
                next_look, looks = time.monotonic() + _LOOK_EVERY, looks + 1
            if self._followed and (thorough or not self._build):
                await self._carefully(self._close_revoked_sockets)
                self._alerts = await self._ask(alerts.current)
            for pk in list(self._followed) if thorough else hinted & self._followed.keys():
                if not await self._carefully(
                    partial(self._advance, pk, thorough=thorough, beat=thorough and looks % 2 == 0)
                ):
                    self._followed[pk].feed.forget()

    async def _carefully(self, duty: Callable[[], Awaitable[None]]) -> bool:
        """While a duty fails there are no heartbeats, so screens say that they are out of touch."""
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
        followed.stamp.epoch, followed.stamp.version, followed.stamp.build = news.epoch, news.version, self._build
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
            if view in news.updates or (view.kind == "seats" and data != audience.data):
                updates.append((audience, data, news.updates.get(view, data[:-1] + ',"tables":[],"closed":[]}')))
            elif data != audience.data:
                audience.data, due[audience] = data, None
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
        """The slow lane. A crowd that falls behind skips to the latest data."""
        while await self._crowd_waits.wait():
            self._crowd_waits.clear()
            crowds, self._crowds = self._crowds, {}
            began = time.monotonic()
            give_way = partial(self._give_way, began + _PATIENT_FOR)
            for turn, audience in enumerate(crowds, 1):
                await audience.bring_up_to_date(give_way)
                if turn % 25 == 0:
                    await give_way()
            # So that spectators get at most a third of the loop, however quickly the news comes.
            await asyncio.sleep(min(_LONGEST_REST, 2 * (time.monotonic() - began)))

    async def _give_way(self, deadline: float) -> None:
        """To a tap and its news, which would otherwise wait for the interpreter at every query."""
        await asyncio.sleep(0)
        until = min(deadline, time.monotonic() + _LONGEST_WAIT)
        while (runner.under_way or self._reading) and time.monotonic() < until:
            await asyncio.sleep(0.002)


_hub: Hub | None = None


def hub() -> Hub:
    """Daphne has no start-up event, so the hub starts on first use."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def running_hub() -> Hub | None:
    return _hub
