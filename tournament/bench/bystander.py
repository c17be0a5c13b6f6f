"""A dealer in a small event, who keeps dealing while each bulk job runs in a large one."""

import asyncio
import time
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

from fpdf import FPDF

from tournament.bench.client import Http, Json, Watcher, watching
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.measures import Event

_T = TypeVar("_T")
_BETWEEN_TAPS = 0.02  # seconds; a hold-up is measured short by at most this
_AFTERWARDS = 0.00005  # seconds for each entry
_SEATED_ON_TIME = 5  # of a table's nine; the rest register late


class Job(NamedTuple):
    name: str
    took: float
    taps: int
    longest_tap: float


class Dealer:
    def __init__(self, event: Event, tablet: Watcher, afterwards: float) -> None:
        self._event = event
        self._tablet = tablet
        self._afterwards = afterwards
        self.jobs: list[Job] = []

    async def through(self, name: str, work: Awaitable[_T]) -> _T:
        """Deals until a job is done, notes the longest time from a tap to the tablet, and returns the job's reply."""
        began = time.perf_counter()
        job = asyncio.ensure_future(work)
        taps = [await self._tap()]
        while not (await asyncio.wait([job], timeout=_BETWEEN_TAPS))[0]:
            taps.append(await self._tap())
        took = time.perf_counter() - began
        while time.perf_counter() < began + took + self._afterwards:  # while the job's screens are brought up to date
            taps.append(await self._tap())
            await asyncio.sleep(_BETWEEN_TAPS)
        self.jobs.append(Job(name, took, len(taps), max(taps)))
        return job.result()

    async def _tap(self) -> float:
        began = time.perf_counter()
        dealt = await self._event.do("deal", table=1, hand=self._tablet.data["hand"] + 1)
        return await self._tablet.reaches(dealt["version"]) - began


async def through_each_job(http: Http, entries: int) -> list[Job]:
    pages = max(2, entries // 250)
    sheets = _structure_sheets(pages)
    small = await Event.running(http, 9)
    async with watching(http, [small.socket("tables/1")]) as (tablet,):
        dealer = Dealer(small, tablet, _AFTERWARDS * entries)
        await _two_days(dealer, await Event.created(http), entries)
        await _a_flight(dealer, await Event.created(http), entries)
        await dealer.through(f"reading a PDF of {pages} pages", http.upload("/tools/read-structure", sheets))
    return dealer.jobs


async def _two_days(dealer: Dealer, event: Event, entries: int) -> None:
    players = _players(event, entries)
    registered = await dealer.through(f"registering {entries:,}", event.do("entries", players=players))
    await dealer.through("undoing that registration", event.do("undo", version=registered["version"]))
    registered = await dealer.through("registering them again, from the file", event.do("entries", players=players))
    await dealer.through("starting", event.do("start"))
    tables = (await event.http.get(f"/tournaments/{event.id}"))["tables"]
    async with a_crowd(event.http.ports) as tablets:
        await tablets(Crowd.watch, [event.socket(f"tables/{table['number']}") for table in tables], event.http.token)
        await dealer.through("pausing the clock on every tablet", event.do("clock", action="pause"))
        redrawn = await dealer.through("redrawing, with a tablet on every table", event.do("redraw"))
        await dealer.through("undoing that redraw", event.do("undo", version=redrawn["version"]))
    await dealer.through("bagging everyone", event.do("bag", stacks=_stacks(registered["entries"])))
    await dealer.through("drawing the next day", event.do("next-day"))


async def _a_flight(dealer: Dealer, main: Event, entries: int) -> None:
    flight = Event(main.http, (await main.http.post("/tournaments", name="Day 1A", flight_of=main.id))["id"])
    players = _players(flight, entries)
    on_time = entries // 9 * _SEATED_ON_TIME + _SEATED_ON_TIME
    early = [player | {"table": n // _SEATED_ON_TIME + 1} for n, player in enumerate(players[:on_time])]
    ids = (await flight.do("entries", players=early))["entries"]
    await flight.do("start")
    late = players[on_time:]
    ids += (await dealer.through(f"registering {len(late):,} late", flight.do("entries", players=late)))["entries"]
    await flight.do("registration", open=False)
    await dealer.through("bagging a flight, which ends it", flight.do("bag", stacks=_stacks(ids)))
    await dealer.through("gathering that flight", main.do("gather"))


def _structure_sheets(pages: int) -> bytes:
    """Returns a series' PDF: an event of 40 levels on each page, with a house rule beside each level."""
    pdf = FPDF()
    pdf.set_font("helvetica", size=9)
    rule = "Players must keep their chips in sight at all times."
    levels = [(str(n), f"{100 * n:,}", f"{200 * n:,}", f"{200 * n:,}", "30 min", rule) for n in range(1, 41)]
    for _page in range(pages):
        pdf.add_page()
        for line, row in enumerate([("Level", "Small blind", "Big blind", "Ante", "Minutes"), *levels]):
            for column, text in enumerate(row):
                pdf.text(10 + 20 * column, 15 + 6 * line, text)
    return bytes(pdf.output())


def _players(event: Event, count: int) -> list[Json]:
    return [{"name": f"Player Number {n}", "card": f"{event.id}-{n}"} for n in range(count)]


def _stacks(entries: list[int]) -> list[Json]:
    return [{"entry": entry, "stack": 50_000} for entry in entries]
