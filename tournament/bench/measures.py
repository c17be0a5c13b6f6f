"""Measurements of one operation at a time, on an otherwise idle server. Times are medians, in seconds."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median

from tournament.bench.client import Http, Json, Watcher, watching
from tournament.bench.rows import Size
from tournament.bench.stage import Stage

_TAPS = 60
_BROADCASTS = 9


@dataclass
class Event:
    http: Http
    id: int

    @classmethod
    async def created(cls, http: Http) -> "Event":
        return cls(
            http, (await http.post("/tournaments", name="Main Event", buy_in=940_000, confirm_arrivals=True))["id"]
        )

    @classmethod
    async def running(cls, http: Http, entries: int) -> "Event":
        event = await cls.created(http)
        await event.register(entries)
        await event.do("start")
        return event

    async def register(self, entries: int) -> None:
        await self.do(
            "entries", players=[{"name": f"Player Number {n}", "card": f"{self.id}-{n}"} for n in range(entries)]
        )

    async def do(self, command: str, /, **body: object) -> Json:
        return await self.http.post(f"/tournaments/{self.id}/{command}", **body)

    def socket(self, view: str) -> str:
        return f"/ws/v1/{'public/' * (view in ('board', 'phone'))}tournaments/{self.id}/{view}"


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def _heard_by(watchers: list[Watcher], event: Event, command: str, body: Json) -> float:
    """Returns the time from sending a command until the last watcher has its result. The command is then undone."""
    began = time.perf_counter()
    version = (await event.do(command, **body))["version"]
    took = max([await watcher.reaches(version) for watcher in watchers]) - began
    version = (await event.do("undo", version=version))["version"]
    for watcher in watchers:
        await watcher.reaches(version)
    return took


def _a_bust(table: Json) -> Json:
    return {"players": [{"entry": table["seats"][0]["entry"]}], "table": table["number"]}


async def to_the_tablet(events: list[Event], command: str, size: Size, bare: Http | None = None) -> list[float]:
    """Returns each event's time from a command to its tablet, followed by `bare`'s time for a locked write.

    The measurements take turns, so that a slow moment of the machine affects them all.
    """
    times: list[list[float]] = [[] for _event in events]
    writes = []
    async with watching(events[0].http, [event.socket("tables/1") for event in events]) as tablets:
        for _tap in range(size.samples(_TAPS)):
            for event, tablet, own in zip(events, tablets, times, strict=True):
                body = _a_bust(tablet.data) if command == "bust" else {"table": 1, "hand": tablet.data["hand"] + 1}
                await asyncio.sleep(0.02)
                own.append(await _heard_by([tablet], event, command, body))
            if bare:
                await asyncio.sleep(0.02)
                writes.append(await timed(bare.raw("POST", "/write")))
    return [median(own) for own in (*times, writes) if own]


async def to_the_boards(event: Event, size: Size) -> tuple[float, bytes]:
    """Returns the time from a bust to the last board, and the boards' message for the baselines to send."""
    bust = _a_bust(await event.http.get(f"/tournaments/{event.id}/tables/1"))
    async with watching(event.http, [event.socket("board")] * size.boards) as watchers:
        took = await _median(lambda _turn: _heard_by(watchers, event, "bust", bust), size.samples(_BROADCASTS), 0.7)
        return took, watchers[0].text


async def _median(measure: Callable[[int], Awaitable[float]], turns: int, rest: float) -> float:
    times = []
    for turn in range(1, turns + 1):
        await asyncio.sleep(rest)
        times.append(await measure(turn))
    return median(times)


async def _broadcast(
    http: Http, boards: int, message: bytes, send: Callable[[str], Awaitable[object]], turns: int
) -> float:
    async def measure(turn: int) -> float:
        text = json.dumps(json.loads(message) | {"version": turn}, separators=(",", ":"))
        began = time.perf_counter()
        await send(text)
        return max([await watcher.reaches(turn) for watcher in watchers]) - began

    async with watching(http, ["/board"] * boards) as watchers:
        return await _median(measure, turns, 0.7)


async def bare_broadcast(stage: Stage, size: Size, message: bytes) -> float:
    with stage.baseline("bare") as port:
        async with watching(Http([port]), ["/send"]) as (sender,):
            return await _broadcast(Http([port]), size.boards, message, sender.socket.send, size.samples(_BROADCASTS))


async def group_send(stage: Stage, boards: int, message: bytes) -> float:
    """Returns the time of a broadcast by stock Channels, with a consumer for each socket."""
    with stage.baseline("stock") as port:
        http = Http([port])
        return await _broadcast(http, boards, message, lambda text: http.raw("POST", "/send", text.encode()), 3)
