"""Sends a long reply no faster than its client reads. Daphne would take all of it at once, and hold it in memory."""

import asyncio
from typing import Any

from daphne.server import Server

_LONG = 2**20  # bytes; a shorter reply never waits
_PATIENCE = 60  # seconds, after which a client that does not read is dropped


class _Valve:
    """What Twisted calls a push producer: it is told when a connection's buffer has filled, and when it has emptied."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:
        self.open.clear()

    def resumeProducing(self) -> None:
        self.open.set()

    def stopProducing(self) -> None:
        self.open.set()


class WaitsForSlowReaders(Server):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not message.get("more_body") or protocol.sentLength < _LONG:
            await super().handle_reply(protocol, message)
            return
        if protocol.channel is None:  # the client has left, and Daphne would let the rest be read for nobody
            raise asyncio.CancelledError
        valve = _Valve()
        protocol.registerProducer(valve, True)
        try:
            await super().handle_reply(protocol, message)
            async with asyncio.timeout(_PATIENCE):
                await valve.open.wait()
        except TimeoutError:
            protocol.transport.abortConnection()
            raise asyncio.CancelledError from None
        finally:
            if protocol.channel is not None:
                protocol.unregisterProducer()
