"""Commands that change a whole field at once."""

from statistics import median

from tournament.bench.client import Http
from tournament.bench.measures import Event, timed
from tournament.bench.rows import Progress, Row, Size, ratio
from tournament.bench.stage import Stage

_BULK_RUNS = 5


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    progress("Registering, redrawing and reading in bulk")
    most = min(size.entries, 10_000)
    small, large = await _in_bulk(Http(stage.ports, stage.token), [most // 10, most])
    names = ("Registering and drawing seats", "Redrawing every seat", "Reading a tournament's whole state")
    return [
        ratio(f"{name}: {most:,} entries / {most // 10:,} entries", a, b, 12)
        for name, a, b in zip(names, large, small, strict=True)
    ]


async def _in_bulk(http: Http, sizes: list[int]) -> list[list[float]]:
    """Returns each size's times to register and seat its entries, to redraw every seat, and to read the whole state.

    The sizes take turns, so that a slow moment of the machine affects them all.
    """
    runs: list[list[tuple[float, float, float]]] = [[] for _size in sizes]
    for _run in range(_BULK_RUNS):
        for entries, own in zip(sizes, runs, strict=True):
            own.append(await _one_bulk_run(http, entries))
    return [[median(times) for times in zip(*own, strict=True)] for own in runs]


async def _one_bulk_run(http: Http, entries: int) -> tuple[float, float, float]:
    event = await Event.created(http)
    registering = await timed(event.register(entries))
    await event.do("start")
    redrawing = await timed(event.do("redraw"))
    reading = await timed(http.raw("GET", f"/api/v1/tournaments/{event.id}"))
    return registering, redrawing, reading
