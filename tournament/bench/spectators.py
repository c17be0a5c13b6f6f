"""The spectators of the full load. They run in their own process, so that their messages do not delay dealers'."""

import asyncio
import multiprocessing
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection

from tournament.bench.client import Http, watching
from tournament.bench.measures import Event


@asynccontextmanager
async def spectators(event: Event, boards: int) -> AsyncIterator[Callable[[], Awaitable[int]]]:
    """Connects the spectators, and yields a function that counts the boards that differ from a fresh read."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    crowd = context.Process(target=_main, args=(theirs, event.http.ports, event.socket("board"), boards), daemon=True)
    crowd.start()
    theirs.close()

    async def wrong() -> int:
        version = (await event.http.get(f"/tournaments/{event.id}/tables/1"))["version"]
        ours.send((version, await event.http.get(f"/public/tournaments/{event.id}/board")))
        return int(await asyncio.to_thread(ours.recv))

    try:
        await asyncio.to_thread(ours.recv)
        yield wrong
    finally:
        crowd.kill()
        crowd.join()


def _main(pipe: Connection, ports: Sequence[int], path: str, boards: int) -> None:
    async def watch() -> None:
        async with watching(Http(ports), [path] * boards) as watchers:
            pipe.send("ready")
            version, board = await asyncio.to_thread(pipe.recv)
            connected = [watcher for watcher in watchers if not watcher.task.done()]
            for watcher in connected:
                await watcher.reaches(version)
            pipe.send(boards - sum(watcher.data == board for watcher in connected))

    asyncio.run(watch())
