"""What spectators really do, while the dealers of a large event and of a small one tap on."""

import asyncio
import random
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import TypeVar

from tournament.bench.client import Http
from tournament.bench.crowd import Crowd, Remote, a_crowd
from tournament.bench.load import Room, in_a_room, largest_server, p99_against_idle
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, at_most, none
from tournament.bench.stage import Stage

_T = TypeVar("_T")
_OUT_OF_TOUCH = 9  # seconds of silence, after which a page says so


@dataclass
class _Night:
    size: Size
    main: Room
    side: Room
    crowd: Remote
    entries: list[int]
    rows: list[Row] = field(default_factory=list)

    async def during(self, what: str, work: Awaitable[_T]) -> _T:
        """Plays while the work goes on, and adds a row for the taps."""
        rooms = {self.main: (25, 2), self.side: (5, 0)}
        doing = asyncio.ensure_future(work)
        at_least = asyncio.gather(doing, asyncio.sleep(1))
        await asyncio.gather(*(room.play(at_least, *rates) for room, rates in rooms.items()))
        self.rows.append(p99_against_idle(f"Tap: p99 {what} / median when idle", list(rooms), 10))
        return doing.result()

    def phones(self, how_many: int) -> list[str]:
        return [f"{self.main.event.socket('phone')}/{self.entries[n % len(self.entries)]}" for n in range(how_many)]


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    http = Http(stage.ports, stage.token)
    progress("Preparing events for the crowds")
    late = await _near_its_end(http, size.entries)
    main, side = await Event.running(http, size.entries), await Event.running(http, 180)
    entries = [entry["id"] for entry in (await http.get(f"/tournaments/{main.id}/entries"))["entries"]]
    async with in_a_room(main) as large, in_a_room(side) as small, a_crowd(stage.ports[:1]) as crowd:
        night = _Night(size, large, small, crowd, entries)
        for room in (large, small):
            await room.time_idle_taps()
        for step, name in (
            (_rush(night), "A rush of phones"),
            (_results(night, late), "The results"),
            (_reconnect(night), "The Wi-Fi restarts"),
            (_full_house(night), f"{size.phones:,} phones"),
        ):
            progress(name)
            await step
        silence = max(tablet.longest_silence for room in (large, small) for tablet in room.tablets.values())
        night.rows.append(at_most("A tablet's longest silence through all the crowds", silence, _OUT_OF_TOUCH, "s"))
        faults = [*await large.faults(crowd), *await small.faults()]
    return [*night.rows, none("Errors and wrong views through all the crowds", faults)]


async def _near_its_end(http: Http, entries: int) -> Event:
    """Returns an event with one player left at each table."""
    event = await Event.running(http, entries)
    await event.do("settings", hold_breaking=True)
    for table in (await http.get(f"/tournaments/{event.id}"))["tables"]:
        await event.do("bust", players=[{"entry": seat["entry"]} for seat in table["seats"][1:]])
    return event


async def _rush(night: _Night) -> None:
    size, event = night.size, night.main.event.id
    phones = size.phones // 18
    names = [f"Player Number {random.randrange(size.entries)}" for _phone in range(phones)]
    seconds = phones * 0.06
    what = f"{phones:,} phones in {seconds:.0f} s"
    times = await night.during(f"in a rush of {what}", night.crowd(Crowd.rush, event, names, seconds))
    night.rows.append(at_most(f"QR code to seat: the slowest of {what}", max(times), 2, "s"))
    async with a_crowd(night.main.event.http.ports[:1]) as pest:
        both = asyncio.gather(
            night.crowd(Crowd.rush, event, names[::10], seconds / 3), pest(Crowd.pester, event, seconds / 3)
        )
        times, answers = await night.during("while one device asks without pause", both)
    night.rows.append(at_most("QR code to seat meanwhile: the slowest", max(times), 2, "s", f"{answers:,} to that one"))
    await night.crowd(Crowd.leave)


async def _results(night: _Night, late: Event) -> None:
    """Each wave of phones follows a bust, so that the whole field must be ranked again."""
    phones = max(10, night.size.phones // 180)
    tables = (await late.http.get(f"/tournaments/{late.id}"))["tables"]

    async def waves() -> float:
        times = []
        for table in tables[: max(2, phones // 5)]:
            await late.do("bust", players=[{"entry": table["seats"][0]["entry"]}])
            times.append(await night.crowd(Crowd.open_the_results, late.id, phones))
            await asyncio.sleep(0.5)
        return max(times)

    slowest = await night.during(f"while {phones} phones at a time open the results", waves())
    night.rows.append(at_most(f"Results on the last of {phones} phones", slowest, 2, "s"))


async def _reconnect(night: _Night) -> None:
    """A second set of tablets reconnects with the phones, so that there are dealers whose taps can be timed."""
    sockets = night.size.phones * 10 // 18
    event = night.main.event
    await night.crowd(Crowd.watch, night.phones(max(1, sockets - len(night.main.tablets))))
    async with a_crowd(event.http.ports[:1]) as tablets:
        await tablets(Crowd.watch, [event.socket(f"tables/{n}") for n in night.main.tablets], event.http.token)
        both = asyncio.gather(tablets(Crowd.reconnect), night.crowd(Crowd.reconnect))
        staff, phones = await night.during(f"while {sockets:,} sockets reconnect", both)
    night.rows += [
        at_most(f"{sockets:,} sockets reconnect at once: tablets current", staff, 5, "s"),
        at_most(f"{sockets:,} sockets reconnect at once: all current", max(staff, phones), 30, "s"),
    ]


async def _full_house(night: _Night) -> None:
    size, crowd = night.size, night.crowd
    await crowd(Crowd.leave)
    await crowd(Crowd.watch, night.phones(size.phones))
    await crowd(Crowd.traffic)
    began = time.perf_counter()
    await night.during(f"with {size.phones:,} phones", asyncio.sleep(size.seconds))
    traffic = await crowd(Crowd.traffic)
    what = f"{size.phones:,} phones on one process"
    night.rows += [
        at_most(f"{what}: sent", traffic.received * 8e-6 / (time.perf_counter() - began), 20, "Mbit/s"),
        at_most(f"{what}: longest silence", traffic.longest_silence, 5, "s"),
        *(at_most(f"{what}: memory", memory, 700, "MB") for memory in await largest_server(night.main.event.http)),
    ]
