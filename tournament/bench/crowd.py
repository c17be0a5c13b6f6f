"""The spectators. They run in a process of low priority, since real ones take none of the server's processor."""

import asyncio
import gc
import multiprocessing
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle
from multiprocessing.connection import Connection
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from tournament.bench.client import Failed, Json
from tournament.bench.spectator import Phone, Screen

_P = ParamSpec("_P")
_T = TypeVar("_T")
_YIELDING = 5


class Traffic(NamedTuple):
    received: int  # bytes
    longest_silence: float


class Crowd:
    def __init__(self, ports: Sequence[int]) -> None:
        self._ports = cycle(ports)
        self._screens: list[Screen] = []
        self._addresses = cycle(f"127.0.{n // 250 + 1}.{n % 250 + 1}" for n in range(25_000))

    def _phone(self, event: int) -> Phone:
        return Phone(next(self._ports), event, next(self._addresses))

    async def watch(self, paths: Sequence[str], token: str = "") -> None:
        at_once = asyncio.Semaphore(100)

        async def one(screen: Screen) -> None:
            async with at_once:
                await screen.open()
            self._screens.append(screen)

        await asyncio.gather(*(one(Screen(next(self._ports), path, token)) for path in paths))

    async def reconnect(self) -> float:
        """Drops every socket and opens all again at once, and returns the time until the last is current."""
        began = time.perf_counter()
        for screen in self._screens:
            screen.drop()
        await asyncio.gather(*(screen.open() for screen in self._screens))
        return time.perf_counter() - began

    async def leave(self) -> None:
        while self._screens:
            self._screens.pop().drop()

    async def rush(self, event: int, names: Sequence[str], seconds: float) -> list[float]:
        """Has a new phone look for each name, evenly over so many seconds. Returns each one's time to its seat."""

        async def one(name: str, after: float) -> float:
            await asyncio.sleep(after)
            began = time.perf_counter()
            phone = self._phone(event)
            self._screens.append(await phone.find_the_seat(name))
            phone.put_away()
            return time.perf_counter() - began

        return await asyncio.gather(*(one(name, turn * seconds / len(names)) for turn, name in enumerate(names)))

    async def pester(self, event: int, seconds: float) -> int:
        """Has one device ask for dear things without pause, and returns how many answers it got."""
        phone = Phone(next(self._ports), event, "127.0.0.2")
        paths = cycle(["results?first={}", "entries?q=e+{}", "seats?{}", "board?{}"])
        turns = count(1)
        until = time.perf_counter() + seconds

        async def ask() -> None:
            while time.perf_counter() < until:
                await phone.get(f"/api/v1/public/tournaments/{event}/{next(paths).format(next(turns))}")

        await asyncio.gather(*(ask() for _connection in range(6)))
        phone.put_away()
        return next(turns) - 1

    async def open_the_results(self, event: int, phones: int) -> float:
        """Returns the time until the last phone has them. One in ten is a program that asks for every place."""
        began = time.perf_counter()
        asking = [self._phone(event) for _phone in range(phones)]
        path = f"/api/v1/public/tournaments/{event}/results"
        await asyncio.gather(*(phone.get(path + "?first=200" * bool(n % 10)) for n, phone in enumerate(asking)))
        for phone in asking:
            phone.put_away()
        return time.perf_counter() - began

    async def traffic(self) -> Traffic:
        """Returns what the sockets have seen since the last call."""
        screens = self._screens
        silence = max((screen.longest_silence for screen in screens), default=0)
        seen = Traffic(sum(screen.received for screen in screens), silence)
        for screen in screens:
            screen.received, screen.longest_silence = 0, 0
        return seen

    async def wrong(self, version: int, board: Json, entries: dict[int, Json]) -> int:
        """Counts an event's sockets that differ from these fresh reads, once they have reached this version."""
        screens = [screen for screen in self._screens if screen.view["id"] == board["id"]]
        while any(screen.is_open and screen.version < version for screen in screens):
            await asyncio.sleep(0.2)
        return sum(not (screen.is_open and _is_right(screen, board, entries)) for screen in screens)


def _is_right(screen: Screen, board: Json, entries: dict[int, Json]) -> bool:
    if screen.path.endswith("/board"):
        return screen.view == board
    entry = entries[int(screen.path.rpartition("/")[2])]
    return all(screen.view["player"][name] == entry[name] for name in ("table", "seat", "place", "prize")) and all(
        screen.view[name] == board[name] for name in ("players_left", "clock", "prizes")
    )


class Remote:
    """Calls the methods of a `Crowd` in its own process, one at a time."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    async def __call__(
        self, method: Callable[Concatenate[Crowd, _P], Awaitable[_T]], *arguments: _P.args, **options: _P.kwargs
    ) -> _T:
        self._pipe.send((method, arguments, options))
        result = await asyncio.to_thread(self._pipe.recv)
        if isinstance(result, Exception):
            raise Failed(f"a spectator met {result!r}")
        return cast("_T", result)


@asynccontextmanager
async def a_crowd(ports: Sequence[int]) -> AsyncIterator[Remote]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(theirs, ports), daemon=True)
    process.start()
    theirs.close()
    try:
        await Remote(ours)(Crowd.leave)  # so that its start is not timed
        yield Remote(ours)
    finally:
        process.kill()
        process.join()


def _main(pipe: Connection, ports: Sequence[int]) -> None:
    async def obey() -> None:
        crowd = Crowd(ports)
        while True:
            method, arguments, options = await asyncio.to_thread(pipe.recv)
            try:
                result: Any = await method(crowd, *arguments, **options)
            except (Failed, OSError, EOFError) as error:
                result = Failed(repr(error))
            pipe.send(result)

    with suppress(AttributeError):  # not every system has priorities
        os.nice(_YIELDING)
    gc.set_threshold(200_000, 50, 1000)
    asyncio.run(obey())
