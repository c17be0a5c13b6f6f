"""One large event in steady play, against the baselines."""

from statistics import mean, median, quantiles

from tournament.bench import measures
from tournament.bench.client import Http
from tournament.bench.load import Outcome, full_load
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, ratio
from tournament.bench.stage import Stage


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    http = Http(stage.ports, stage.token)
    progress(f"Registering {size.entries:,} players")
    large = await Event.running(http, size.entries)
    small = await Event.running(http, 100)
    progress("From a bust to its tablet")
    with stage.baseline("stock") as port:
        at_large, at_small, write = await measures.to_the_tablet([large, small], "bust", Http([port]))
    progress(f"From a bust to {size.boards:,} boards")
    boards, message = await measures.to_the_boards(large, size.boards)
    progress("The baselines")
    bare = await measures.bare_broadcast(stage, size.boards, message)
    group_send = await measures.group_send(stage, size.boards, message)
    to_boards = f"Bust to the last of {size.boards:,} boards"
    rows = [
        ratio(f"Bust to tablet: {size.entries:,} entries / 100 entries", at_large, at_small, 1.5),
        ratio("Bust to tablet / one locked write in a bare Django view", at_large, write, 3),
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
    rows += _under_load(await full_load(large, size.boards, size.seconds))
    progress(f"A log of {size.events:,} events")
    return rows + await _with_a_long_log(stage, small, size)


def _under_load(outcome: Outcome) -> list[Row]:
    faults = len(outcome.errors) + outcome.wrong_views
    counts = f"{len(outcome.taps):,} taps, {outcome.orders} orders"
    rows = [
        ratio(
            "Tap to tablet: p99 under full load / median when idle",
            quantiles(outcome.taps, n=100)[-1],
            median(outcome.idle),
            10,
        ),
        Row(
            "Errors and wrong views under full load",
            counts,
            " ".join([str(faults), *outcome.errors[:1]]),
            "none",
            not faults,
        ),
    ]
    if memory := outcome.memory:
        third = max(1, len(memory) // 3)
        middle = mean(memory[third : 2 * third] or memory)
        last = mean(memory[-third:])
        peak = max(memory)
        rows += [
            Row("Peak memory of a server under full load", "", f"{peak:.0f} MB", "at most 400 MB", peak <= 400),
            Row(
                measure="Memory of a server: last third of full load / middle third",
                figures=f"{last:.0f} / {middle:.0f} MB",
                result=f"{last / middle:.2f}x",
                target="at most 1.05x",
                met=last <= 1.05 * middle,
            ),
        ]
    return rows


async def _with_a_long_log(stage: Stage, long: Event, size: Size) -> list[Row]:
    await long.do("deal", table=2, hand=1)
    stage.grow_the_log(long.id, size.events)
    events = [long, await Event.running(long.http, 100)]
    rows = []
    for command, name in (("deal", "Dealt hand"), ("bust", "Bust")):
        after, before = await measures.to_the_tablet(events, command)
        rows.append(ratio(f"{name} to tablet: a log of {size.events:,} events / a new log", after, before, 1.2))
    return rows
