"""A standby's first copy of a long past, how far behind it then is, and what a killed server loses."""

import asyncio
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median

import psutil
from filelock import FileLock

from tournament.bench.client import Http, Json
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.history import give_a_past, p99
from tournament.bench.load import BUSTS_A_SECOND, HANDS_A_SECOND, Room, at_a_rate, in_a_room
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, at_most, none, ratio
from tournament.bench.stage import Stage
from tournament.bench.standby.rig import Standby, can_have_one, caught_up, play, servers_processes, warm_spell

_LONGEST_SPELL = 60  # seconds
_FEW_HANDS_A_SECOND = 1 / 3  # so that the copying goes idle between them
_ASKED_A_SECOND = 7  # how far behind it is


@dataclass
class _Recorded(Event):
    confirmed_at: dict[int, float] = field(default_factory=dict)  # by version

    async def do(self, command: str, /, **body: object) -> Json:
        done = await super().do(command, **body)
        self.confirmed_at[done["version"]] = time.time()
        return done


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    if not can_have_one(stage, progress):
        return []
    http, spell = Http(stage.ports, stage.token), min(size.seconds, _LONGEST_SPELL)
    with FileLock(stage.folder / "backup.lock"), ExitStack() as stack:
        await give_a_past(stage, size, progress)
        event = _Recorded(http, (await Event.running(http, size.entries)).id)
        async with in_a_room(event) as room, a_crowd(stage.ports) as crowd:
            await crowd(Crowd.watch, [event.socket("board")] * size.boards)
            await room.time_idle_taps()
            progress("Full load, a standby's first copy, and a kill")
            before = await warm_spell(stage, room, spell)
            copying, standby = await play(stage, room, caught_up(stage, http, stack))
            behind = (await play(stage, room, _watch(standby, spell)))[1]
            watching = asyncio.ensure_future(_watch(standby, spell / 2))
            await room.play(watching, _FEW_HANDS_A_SECOND, 0)
            faults = await room.faults(crowd)
            of_the_kill = await _kill(stage, room, event, standby)
    idle = median(room.idle)
    return [
        Row("From starting a standby until it has caught up", "", f"{copying.seconds:.1f} s", "", True),
        ratio("A tap's p99 meanwhile / median when idle", p99(copying.taps), idle, 10),
        ratio("The same, just before", p99(before.taps), idle, 10),
        _at_worst("The most that the standby is behind", behind),
        _at_worst("The same, with a hand every three seconds", watching.result()),
        *of_the_kill,
        none("Errors and wrong views with a standby", faults),
    ]


def _at_worst(measure: str, behind: list[float]) -> Row:
    return at_most(measure, max(behind), 2, "s", f"the median is {median(behind):.2f} s")


async def _watch(standby: Standby, seconds: float) -> list[float]:
    """Returns how far behind it was, each time that it was asked."""
    behind = []

    async def ask() -> None:
        copy = await standby.copy()
        assert copy
        behind.append(copy["behind_ms"] / 1000)

    await at_a_rate(_ASKED_A_SECOND, asyncio.ensure_future(asyncio.sleep(seconds)), ask)
    return behind


async def _kill(stage: Stage, room: Room, event: _Recorded, standby: Standby) -> list[Row]:
    """Kills all that runs on the server's computer, takes over at once, and counts by the taps' own record."""
    playing = asyncio.ensure_future(room.play(asyncio.Future(), HANDS_A_SECOND, BUSTS_A_SECOND))
    await asyncio.sleep(3)
    for process in servers_processes(stage):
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
