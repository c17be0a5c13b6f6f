"""Backups of a venue with a long past: their memory, their space, and what they cost a dealer."""

import asyncio
import json
import os
import re
import sys
import time
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

import django
from filelock import FileLock

from tournament.bench.client import Failed, Http, Watcher, watching
from tournament.bench.measures import Event
from tournament.bench.past import play_an_event
from tournament.bench.rows import Progress, Row, Size, at_most, ratio
from tournament.bench.stage import Stage
from tournament.operations.interpreter import DEADBUTTON, running

_TABLETS = 10
_BETWEEN_TAPS = 1 / 3  # seconds, on each tablet
_PAST_ENTRIES = 64
_FOLLOWED_FOR = 150  # seconds of play with a second folder
_SMALL = 200e6  # bytes; backups may always take so much


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    http = Http(stage.ports, stage.token)
    folder = stage.folder / "backups"
    folder.mkdir(exist_ok=True)
    with FileLock(stage.folder / "backup.lock") as no_backups:
        await give_a_past(stage, size, progress)
        event = await Event.running(http, size.entries)
        await output_of(stage, *DEADBUTTON, "backup", str(folder / _name(timedelta(minutes=11))))
        async with watching(http, [event.socket(f"tables/{n + 1}") for n in range(_TABLETS)]) as tablets:
            idle = median(await taps_during(asyncio.sleep(1 + size.past / 500), event, tablets))
            progress("Downloading a backup")
            memory = [_memory()]
            downloading = await taps_during(_weighing(_download(stage), memory), event, tablets)
            progress("An automatic backup")
            no_backups.release()
            backing_up = await taps_during(_automatic_backup(stage), event, tablets)
            progress("A second folder")
            of_the_folder = await _second_folder(stage, size, event, tablets, idle)
    rows = [
        ratio(f"Tap to tablet: p99 during {what} / median when idle", p99(taps), idle, 10)
        for what, taps in (("a download of a backup", downloading), ("an automatic backup", backing_up))
    ]
    rows += of_the_folder
    if memory[0]:
        figures = f"{memory[0]:,.0f} MB before"
        rows.append(at_most("Memory that a download of a backup adds", max(memory) - memory[0], 100, "MB", figures))
    return [*rows, await _space(stage, size)]


