"""What a standby that is following costs the taps under full load."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from statistics import mean, median, quantiles

from filelock import FileLock

from tournament.bench.client import Http
from tournament.bench.crowd import Crowd, a_crowd
from tournament.bench.history import p99
from tournament.bench.load import in_a_room
from tournament.bench.measures import Event
from tournament.bench.rows import Progress, Row, Size, none, ratio
from tournament.bench.stage import Stage
from tournament.bench.standby.rig import Spell, can_have_one, caught_up, warm_spell

_ROUNDS = 24  # many and short, since a machine's speed drifts
_LONGEST_SPELL = 10  # seconds
_DRAWS = 400


async def run(stage: Stage, size: Size, progress: Progress) -> list[Row]:
    if not can_have_one(stage, progress):
        return []
    http = Http(stage.ports, stage.token)
    seconds, count = min(size.seconds / 8, _LONGEST_SPELL), size.samples(_ROUNDS)
    rounds = []
    with FileLock(stage.folder / "backup.lock"):  # or an automatic backup would fall into one spell
        event = await Event.running(http, size.entries)
        async with in_a_room(event) as room, a_crowd(stage.ports) as crowd:
            await crowd(Crowd.watch, [event.socket("board")] * size.boards)
            for turn in range(count):
                progress(f"Full load without a standby and with one, {turn + 1} of {count}")
                if stage.database:  # a new replica causes one too, after which commits log whole pages for a while
                    stage.database.checkpoint()
                alone = await warm_spell(stage, room, seconds)
                async with _a_standby(stage, http):
                    rounds.append((await warm_spell(stage, room, seconds), alone))
            faults = await room.faults(crowd)
    cores = [mean(spell.cores for spell in spells) for spells in zip(*rounds, strict=True)]
    figures = f"{cores[0]:.3f} / {cores[1]:.3f} of a core"
    return [
        _compared("A tap's median under full load: with a standby / without", median, rounds),
        _compared("Its mean: the same", mean, rounds),
        _compared("Its p99: the same", p99, rounds),
        Row("The server's processor time: the same", figures, f"{cores[0] / cores[1]:.2f}x", "", True),
        none("Errors and wrong views meanwhile", faults),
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
async def _a_standby(stage: Stage, http: Http) -> AsyncIterator[None]:
    with ExitStack() as stack:
        await caught_up(stage, http, stack)
        yield
        await asyncio.to_thread(stack.close)
    await http.raw("POST", "/api/v1/standby/unpair")
