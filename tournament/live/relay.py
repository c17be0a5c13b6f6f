"""Carries hints between server processes over the channel layer. If it fails, screens are a little later."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Collection
from typing import Any

from channels.layers import channel_layers

_log = logging.getLogger(__name__)
_GROUP = "hints"
_PING_EVERY = 2.0
_DEAF_AFTER = 6.0


class Relay:
    def __init__(self, wake: Callable[[Collection[int]], None]) -> None:
        self.up: bool | None = None
        self._wake = wake
        self._waiting: set[int] = set()
        self._to_send = asyncio.Event()

    def pass_on(self, tournaments: Collection[int]) -> None:
        self._waiting.update(tournaments)
        self._to_send.set()

    async def run(self) -> None:
        """Keeps a subscription alive. One can go deaf with no error, so one that misses its own pings is replaced."""
        while True:
            layer: Any = channel_layers.make_backend("default")
            try:
                async with asyncio.timeout(_DEAF_AFTER):
                    channel = await layer.new_channel()
                    await layer.group_add(_GROUP, channel)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._send(layer, channel))
                    both.create_task(self._listen(layer, channel))
            except Exception:
                if self.up is not False:
                    _log.warning("Redis is not answering. Play goes on, and screens follow within two seconds.")
                self.up = False
            with contextlib.suppress(Exception):
                await asyncio.wait_for(layer.flush(), 1)
            await asyncio.sleep(1)

    async def _send(self, layer: Any, channel: str) -> None:
        while True:
            self._to_send.clear()
            tournaments, self._waiting = self._waiting, set()
            await layer.group_send(_GROUP, {"type": "hint", "from": channel, "tournaments": list(tournaments)})
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._to_send.wait(), _PING_EVERY)

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            hint = await asyncio.wait_for(layer.receive(channel), _DEAF_AFTER)
            if self.up is False:
                _log.info("Redis is back.")
            self.up = True
            if hint["from"] != channel:
                self._wake(hint["tournaments"])
