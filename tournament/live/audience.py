"""The sockets that watch one view. A message is serialised once, however many they are."""

import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tournament import instants
from tournament.access.callers import Caller
from tournament.live.feed import View

_log = logging.getLogger(__name__)
_logged: set[type[Exception]] = set()  # once for each kind, not for each of 2,000 screens
_SERVER_ERROR = 1011
_AT_A_STRETCH = 25  # sockets written before a dealer's tap gets its turn on the loop


@dataclass(eq=False)
class Watcher:
    tournament: int
    view: View
    send: Callable[[Any], Awaitable[None]]
    caller: Caller | None = None
    session: str | None = None
    address: str = ""
    gone: bool = False
    has: str | None = None  # the data that it was sent last
    beat: int = 0

    async def tell(self, message: dict[str, Any]) -> None:
        try:
            await self.send(message)
        except OSError:  # what ASGI asks a server to raise for a socket that has closed
            self.gone = True
        except Exception as error:
            self.gone = True
            if type(error) not in _logged:
                _logged.add(type(error))
                _log.exception("A screen could not be sent its news, so its socket is closed.")
            with suppress(Exception):  # closed, it says that it is out of touch and connects again
                await self.send({"type": "websocket.close", "code": _SERVER_ERROR})

    async def close(self, code: int) -> None:
        self.gone = True
        await self.tell({"type": "websocket.close", "code": code})


@dataclass
class Stamp:
    """How far a tournament's views are current."""

    epoch: str = ""
    version: int = 0
    build: str = ""
    beat: int = 0
    alerts: dict[str, int] = field(default_factory=dict)

    def on(self, kind: str, data: str | None = None, *, for_staff: bool) -> dict[str, Any]:
        head = f'"type":"{kind}","epoch":"{self.epoch}","version":{self.version},"build":"{self.build}"'
        if for_staff and self.alerts:
            head += f',"alerts":{json.dumps(self.alerts)}'
        body = "" if data is None else f',"data":{data}'
        return {"type": "websocket.send", "text": f'{{{head},"server_time":"{instants.iso(instants.now())}"{body}}}'}


@dataclass(eq=False)
class Audience:
    stamp: Stamp
    watchers: set[Watcher] = field(default_factory=set)
    data: str = ""
    for_staff: bool = False

    def _message(self, kind: str, data: str | None = None) -> dict[str, Any]:
        return self.stamp.on(kind, data, for_staff=self.for_staff)

    async def update(self, data: str, update: str | None) -> None:
        """An update builds on the one before, so none may be skipped. Without one, a snapshot starts afresh."""
        self.data = data
        message = self._message("snapshot", data) if update is None else self._message("update", update)
        for watcher in [watcher for watcher in self.watchers if watcher.has is not None]:
            watcher.has, watcher.beat = data, self.stamp.beat
            await watcher.tell(message)

    async def bring_up_to_date(self, give_way: Callable[[], Awaitable[None]] | None = None) -> None:
        """A snapshot for whoever lacks the latest data, and otherwise a heartbeat if one is due."""
        watchers = list(self.watchers)
        for start in range(0, len(watchers), _AT_A_STRETCH):
            if start and give_way:
                await give_way()
            data, beat, snapshot, heartbeat = self.data, self.stamp.beat, None, None
            for watcher in watchers[start : start + _AT_A_STRETCH]:
                if watcher.has is not data:
                    message = snapshot = snapshot or self._message("snapshot", data)
                elif watcher.beat != beat:
                    message = heartbeat = heartbeat or self._message("heartbeat")
                else:
                    continue
                watcher.has, watcher.beat = data, beat
                if not watcher.gone:
                    await watcher.tell(message)
