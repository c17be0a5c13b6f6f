"""Runs every measurement, and compares each with its target."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean, median, quantiles
from typing import NamedTuple

from tournament.bench import measures
from tournament.bench.client import Http
from tournament.bench.load import Outcome, full_load
from tournament.bench.measures import Event
from tournament.bench.stage import Stage


@dataclass(frozen=True)
class Size:
    entries: int
    boards: int
    seconds: int
    events: int


class Row(NamedTuple):
    measure: str
    figures: str
    result: str
    target: str
    met: bool


def _ratio(measure: str, ours: float, other: float, most: float) -> Row:
    return Row(
        measure,
        f"{ours * 1000:,.1f} / {other * 1000:,.1f} ms",
        f"{ours / other:.2f}x",
        f"at most {most}x",
        ours <= most * other,
    )


async def run(stage: Stage, size: Size, progress: Callable[[str], None]) -> list[Row]:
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
        _ratio(f"Bust to tablet: {size.entries:,} entries / 100 entries", at_large, at_small, 1.5),
        _ratio("Bust to tablet / one locked write in a bare Django view", at_large, write, 3),
        _ratio(f"{to_boards} / a bare WebSocket broadcast", boards, bare, 3),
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
    return rows + await _with_a_long_log(stage, small, size) + await _in_bulk(http, size, progress)


def _under_load(outcome: Outcome) -> list[Row]:
    faults = len(outcome.errors) + outcome.wrong_views
    counts = f"{len(outcome.taps):,} taps, {outcome.orders} orders"
    rows = [
        _ratio(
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
        rows.append(_ratio(f"{name} to tablet: a log of {size.events:,} events / a new log", after, before, 1.2))
    return rows


async def _in_bulk(http: Http, size: Size, progress: Callable[[str], None]) -> list[Row]:
    progress("Registering, redrawing and reading in bulk")
    most = min(size.entries, 10_000)
    small, large = await measures.in_bulk(http, [most // 10, most])
    names = ("Registering and drawing seats", "Redrawing every seat", "Reading a tournament's whole state")
    return [
        _ratio(f"{name}: {most:,} entries / {most // 10:,} entries", a, b, 12)
        for name, a, b in zip(names, large, small, strict=True)
    ]


def table(rows: list[Row]) -> str:
    cells = [
        ["Measure", "Figures", "Result", "Target", ""],
        *([*row[:4], "met" if row.met else "MISSED"] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
