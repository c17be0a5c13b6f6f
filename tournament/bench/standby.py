"""What a standby costs the taps under full load, how far behind it is, and what a killed server loses."""

import asyncio
import os
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median
from typing import NamedTuple

import psutil
from filelock import FileLock

from tournament.bench.client import Failed, Http, Json
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.history import give_a_past, p99
from tournament.bench.load import BUSTS_A_SECOND, HANDS_A_SECOND, Room, at_a_rate, in_a_room
from tournament.bench.measures import Event, timed
from tournament.bench.rows import Progress, Row, Size, at_most, none, ratio
from tournament.bench.scratch import PostgreSQL
from tournament.bench.stage import Stage, another
from tournament.operations.interpreter import DEADBUTTON, running
from tournament.operations.standby.copies import litestream

_ROUNDS = 6
_LONGEST_SPELL = 30  # seconds
_ASKED_A_SECOND = 7  # how far behind it is
_LAST_TAP_TAKES = 30  # or for ever, if a machine that is too busy has dropped its tablet
_YIELDING = 5


@dataclass
class _Recorded(Event):
    confirmed_at: dict[int, float] = field(default_factory=dict)  # by version

    async def do(self, command: str, /, **body: object) -> Json:
        done = await super().do(command, **body)
        self.confirmed_at[done["version"]] = time.time()
        return done


class _Standby(NamedTuple):
    stage: Stage
    http: Http

    async def copy(self) -> Json | None:
        return (await self.http.get("/standby"))["copy"]  # type: ignore[no-any-return]


@dataclass
class _Spells:
    """The taps of several spells of play, and the processor time that the server's computer took for them."""

    taps: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    processor: float = 0

    async def play(self, stage: Stage, room: Room, work: Awaitable[object]) -> None:
        before = _processor_time(stage)
        working = asyncio.ensure_future(work)
        playing = asyncio.ensure_future(timed(room.play(working, HANDS_A_SECOND, BUSTS_A_SECOND)))
        await working
        self.seconds.append(await asyncio.wait_for(playing, _LAST_TAP_TAKES))
        self.taps += room.taps
        self.processor += _processor_time(stage) - before


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    if not stage.database and litestream.program() is None:
        progress("Skipping the standby, since Litestream is not installed")
        return []
    http = Http(stage.ports, stage.token)
    alone, copying, followed = _Spells(), _Spells(), _Spells()
    behind: list[float] = []
    spell, rounds = min(size.seconds / 3, _LONGEST_SPELL), size.samples(_ROUNDS)
    with FileLock(stage.folder / "backup.lock"):  # or an automatic backup would fall into one spell
        await give_a_past(stage, size, progress)
        event = _Recorded(http, (await Event.running(http, size.entries)).id)
        async with in_a_room(event) as room, a_crowd(stage.ports) as crowd:
            await crowd(Crowd.watch, [event.socket("board")] * size.boards)
            await room.time_idle_taps()
            for turn in range(1, rounds + 1):
                progress(f"Full load without a standby and with one, {turn} of {rounds}")
                await alone.play(stage, room, asyncio.sleep(spell))
                async with _a_standby(stage, room, copying) as standby:
                    await followed.play(stage, room, _watch(standby, spell, behind))
                    if turn == rounds:
                        faults = await room.faults(crowd)
                        of_the_kill = await _kill(stage, room, event, standby)
                        break
                await http.raw("POST", "/api/v1/standby/unpair")
                await asyncio.sleep(1)
    rows = _rows(alone, copying, followed, behind, median(room.idle))
    return [*rows, *of_the_kill, none("Errors and wrong views with a standby", faults)]


def _rows(alone: _Spells, copying: _Spells, followed: _Spells, behind: list[float], idle: float) -> list[Row]:
    cores = [spells.processor / sum(spells.seconds) for spells in (followed, alone)]
    figures = f"{cores[0]:.3f} / {cores[1]:.3f} of a core"
    usual = [median(spells.taps) for spells in (followed, alone)]
    return [
        ratio("A tap's median under full load: with a standby / without", usual[0], usual[1], 1.1),
        ratio("Its p99: the same", p99(followed.taps), p99(alone.taps), 1.1),
        Row("The server's processor time: the same", figures, f"{cores[0] / cores[1]:.2f}x", "", True),
        at_most("The most that the standby is behind", max(behind), 2, "s", f"the median is {median(behind):.2f} s"),
        Row("From starting a standby until it has caught up", "", f"{median(copying.seconds):.1f} s", "", True),
        ratio("A tap's p99 meanwhile / median when idle", p99(copying.taps), idle, 10),
    ]


