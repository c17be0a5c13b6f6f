"""A year's books: how long their report takes, and what it and their downloads cost a dealer."""

import asyncio
import os
import sys
from datetime import date, timedelta
from statistics import median

import django

from tournament.bench.client import Failed, Http, Watcher, watching
from tournament.bench.history import output_of, p99, taps_during
from tournament.bench.measures import Event, timed
from tournament.bench.past import copy_the_only_event
from tournament.bench.rows import Progress, Row, Size, at_most, ratio
from tournament.bench.stage import Stage
from tournament.operations.interpreter import running

_TABLETS = 10
_ENTRIES, _REBUYS, _VOIDS, _PRIZES = 72, 16, 2, 10  # an event's hundred lines
_FEE, _GUARANTEE = 1_500, 1_000_000
_TENDERS = ("cash", "cash", "card", "chips")
_DAYS = 364
_CROWDS = 50  # each copy is played by one of so many sets of people


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    http = Http(stage.ports, stage.token)
    progress(f"Making a year of {size.year:,} events")
    await _an_evening(http)
    await output_of(stage, *running(__name__), str(size.year))
    event = await Event.running(http, 9 * _TABLETS)
    today = date.fromisoformat((await http.get("/books"))["today"])
    year = f"from={today - timedelta(days=_DAYS + 1)}&to={today}"
    (totals,) = (await http.get(f"/reports/period?{year}"))["totals"]
    if totals["fees"] != size.year * (_ENTRIES - _VOIDS) * _FEE:
        raise Failed(f"the year's totals are wrong: {totals}")

    progress("Reporting on that year")
    lines = size.year * (_ENTRIES + _REBUYS + _VOIDS + _PRIZES)
    alone: list[float] = []
    reports: list[float] = []
    workbooks: list[float] = []

    async def ask(path: str, times: int, took: list[float]) -> None:
        took += [await timed(http.raw("GET", f"/api/v1{path}?{year}")) for _each in range(times)]

    await ask("/reports/period", size.samples(5), alone)
    async with watching(http, [event.socket(f"tables/{n + 1}") for n in range(_TABLETS)]) as tablets:
        idle = median(await taps_during(asyncio.sleep(size.year / 1000), event, tablets))
        reporting = await taps_during(ask("/reports/period", size.samples(5), reports), event, tablets)
        downloading = await taps_during(ask("/reports/export/journal.xlsx", 1, workbooks), event, tablets)
        league = await _a_league_of_every_event(http, event, tablets, idle, size)
    counting = median([await timed(http.post("/drawer/count", currency="USD", counted=0)) for _each in range(3)])
    closing = await timed(http.post("/books/close", day=today.isoformat()))
    during = f"{median(reports):.2f} s during play"
    return [
        at_most(f"A year's report: {size.year:,} events, {lines:,} lines", median(alone), 2, "s", during),
        ratio("Tap to tablet: p99 during that report / median when idle", p99(reporting), idle, 10),
        ratio(f"The same during its journal as XLSX, made in {workbooks[0]:.1f} s", p99(downloading), idle, 10),
        at_most("Counting a drawer after that year", counting * 1000, 100, "ms"),
        at_most("Closing a day after that year", closing * 1000, 100, "ms"),
        *league,
    ]


async def _a_league_of_every_event(
    http: Http, event: Event, tablets: list[Watcher], idle: float, size: Size
) -> list[Row]:
    """The event that the tablets play counts too, so each reading also says how tonight stands."""
    saved = await http.post("/leagues/save", name="Year", preset="pokerstars", best=20, by_dates=True)
    path = f"/api/v1/public/leagues/{saved['league']}?first=60"
    took: list[float] = []

    async def read(times: int) -> None:
        took.extend([await timed(http.raw("GET", path)) for _each in range(times)])

    during = await taps_during(read(1), event, tablets)
    await read(size.samples(9))
    results = size.year * (_ENTRIES - _VOIDS)
    return [
        ratio(f"A league's {results:,} results: a later reading / the first", median(took[1:]), took[0], 0.1),
        ratio("Tap to tablet: p99 during that first reading / median when idle", p99(during), idle, 10),
    ]


async def _an_evening(http: Http) -> None:
    """Plays an event with an overlay. Three cashiers take every tender, so that few of its lines are alike."""
    tokens = [await http.post("/tokens/create", name=f"Cashier {n}", role="cashier") for n in (1, 2)]
    desks = [http, *(Http(http.ports, token["secret"]) for token in tokens)]
    stakes = {"buy_in": 10_000, "fee": _FEE, "guarantee": _GUARANTEE, "rebuy": {"price": 10_000, "chips": 10_000}}
    event = Event(http, (await http.post("/tournaments", name="Nightly", **stakes))["id"])
    at_desk = [Event(desk, event.id) for desk in desks]
    entries = []
    for n in range(12):
        players = [{"name": f"Player {n}-{seat}"} for seat in range(_ENTRIES // 12)]
        entries += (await at_desk[n % 3].do("entries", players=players, tender=_TENDERS[n % 4]))["entries"]
    for receipt in range(1, _VOIDS + 1):
        await event.do("void", receipt=receipt, reason="Left")
    playing = entries[_VOIDS:]
    await event.do("start")
    for n, entry in enumerate(playing[:_REBUYS]):
        await at_desk[n % 3].do("rebuy", entry=entry)
    amounts = [{"entry": entry, "amount": _GUARANTEE // _PRIZES * (n < _PRIZES)} for n, entry in enumerate(playing)]
    await event.do("prize-deal", amounts=amounts)
    await event.do("end")
    for n, entry in enumerate(playing[:_PRIZES]):
        await event.do("confirm", entry=entry)
        await at_desk[n % 3].do("pay", entry=entry)


def main() -> None:
    """Takes the number of events from the command line, and spreads them over the past year."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.site.settings"
    django.setup()
    events = int(sys.argv[1])

    def differences(copy: int) -> dict[str, str]:
        ago = _DAYS * 86_400_000 * (events - copy) // events
        earlier = {name: f'"{name}" - {ago}' for name in ("at", "created_at", "started_at", "finished_at")}
        return earlier | {"player": f'"player_id" + {copy % _CROWDS * _ENTRIES}'}

    copy_the_only_event(events - 1, ("Player", "Tournament", "Entry", "Line"), differences)