async def give_a_past(stage: Stage, size: Size, progress: Progress) -> None:
    progress(f"Making {size.past:,} past events")
    await play_an_event(Http(stage.ports, stage.token), min(_PAST_ENTRIES, size.entries // 10))
    await output_of(stage, *running("tournament.bench.past"), str(size.past - 1))


async def output_of(stage: Stage, *command: str) -> bytes:
    child = await asyncio.create_subprocess_exec(*command, env=stage.environment, stdout=PIPE, stderr=PIPE)
    output, complaint = await child.communicate()
    if child.returncode:
        raise Failed(complaint.decode())
    return output


def _name(age: timedelta) -> str:
    return f"auto-{datetime.now(UTC) - age:%Y%m%d-%H%M%S-%f}.sqlite3"


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


async def taps_during(work: Awaitable[object], event: Event, tablets: list[Watcher]) -> list[float]:
    """Returns the times from a tap to its tablet, for as long as the work takes."""
    times = []
    working = asyncio.ensure_future(work)

    async def deal(turn: int, tablet: Watcher) -> None:
        await asyncio.sleep(_BETWEEN_TAPS * turn / len(tablets))
        while True:
            began = time.perf_counter()
            done = await event.do("deal", table=tablet.data["number"], hand=tablet.data["hand"] + 1)
            times.append(await tablet.reaches(done["version"]) - began)
            if working.done():
                return
            await asyncio.sleep(_BETWEEN_TAPS - (time.perf_counter() - began) % _BETWEEN_TAPS)

    await asyncio.gather(working, *(deal(turn, tablet) for turn, tablet in enumerate(tablets)))
    return times


async def _download(stage: Stage) -> None:
    """Asks as a browser does. It reads the first quarter at about 30 MB a second, and the rest as fast as it can."""
    reader, writer = await asyncio.open_connection("127.0.0.1", stage.ports[0], limit=2**20)
    headers = f"Authorization: Bearer {stage.token}\r\nAccept-Encoding: gzip"
    writer.write(f"GET /api/v1/backup HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    if head[9:12] != b"200" or not (length := re.search(rb"(?i)content-length: (\d+)", head)):
        raise Failed(f"/api/v1/backup: {head.decode()}")
    left = whole = int(length[1])
    while left:
        left -= len(await reader.readexactly(min(left, 2**18)))
        await asyncio.sleep(0.008 if left > whole * 3 / 4 else 0)
    writer.close()


async def _weighing(work: Awaitable[None], memory: list[float]) -> None:
    working = asyncio.ensure_future(work)
    while not working.done():
        await asyncio.wait([working], timeout=0.2)
        memory.append(_memory())
    await working


def _memory() -> float:
    """Returns the MB of the servers and their children, or 0 where there is no /proc to tell it.

    The pages of libraries are left out, since the processes share one copy of those.
    """
    total = 0
    family = [os.getpid()]
    for pid in family:
        with suppress(OSError):  # it has just ended
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                family += map(int, children.read_text().split())
            if DEADBUTTON[-1].encode() in Path(f"/proc/{pid}/cmdline").read_bytes():
                resident, shared = map(int, Path(f"/proc/{pid}/statm").read_text().split()[1:3])
                total += (resident - shared) * os.sysconf("SC_PAGE_SIZE")
    return total / 1e6


async def _automatic_backup(stage: Stage) -> None:
    """Waits for the backup that is due. Beside Redis that is a worker's job, for which a process stands in."""
    if "REDIS_URL" in stage.environment:
        await output_of(stage, *running(__name__), "back-up")
        return
    while "automatic backup" not in (log := (stage.folder / "log").read_text()):
        await asyncio.sleep(0.1)
    if "Saved an automatic backup" not in log:
        raise Failed(log)


async def _second_folder(stage: Stage, size: Size, event: Event, tablets: list[Watcher], idle: float) -> list[Row]:
    """Taps go on through the whole backup, and then through the files of changes. A quick run has only the first."""
    http = Http(stage.ports, stage.token)
    copies: list[dict[str, Any]] = []
    with TemporaryDirectory(dir=stage.folder.parent) as stick:
        await http.raw("POST", "/api/v1/backups/folder", json.dumps({"folder": stick}).encode())
        whole = await taps_during(_copies_for(stage, 0, copies), event, tablets)
        rows = [ratio("The same, during a second folder's whole backup", p99(whole), idle, 10)]
        if size.seconds >= 10:
            later = await taps_during(_copies_for(stage, _FOLLOWED_FOR, copies), event, tablets)
            rows += [ratio("The same, while it follows play", p99(later), idle, 10), *_how_it_followed(copies)]
        await http.raw("POST", "/api/v1/backups/folder", b'{"folder": null}')
    return rows


async def _copies_for(stage: Stage, seconds: float, copies: list[dict[str, Any]]) -> None:
    """Notes each copy as it is finished, up to the first after so many seconds."""
    until = time.time() + seconds
    record = stage.folder / "second-copy.json"
    while not copies or (seconds and copies[-1]["ended"] < until):
        await asyncio.sleep(0.1)
        if (failure := record.with_name("second-copy-failure.json")).exists():
            raise Failed(failure.read_text())
        copy = json.loads(record.read_text()) if record.exists() else None
        if copy and not (copies and copies[-1]["begun"] == copy["begun"]):
            copies.append(copy | {"ended": time.time()})


def _how_it_followed(copies: list[dict[str, Any]]) -> list[Row]:
    """The first file of changes is left out, since it is as late as the whole backup was long."""
    first, *later = copies
    took = [copy["ended"] - copy["begun"] / 1000 for copy in copies]
    behind = max(new["ended"] - old["begun"] / 1000 for old, new in pairwise(later))
    figures = f"a copy took {median(took[1:]):.1f} s, and the whole one {took[0]:.0f} s"
    sizes = [b["written"] - a["written"] if b["changes"] else b["whole"]["size"] for a, b in pairwise(copies)]
    whole = f"the whole backup is {first['whole']['size'] / 1e6:,.1f} MB"
    return [
        at_most("The most that the second folder is behind", behind, 60, "s", figures),
        at_most("The largest file written there meanwhile", max(sizes) / 1e3, 5000, "KB", whole),
    ]


async def _space(stage: Stage, size: Size) -> Row:
    """Offers the keeping code three weeks of backups. They are links to one, since making each would take hours."""
    folder = stage.folder / "backups"
    older = min(folder.glob("auto-*"))
    for age in (*(timedelta(minutes=10 * n) for n in range(2, 20)), *(timedelta(days=n) for n in range(1, 21))):
        (folder / _name(age)).with_suffix("".join(older.suffixes)).hardlink_to(older)
    database = int(await output_of(stage, *running(__name__), "thin"))
    kept = [path.stat().st_size for path in folder.iterdir()]
    return Row(
        measure=f"All the backups kept / the database, after {size.past:,} events",
        figures=f"{sum(kept) / 1e6:,.0f} MB in {len(kept)} / {database / 1e6:,.0f} MB",
        result=f"{sum(kept) / database:.2f}x",
        target=f"at most 3x, or {_SMALL / 1e6:.0f} MB",
        met=sum(kept) <= max(3 * database, _SMALL),
    )


def main() -> None:
    """Takes `back-up`, or `thin`, which then prints the database's size."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    django.setup()
    from tournament.operations import backups, retention, upkeep

    if sys.argv[1] == "back-up":
        upkeep.tidy_and_back_up()
    else:
        retention.thin()
        print(backups.database_size())