@asynccontextmanager
async def _a_standby(stage: Stage, room: Room, copying: _Spells) -> AsyncIterator[_Standby]:
    """Play goes on while it starts with nothing and catches up."""
    code = (await room.event.http.post("/standby/pair"))["code"]

    def start() -> Stage:
        own = another(stack, DEADBUTTON_TOKEN=code)
        if stage.database:
            replica = PostgreSQL(replica_of=stage.database)
            stack.callback(replica.remove)
            own.environment["DATABASE_URL"] = replica.url(stage.environment["DATABASE_URL"].rpartition("/")[2])
        own.ports = (own.start(stack, [*running(__name__), "standby", f"127.0.0.1:{stage.ports[0]}", "--port"]),)
        return own

    async def catch_up() -> _Standby:
        own = await asyncio.to_thread(start)
        standby = _Standby(own, Http(own.ports, stage.token))
        stack.callback(standby.http.close)
        while not (copy := await standby.copy()) or copy["behind_ms"] > 1000:
            if problem := (await standby.http.get("/standby"))["problem"]:
                raise Failed(problem)
            await asyncio.sleep(0.2)
        return standby

    with ExitStack() as stack:
        catching_up = asyncio.ensure_future(catch_up())
        await copying.play(stage, room, catching_up)
        yield catching_up.result()


async def _watch(standby: _Standby, seconds: float, behind: list[float]) -> None:
    async def ask() -> None:
        copy = await standby.copy()
        assert copy
        behind.append(copy["behind_ms"] / 1000)

    await at_a_rate(_ASKED_A_SECOND, asyncio.ensure_future(asyncio.sleep(seconds)), ask)


async def _kill(stage: Stage, room: Room, event: _Recorded, standby: _Standby) -> list[Row]:
    """Kills all that runs on the server's computer, takes over at once, and counts by the taps' own record."""
    playing = asyncio.ensure_future(room.play(asyncio.Future(), HANDS_A_SECOND, BUSTS_A_SECOND))
    await asyncio.sleep(3)
    for process in _servers_processes(stage):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    killed_at = time.time()
    playing.cancel()
    copy = await standby.copy()
    assert copy
    await standby.http.raw("POST", "/api/v1/standby/take-over")
    done = await Event(standby.http, event.id).do("message", text="Play goes on")
    took = time.time() - killed_at
    if stage.database:
        stage.database.start()  # it then clears the shared memory that the kill left

    lost = [at for version, at in event.confirmed_at.items() if version >= done["version"]]
    current_at = datetime.fromisoformat(copy["current_at"]).timestamp()
    figures = f"{len(lost)} confirmed commands; it said {killed_at - current_at:.2f} s"
    faults = ["it lacks a command that it said it had" for at in lost if at < current_at]
    return [
        at_most("The play that a kill loses", killed_at - min([killed_at, *lost]), 2, "s", figures),
        at_most("From the kill to the new server's first command", took, 30, "s"),
        none("Faults in the copy", faults + ([] if stage.database else _damage(standby.stage))),
    ]


def _damage(stage: Stage) -> list[str]:
    with closing(sqlite3.connect(stage.folder / "deadbutton.sqlite3")) as data:
        return [fault for (fault,) in data.execute("PRAGMA integrity_check") if fault != "ok"]


def _servers_processes(stage: Stage) -> Iterable[psutil.Process]:
    """Returns the servers, Litestream and PostgreSQL, and nothing of the standby's."""
    started = [*stage.servers, *([stage.database.process] if stage.database else [])]
    parents = [psutil.Process(one.process.pid) for one in started]
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def _processor_time(stage: Stage) -> float:
    total = 0.0
    for process in _servers_processes(stage):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # with its children that have ended
    return total


def main() -> None:
    """Runs `deadbutton` at a low priority, since a real standby takes none of the server's processor."""
    if sys.platform != "win32":
        os.nice(_YIELDING)
    os.execv(DEADBUTTON[0], [*DEADBUTTON, *sys.argv[1:]])
