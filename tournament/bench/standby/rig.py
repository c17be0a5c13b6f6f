"""Starts a standby beside the server under test, and times spells of play."""

import asyncio
import shutil
from collections.abc import Awaitable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from tournament.bench.client import Failed, Http, Json
from tournament.bench.load import BUSTS_A_SECOND, HANDS_A_SECOND, Room
from tournament.bench.measures import timed
from tournament.bench.rows import Progress
from tournament.bench.scratch import PostgreSQL, yielding
from tournament.bench.stage import Stage, another
from tournament.operations.interpreter import DEADBUTTON
from tournament.operations.standby.copies import litestream

_T = TypeVar("_T")
_WARMING_UP = 0.5  # seconds
_LAST_TAP_TAKES = 30  # or for ever, if a machine that is too busy has dropped its tablet
_MEMORY = Path("/dev/shm")
_ROOM_FOR_A_COPY = 10**10  # bytes, enough for the longest past


class Standby(NamedTuple):
    stage: Stage
    http: Http

    async def copy(self) -> Json | None:
        return (await self.http.get("/standby"))["copy"]  # type: ignore[no-any-return]


class Spell(NamedTuple):
    taps: list[float]
    seconds: float
    cores: float  # that the server's processes kept busy


async def play(stage: Stage, room: Room, work: Awaitable[_T], share: float = 1) -> tuple[Spell, _T]:
    """Plays the full load, or a share of its taps, for as long as the work takes."""
    before = _processor_time(stage)
    working = asyncio.ensure_future(work)
    playing = asyncio.ensure_future(timed(room.play(working, HANDS_A_SECOND * share, BUSTS_A_SECOND * share)))
    done = await working
    seconds = await asyncio.wait_for(playing, _LAST_TAP_TAKES)
    return Spell(room.taps, seconds, (_processor_time(stage) - before) / seconds), done


async def warm_spell(stage: Stage, room: Room, seconds: float, share: float = 1) -> Spell:
    await play(stage, room, asyncio.sleep(_WARMING_UP), share)
    return (await play(stage, room, asyncio.sleep(seconds), share))[0]


def can_have_one(stage: Stage, progress: Progress) -> bool:
    if not stage.database and litestream.program() is None:
        progress("Skipping the standby, since Litestream is not installed")
        return False
    return True


async def caught_up(stage: Stage, http: Http, stack: ExitStack, replica: PostgreSQL | None = None) -> Standby:
    """Starts a standby with nothing, or with this replica, and waits until it has the copy."""
    replica = replica or await asyncio.to_thread(new_replica, stage, stack)
    own = await asyncio.to_thread(_start, stage, (await http.post("/standby/pair"))["code"], replica, stack)
    standby = Standby(own, Http(own.ports, stage.token))
    stack.callback(asyncio.get_running_loop().call_soon_threadsafe, standby.http.close)
    while not (copy := (seen := await standby.http.get("/standby"))["copy"]) or copy["behind_ms"] > 1000:
        if seen["problem"]:
            raise Failed(seen["problem"])
        await asyncio.sleep(0.2)
    if replica:
        _make_it_yield(replica)
    return standby


def _make_it_yield(replica: PostgreSQL) -> None:
    """Each of its processes starts a session, and Linux may share the processor out by session before priority."""
    for child in psutil.Process(replica.process.process.pid).children():
        with suppress(OSError):  # it has ended, or the system has no such shares
            Path(f"/proc/{child.pid}/autogroup").write_text("19")


def _in_memory() -> Path | None:
    """A real standby takes none of the server's processor or disk. So this one yields, and has its files here."""
    return _MEMORY if _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > _ROOM_FOR_A_COPY else None


def new_replica(stage: Stage, stack: ExitStack) -> PostgreSQL | None:
    if not stage.database:
        return None
    replica = PostgreSQL(replica_of=stage.database, within=_in_memory(), under=yielding())
    stack.callback(replica.remove)
    return replica


def _start(stage: Stage, code: str, replica: PostgreSQL | None, stack: ExitStack) -> Stage:
    own = another(stack, _in_memory(), DEADBUTTON_TOKEN=code)
    if replica:
        own.environment["DATABASE_URL"] = replica.url(stage.environment["DATABASE_URL"].rpartition("/")[2])
    own.ports = (own.start(stack, [*yielding(), *DEADBUTTON, "standby", f"127.0.0.1:{stage.ports[0]}", "--port"]),)
    return own


def servers_processes(stage: Stage) -> Iterable[psutil.Process]:
    """Returns the servers, Litestream and PostgreSQL, and nothing of the standby's."""
    started = [*stage.servers, *([stage.database.process] if stage.database else [])]
    parents = [psutil.Process(one.process.pid) for one in started]
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def _processor_time(stage: Stage) -> float:
    total = 0.0
    for process in servers_processes(stage):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # with its children that have ended
    return total
