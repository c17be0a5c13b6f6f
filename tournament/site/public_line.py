"""The public's requests wait in one line, for one thread, which works between taps.

Devices take turns, and one whose requests are dear sits out for a while, so one that asks without pause delays only
itself. Equal requests that wait together get one reply.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass, field

from django.http.response import HttpResponseBase

from tournament.live import shared
from tournament.live.giving_way import GivingWay

_MOST_WAITING = 2000
# In seconds. A device owes several times what its request took beyond `_DEAR`, and time pays that off.
_DEAR = 0.02
_TIMES_AS_LONG = 5
_MAY_OWE = 3  # without sitting out, so that a few dear requests cost nothing
_MOST_OWED = 4.5
_LONGEST_WAIT = 10
_LOOK_EVERY = 0.005

_Reply = HttpResponseBase | None


@dataclass(eq=False)
class _Job:
    device: str
    key: object
    respond: Callable[[], HttpResponseBase]
    reply: asyncio.Future[_Reply]
    since: float = field(default_factory=time.monotonic)
    arrival: int = 0


class PublicLine:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "public")
        self._devices: dict[str, deque[_Job]] = {}  # the one whose turn it is comes first
        self._waiting: dict[object, _Job] = {}
        self._paid_by: dict[str, float] = {}  # when each device will owe nothing
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, device: str, key: object, respond: Callable[[], HttpResponseBase]) -> _Reply:
        """Returns the reply to the request that `key` stands for, or None if it did not fit and must come back."""
        job = self._waiting.get(key)
        if job is None:
            job = self._waiting[key] = _Job(device, key, respond, asyncio.get_running_loop().create_future())
            self._devices.setdefault(device, deque()).append(job)
        job.arrival = shared.ticket()
        if len(self._waiting) > _MOST_WAITING:
            self._turn_away_the_greediest()
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve(), context=Context())
        return await asyncio.shield(job.reply)

    def _turn_away_the_greediest(self) -> None:
        device = max(reversed(self._devices), key=lambda device: len(self._devices[device]))
        job = self._devices[device].pop()
        if not self._devices[device]:
            del self._devices[device]
        self._waiting.pop(job.key).reply.set_result(None)

    def _next(self) -> _Job | None:
        now = time.monotonic()
        self._paid_by = {device: until for device, until in self._paid_by.items() if until > now}
        device = next((device for device in self._devices if self._paid_by.get(device, now) < now + _MAY_OWE), None)
        if device is None:
            return None
        jobs = self._devices.pop(device)
        job = jobs.popleft()
        if jobs:
            self._devices[device] = jobs
        return self._waiting.pop(job.key)

    async def _serve(self) -> None:
        giving_way = GivingWay()
        while self._waiting:
            await giving_way.pause()
            if (job := self._next()) is None:
                await asyncio.sleep(_LOOK_EVERY)
            elif time.monotonic() - job.since > _LONGEST_WAIT:
                job.reply.set_result(None)
            else:
                await self._answer(job)

    async def _answer(self, job: _Job) -> None:
        context = Context()
        context.run(shared.arrival.set, job.arrival)
        began = time.monotonic()
        try:
            reply = await asyncio.get_running_loop().run_in_executor(self._thread, context.run, job.respond)
        except Exception as error:
            job.reply.set_exception(error)
        else:
            job.reply.set_result(reply)
        now = time.monotonic()
        if (excess := now - began - _DEAR) > 0:
            owed_from = max(now, self._paid_by.get(job.device, now))
            self._paid_by[job.device] = min(owed_from + _TIMES_AS_LONG * excess, now + _MOST_OWED)
