"""Simulates a full room: a tablet on every table, and floor staff who carry out the orders."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from statistics import median
from typing import Any

from tournament.bench.client import Failed, Http, Json, Watcher, watching
from tournament.bench.crowd import Crowd, Remote
from tournament.bench.measures import Event
from tournament.bench.rows import Row, ratio

HANDS_A_SECOND = 30
BUSTS_A_SECOND = 2
FLOOR_SCREENS = 5


class Room:
    """One event's tablets and floor."""

    def __init__(self, event: Event, tables: list[Json], sockets: list[Watcher]) -> None:
        self.event = event
        self.tables = {table["number"]: table for table in tables}  # as a floor screen holds them
        self.tablets = dict(zip(self.tables, sockets, strict=False))
        self.floors = sockets[len(tables) :]
        self.floor = self.floors[0]
        self.floor.on_data = self.on_the_floor
        self.idle: list[float] = []
        self.taps: list[float] = []  # of the latest spell of play
        self.errors: list[str] = []
        self.orders = 0
        self.busy: set[int] = set()  # a dealer makes one tap at a time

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
            self.errors.append(str(error))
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
            self.orders += 1
            await self.floor.reaches(done["version"] if done else 0)
            await self.tablets[source].reaches(done["version"] if done else 0)
            self.busy.discard(source)
        await (self.floor.reaches(done["version"]) if done else asyncio.sleep(0.2))

    async def time_idle_taps(self) -> None:
        for turn in range(48):
            await self.tap(self.idle, bust=turn % 16 == 15)
            await asyncio.sleep(0.1 if len(self.tables) > 50 else 0.02)

    async def play(self, until: asyncio.Future[Any], hands: float, busts: float) -> None:
        """Deals and busts at these rates a second, and carries out the orders."""
        self.taps = []
        async with asyncio.TaskGroup() as tasks:
            dealing = tasks.create_task(at_a_rate(hands, until, lambda: self.tap(self.taps)))
            busting = tasks.create_task(at_a_rate(busts, until, lambda: self.tap(self.taps, bust=True)))
            while not (dealing.done() and busting.done()):
                await self.carry_out_an_order()

    async def faults(self, crowd: Remote | None = None) -> list[str]:
        """Returns the errors so far, and one for each socket whose view differs from a fresh read."""
        http = self.event.http
        path = f"/tournaments/{self.event.id}"
        sockets = [*self.tablets.values(), *self.floors]
        if closed := sum(watcher.task.done() for watcher in sockets):
            return self.errors + ["a socket closed"] * closed
        state = await http.get(path)
        for watcher in sockets:
            await watcher.reaches(state["version"])
        right = [floor.data["orders"] == state["orders"] for floor in self.floors]
        right.append(self.tables == {table["number"]: table for table in state["tables"]})
        for number, tablet in self.tablets.items():
            right.append(tablet.data.items() <= (await http.get(f"{path}/tables/{number}")).items())
        wrong = right.count(False)
        if crowd:
            entries = {entry["id"]: entry for entry in (await http.get(f"{path}/entries"))["entries"]}
            wrong += await crowd(Crowd.wrong, state["version"], await http.get(f"/public{path}/board"), entries)
        return self.errors + ["a wrong view"] * wrong


@asynccontextmanager
async def in_a_room(event: Event) -> AsyncIterator[Room]:
    tables = (await event.http.get(f"/tournaments/{event.id}"))["tables"]
    paths = [*(event.socket(f"tables/{table['number']}") for table in tables), *[event.socket("floor")] * FLOOR_SCREENS]
    async with watching(event.http, paths) as sockets:
        yield Room(event, tables, sockets)


def p99_against_idle(measure: str, rooms: Sequence[Room], most: float) -> Row:
    """Compares the taps of these events' latest play, all together, with their idle ones."""
    taps = sorted(tap for room in rooms for tap in room.taps)
    return ratio(measure, taps[len(taps) * 99 // 100], median(tap for room in rooms for tap in room.idle), most)


async def largest_server(http: Http) -> list[float]:
    """Returns the memory of the largest server process in MB, or nothing if the system does not tell."""
    sizes = []
    for port in http.ports:
        one = Http([port], http.token)
        sizes += re.findall(rb"\nprocess_resident_memory_bytes (\S+)", await one.raw("GET", "/api/v1/metrics"))
        one.close()
    return [max(map(float, sizes)) / 1e6] if sizes else []


async def at_a_rate(
    each_second: float, until: asyncio.Future[Any], work: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """Starts `work` at a fixed rate without waiting for replies, so that a slow server cannot reduce its own load."""
    if not each_second:
        return
    due = time.perf_counter() + random.random() / each_second  # so that several events do not keep step
    async with asyncio.TaskGroup() as tasks:
        while not (await asyncio.wait([until], timeout=max(0, due - time.perf_counter())))[0]:
            tasks.create_task(work())
            due += 1 / each_second
