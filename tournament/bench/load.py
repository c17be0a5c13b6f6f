"""Simulates a full room: a tablet on every table, spectators, and floor staff who carry out the orders."""

import asyncio
import json
import random
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from tournament.bench.client import Failed, Http, Json, Watcher, watching
from tournament.bench.measures import Event
from tournament.bench.spectators import spectators

HANDS_A_SECOND = 30
BUSTS_A_SECOND = 2
FLOOR_SCREENS = 5


@dataclass
class Outcome:
    idle: list[float] = field(default_factory=list)
    taps: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong_views: int = 0
    orders: int = 0
    memory: list[float] = field(default_factory=list)  # of the largest server process, in MB


class _Room:
    def __init__(self, event: Event, tablets: list[Watcher], floor: Watcher) -> None:
        self.event = event
        self.floor = floor
        self.outcome = Outcome()
        self.tablets = dict(enumerate(tablets, 1))
        self.busy: set[int] = set()  # a dealer makes one tap at a time
        self.tables: dict[int, Json] = {}  # as a floor screen holds them

    def on_the_floor(self, text: bytes) -> None:
        data = json.loads(text)["data"]
        self.tables |= {table["number"]: table for table in data.get("tables", ())}
        for number in data.get("closed", ()):
            self.tables.pop(number, None)

    async def tap(self, times: list[float], *, bust: bool = False) -> None:
        ordered = {order.get("from_table") for order in self.floor.data["orders"]} if bust else set()
        free = [n for n in random.sample(list(self.tables), min(20, len(self.tables))) if n not in self.busy | ordered]
        if not free or not (table := self.tablets[free[0]].data)["next"]:
            return
        number = free[0]
        self.busy.add(number)
        began = time.perf_counter()
        if bust:
            seated = [seat["entry"] for seat in table["seats"] if seat["state"] == "seated"]
            done = await self.do("bust", players=[{"entry": random.choice(seated)}], table=number)
        else:
            done = await self.do("deal", table=number, hand=table["hand"] + 1)
        if done:
            times.append(await self.tablets[number].reaches(done["version"]) - began)
        self.busy.discard(number)

    async def do(self, command: str, /, **body: object) -> Json | None:
        try:
            return await self.event.do(command, **body)
        except (Failed, OSError, asyncio.IncompleteReadError) as error:
            self.outcome.errors.append(str(error))
            return None

    async def carry_out_an_order(self) -> None:
        order = next((o for o in self.floor.data["orders"] if o.get("from_table") not in self.busy), None)
        walking = [s for table in self.tables.values() for s in table["seats"] if s["state"] == "incoming"]
        done = None
        if walking:
            done = await self.do("arrive", entry=walking[0]["entry"])
        elif order and order["kind"] != "redraw":
            source = order["from_table"]
            self.busy.add(source)
            if order["kind"] == "break":
                done = await self.do("break-table", table=source)
            else:
                done = await self.do("move", entry=order["entry"], to_table=order["to_table"])
            self.outcome.orders += 1
            await self.floor.reaches(done["version"] if done else 0)
            await self.tablets[source].reaches(done["version"] if done else 0)
            self.busy.discard(source)
        await (self.floor.reaches(done["version"]) if done else asyncio.sleep(0.2))

    async def weigh(self) -> None:
        """Records the memory of the largest server process."""
        pages = [
            await Http([port], self.event.http.token).raw("GET", "/api/v1/metrics") for port in self.event.http.ports
        ]
        sizes = [float(size) for page in pages for size in re.findall(rb"\nprocess_resident_memory_bytes (\S+)", page)]
        self.outcome.memory += [max(sizes) / 1e6] if sizes else []


async def _at_a_rate(each_second: float, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    """Starts `work` at a fixed rate without waiting for replies, so that a slow server cannot reduce its own load."""
    began = time.perf_counter()
    async with asyncio.TaskGroup() as tasks:
        for turn in range(int(each_second * seconds)):
            await asyncio.sleep(began + turn / each_second - time.perf_counter())
            tasks.create_task(_run(work))


async def _run(work: Callable[[], Awaitable[None]]) -> None:
    await work()


async def full_load(event: Event, boards: int, seconds: int) -> Outcome:
    http = event.http
    state = await http.get(f"/tournaments/{event.id}")
    tables = [event.socket(f"tables/{table['number']}") for table in state["tables"]]
    staff = [*tables, *[event.socket("floor")] * FLOOR_SCREENS]
    async with watching(http, staff) as sockets, spectators(event, boards) as wrong_boards:
        floors = sockets[len(tables) :]
        room = _Room(event, sockets[: len(tables)], floors[0])
        room.tables = {table["number"]: table for table in state["tables"]}
        floors[0].on_data = room.on_the_floor
        outcome = room.outcome
        for turn in range(48):
            await room.tap(outcome.idle, bust=turn % 16 == 15)
            await asyncio.sleep(0.1)
        playing = asyncio.gather(
            _at_a_rate(HANDS_A_SECOND, seconds, lambda: room.tap(outcome.taps)),
            _at_a_rate(BUSTS_A_SECOND, seconds, lambda: room.tap(outcome.taps, bust=True)),
            _at_a_rate(0.2, seconds, room.weigh),
        )
        while not playing.done():
            await room.carry_out_an_order()
        await playing
        outcome.errors += ["a socket closed" for watcher in sockets if watcher.task.done()]
        outcome.wrong_views = await _wrong_views(room, floors) + await wrong_boards()
    return outcome


async def _wrong_views(room: _Room, floors: list[Watcher]) -> int:
    """Counts the views on the staff's sockets that differ from a fresh read."""
    http = room.event.http
    path = f"/tournaments/{room.event.id}"
    state = await http.get(path)
    for watcher in (*room.tablets.values(), *floors):
        await watcher.reaches(state["version"])
    right = [floor.data["orders"] == state["orders"] for floor in floors]
    right.append(room.tables == {table["number"]: table for table in state["tables"]})
    for number, tablet in room.tablets.items():
        right.append(tablet.data.items() <= (await http.get(f"{path}/tables/{number}")).items())
    return right.count(False)
