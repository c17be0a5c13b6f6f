"""What a standby that is following costs the taps."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from statistics import mean, median, quantiles

from filelock import FileLock

from tournament.bench.client import Http
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.history import p99
from tournament.bench.load import Room, in_a_room
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, none, ratio
from tournament.bench.scratch import PostgreSQL
from tournament.bench.stage import Stage
from tournament.bench.standby.rig import Spell, can_have_one, caught_up, new_replica, warm_spell

_ROUNDS = 30  # many and short, since a machine's speed drifts
_LONGEST_SPELL = 5  # seconds, so that under full load each has one of SQLite's checkpoints
# The full load can fill a small machine, whose queues then swing far more than a standby could move them.
_LOADS = {"a third of the full load": 1 / 3, "full load": 1}
_DRAWS = 400


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    if not can_have_one(stage, progress):
        return []
    http, count = Http(stage.ports, stage.token), size.samples(_ROUNDS)
    followed: list[list[Spell]] = []
    alone: list[list[Spell]] = []
    with FileLock(stage.folder / "backup.lock"), ExitStack() as stack:  # or a backup would fall into one spell
        event = await Event.running(http, size.entries)
        replica = await asyncio.to_thread(new_replica, stage, stack)
        async with in_a_room(event) as room, a_crowd(stage.ports) as crowd:
            await crowd(Crowd.watch, [event.socket("board")] * size.boards)
            for turn in range(count):
                progress(f"Play with a standby and without, {turn + 1} of {count}")
                async with _a_standby(stage, http, replica):
                    followed.append(await _spells(stage, room, size))
                alone.append(await _spells(stage, room, size))
            faults = await room.faults(crowd)
    rows = []
    for index, load in enumerate(_LOADS):
        rows += _rows(load, [(one[index], other[index]) for one, other in zip(followed, alone, strict=True)])
    return [*rows, none("Errors and wrong views meanwhile", faults)]


async def _spells(stage: Stage, room: Room, size: Size) -> list[Spell]:
    return [await warm_spell(stage, room, min(size.seconds, _LONGEST_SPELL), share) for share in _LOADS.values()]


def _rows(load: str, rounds: list[tuple[Spell, Spell]]) -> list[Row]:
    cores = [mean(spell.cores for spell in spells) for spells in zip(*rounds, strict=True)]
    figures = f"{cores[0]:.3f} / {cores[1]:.3f} of a core"
    return [
        _compared(f"A tap's median under {load}: with a standby / without", median, rounds),
        _compared("Its mean: the same", mean, rounds),
        _compared("Its p99: the same", p99, rounds),
        Row("The server's processor time: the same", figures, f"{cores[0] / cores[1]:.2f}x", "", True),
    ]


def _compared(measure: str, of: Callable[[list[float]], float], rounds: list[tuple[Spell, Spell]]) -> Row:
    """Adds how far the ratio could be chance: the middle 90% of those from rounds drawn at random."""

    def both(chosen: list[tuple[Spell, Spell]]) -> list[float]:
        return [of([tap for spell in spells for tap in spell.taps]) for spells in zip(*chosen, strict=True)]

    drawn = (both(random.choices(rounds, k=len(rounds))) for _draw in range(_DRAWS))
    low, *_between, high = quantiles((followed / alone for followed, alone in drawn), n=20)
    followed, alone = both(rounds)
    row = ratio(measure, followed, alone, 1.1)
    return row._replace(result=f"{row.result} ({low:.2f} to {high:.2f})")


@asynccontextmanager
async def _a_standby(stage: Stage, http: Http, replica: PostgreSQL | None) -> AsyncIterator[None]:
    """The standby is new each time. Its replica is not, since making one forces a checkpoint on the server."""
    if replica:
        await asyncio.to_thread(replica.stream_from, stage.database)
    with ExitStack() as stack:
        await caught_up(stage, http, stack, replica)
        yield
        await asyncio.to_thread(stack.close)
    await http.raw("POST", "/api/v1/standby/unpair")
    if replica:
        await asyncio.to_thread(replica.stream_from, None)
