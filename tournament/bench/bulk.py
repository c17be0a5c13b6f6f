"""Commands that change a whole field at once."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from statistics import median
from subprocess import PIPE
from typing import NamedTuple

from tournament.bench import bystander
from tournament.bench.client import Failed, Http
from tournament.bench.measures import Event, timed
from tournament.bench.rows import Progress, Row, Size, at_most, ratio
from tournament.bench.stage import Stage
from tournament.operations.interpreter import running

_BULK_RUNS = 5
_Baseline = Callable[[Event], Awaitable[float]]


class _Times(NamedTuple):
    registering: float
    redrawing: float
    reading: float
    inserting: float


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    progress("Registering, redrawing and reading in bulk")
    most = min(size.entries, 10_000)
    http = Http(stage.ports, stage.token)
    async with _bare_inserts(stage) as baseline:
        small, large = await _in_bulk(http, [most // 10, most], baseline)
    sizes = f"{most:,} entries / {most // 10:,} entries"
    rows = [
        ratio(f"Registering and drawing seats: {sizes}", large.registering, small.registering, 12),
        ratio(f"Redrawing every seat: {sizes}", large.redrawing, small.redrawing, 12),
        ratio(f"Reading a tournament's whole state: {sizes}", large.reading, small.reading, 12),
        ratio(f"Registering and drawing {most:,} / executemany of its rows", large.registering, large.inserting, 5),
    ]
    progress("Dealing in another event during each bulk job")
    for job in await bystander.through_each_job(http, most):
        figures = f"{job.taps} taps in {job.took * 1000:,.0f} ms"
        rows.append(at_most(f"Longest tap in another event: {job.name}", job.longest_tap * 1000, 500, "ms", figures))
    return rows


async def _in_bulk(http: Http, sizes: list[int], baseline: _Baseline) -> list[_Times]:
    """Returns each size's median times. The sizes take turns, so that a slow moment of the machine affects them all."""
    runs: list[list[_Times]] = [[] for _size in sizes]
    for _run in range(_BULK_RUNS):
        for entries, own in zip(sizes, runs, strict=True):
            own.append(await _one_bulk_run(http, entries, baseline))
    return [_Times(*map(median, zip(*own, strict=True))) for own in runs]


async def _one_bulk_run(http: Http, entries: int, baseline: _Baseline) -> _Times:
    event = await Event.created(http)
    registering = await timed(event.register(entries))
    inserting = await baseline(event)
    await event.do("start")
    redrawing = await timed(event.do("redraw"))
    reading = await timed(http.raw("GET", f"/api/v1/tournaments/{event.id}"))
    return _Times(registering, redrawing, reading, inserting)


@asynccontextmanager
async def _bare_inserts(stage: Stage) -> AsyncIterator[_Baseline]:
    """Yields a function that inserts a copy of an event's registration, and returns how long that took."""
    command = running("tournament.bench.bare_inserts")
    process = await asyncio.create_subprocess_exec(*command, env=stage.environment, stdin=PIPE, stdout=PIPE)
    asking, answering = process.stdin, process.stdout
    assert asking
    assert answering

    async def baseline(event: Event) -> float:
        asking.write(f"{event.id} {(await Event.created(event.http)).id}\n".encode())
        if not (seconds := await answering.readline()):
            raise Failed("the bare inserts failed.")
        return float(seconds)

    try:
        yield baseline
    finally:
        asking.close()
        await process.wait()
