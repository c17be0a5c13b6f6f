"""One large event in steady play, against the baselines."""

import asyncio
from statistics import mean

from tournament.bench import measures
from tournament.bench.client import Http
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.load import BUSTS_A_SECOND, HANDS_A_SECOND, at_a_rate, in_a_room, largest_server, p99_against_idle
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, at_most, none, ratio
from tournament.bench.stage import Stage


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    http = Http(stage.ports, stage.token)
    progress(f"Registering {size.entries:,} players")
    large = await Event.running(http, size.entries)
    small = await Event.running(http, 100)
    progress("From a bust to its tablet")
    with stage.baseline("stock") as port:
        at_large, at_small, write = await measures.to_the_tablet([large, small], "bust", size, Http([port]))
    progress(f"From a bust to {size.boards:,} boards")
    boards, message = await measures.to_the_boards(large, size)
    progress("The baselines")
    bare = await measures.bare_broadcast(stage, size, message)
    group_send = await measures.group_send(stage, size.boards, message)
    to_boards = f"Bust to the last of {size.boards:,} boards"
    rows = [
        ratio(f"Bust to tablet: {size.entries:,} entries / 100 entries", at_large, at_small, 1.5),
        ratio("Bust to tablet / one locked write in a bare Django view", at_large, write, 1.5),
        ratio(f"{to_boards} / a bare WebSocket broadcast", boards, bare, 3),
        Row(
            measure=f"{to_boards} / Channels' group_send",
            figures=f"{boards * 1000:,.1f} / {group_send * 1000:,.1f} ms",
            result=f"{group_send / boards:.1f}x faster",
            target="at least 8x",
            met=group_send >= 8 * boards,
        ),
    ]
    progress(f"Full load for {size.seconds} s")
    rows += await _under_load(large, size)
    progress(f"A log of {size.events:,} events")
    return rows + await _with_a_long_log(stage, small, size)


async def _under_load(event: Event, size: Size) -> list[Row]:
    memory: list[float] = []

    async def weigh() -> None:
        memory.extend(await largest_server(event.http))

    async with in_a_room(event) as room, a_crowd(event.http.ports) as crowd:
        await crowd(Crowd.watch, [event.socket("board")] * size.boards)
        await room.time_idle_taps()
        ends = asyncio.ensure_future(asyncio.sleep(size.seconds))
        await asyncio.gather(room.play(ends, HANDS_A_SECOND, BUSTS_A_SECOND), at_a_rate(0.2, ends, weigh))
        counts = f"{len(room.taps):,} taps, {room.orders} orders"
        rows = [
            p99_against_idle("Tap to tablet: p99 under full load / median when idle", [room], 5),
            none("Errors and wrong views under full load", await room.faults(crowd), counts),
        ]
    if not memory:
        return rows
    third = max(1, len(memory) // 3)
    middle = mean(memory[third : 2 * third] or memory)
    last = mean(memory[-third:])
    growth = Row(
        measure="Memory of a server: last third of full load / middle third",
        figures=f"{last:.0f} / {middle:.0f} MB",
        result=f"{last / middle:.2f}x",
        target="at most 1.05x",
        met=last <= 1.05 * middle,
    )
    return [*rows, at_most("Peak memory of a server under full load", max(memory), 400, "MB"), growth]


async def _with_a_long_log(stage: Stage, long: Event, size: Size) -> list[Row]:
    await long.do("deal", table=2, hand=1)
    stage.grow_the_log(long.id, size.events)
    events = [long, await Event.running(long.http, 100)]
    rows = []
    for command, name in (("deal", "Dealt hand"), ("bust", "Bust")):
        after, before = await measures.to_the_tablet(events, command, size)
        rows.append(ratio(f"{name} to tablet: a log of {size.events:,} events / a new log", after, before, 1.2))
    return rows
