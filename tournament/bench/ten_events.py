"""Ten events at once, which share the full load between them."""

import asyncio
from contextlib import AsyncExitStack

from tournament.bench.client import Http
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.load import BUSTS_A_SECOND, HANDS_A_SECOND, in_a_room, largest_server, p99_against_idle
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, at_most, none
from tournament.bench.stage import Stage

_EVENTS = 10
_SCREENS = 20  # big ones, for each event


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    """Every event has a tablet at each table, big screens, and a phone for half of its players."""
    entries = min(size.entries, 10_000) // _EVENTS
    what = f"Ten events of {entries:,}"
    progress(f"{what} for {size.seconds} s")
    http = Http(stage.ports, stage.token)
    async with AsyncExitStack() as stack:
        crowd = await stack.enter_async_context(a_crowd(stage.ports))
        rooms = []
        for _event in range(_EVENTS):
            event = await Event.running(http, entries)
            rooms.append(await stack.enter_async_context(in_a_room(event)))
            players = (await http.get(f"/tournaments/{event.id}/entries"))["entries"][::2]
            phones = [f"{event.socket('phone')}/{player['id']}" for player in players]
            await crowd(Crowd.watch, [*phones, *[event.socket("board")] * _SCREENS])
        await rooms[0].time_idle_taps()
        ends = asyncio.ensure_future(asyncio.sleep(size.seconds))
        await asyncio.gather(*(room.play(ends, HANDS_A_SECOND / _EVENTS, BUSTS_A_SECOND / _EVENTS) for room in rooms))
        faults = [fault for room in rooms for fault in await room.faults(crowd)]
        return [
            p99_against_idle(f"{what}: p99 of a tap / median when idle", rooms, 10),
            *(at_most(f"{what}: memory of a server", memory, 400, "MB") for memory in await largest_server(http)),
            none(f"{what}: errors and wrong views", faults),
        ]
