"""The sockets that watch one view. A message is serialised once, however many they are."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tournament import instants
from tournament.access.callers import Caller
from tournament.live.feed import View
from tournament.live.giving_way import GivingWay
from tournament.live.messages import MessageKind, SocketMessage, message_text

_AsgiEvent = dict[str, object]

_log = logging.getLogger(__name__)
_logged: set[type[Exception]] = set()  # once for each kind, not for each of 2,000 screens
_SERVER_ERROR = 1011
_AT_A_STRETCH = 25  # sockets written before a dealer's tap gets its turn on the loop


@dataclass(eq=False)
class Watcher:
    """One open socket."""

    tournament: int
    view: View
    send: Callable[[_AsgiEvent], Awaitable[None]]
    caller: Caller | None = None
    session: str | None = None
    address: str = ""
    gone: bool = False
    has: bytes | None = None  # the data that it was sent last
    beat: int = 0

    async def tell(self, message: _AsgiEvent) -> None:
        try:
            await self.send(message)
        except OSError:  # what ASGI asks a server to raise for a socket that has closed
            self.gone = True
        except Exception as error:
            self.gone = True
            if type(error) not in _logged:
                _logged.add(type(error))
                _log.exception("A screen could not be sent its news, so its socket is closed.")
            with suppress(Exception):  # once closed, the screen says that it is out of touch, and reconnects
                await self.send({"type": "websocket.close", "code": _SERVER_ERROR})

    async def close(self, code: int) -> None:
        self.gone = True
        await self.tell({"type": "websocket.close", "code": code})


@dataclass
class Stamp:
    """What every message of one tournament carries beside its data. `beat` counts the rounds of heartbeats."""

    epoch: str = ""
    version: int = 0
    build: str = ""
    beat: int = 0
    alerts: dict[str, int] = field(default_factory=dict)

    def on(self, kind: MessageKind, data: bytes | None, *, for_staff: bool) -> _AsgiEvent:
        message: SocketMessage = {
            "type": kind,
            "epoch": self.epoch,
            "version": self.version,
            "build": self.build,
            "server_time": instants.iso(instants.now()),
        }
        if for_staff and self.alerts:
            message["alerts"] = self.alerts
        return {"type": "websocket.send", "text": message_text(message, data)}


@dataclass(eq=False)
class Audience:
    stamp: Stamp
    watchers: set[Watcher] = field(default_factory=set)
    data: bytes = b""
    for_staff: bool = False

    def _message(self, kind: MessageKind, data: bytes | None = None) -> _AsgiEvent:
        return self.stamp.on(kind, data, for_staff=self.for_staff)

    async def update(self, data: bytes, update: bytes | None) -> None:
        """Sends an update at once, since each builds on the one before. With no update, it sends a snapshot."""
        self.data = data
        message = self._message("snapshot", data) if update is None else self._message("update", update)
        for watcher in [watcher for watcher in self.watchers if watcher.has is not None]:
            watcher.has = data
            watcher.beat = self.stamp.beat
            await watcher.tell(message)

    async def bring_up_to_date(self, giving_way: GivingWay | None = None) -> None:
        """Sends a snapshot to each socket that lacks the latest data, and a heartbeat to the others if one is due."""
        watchers = list(self.watchers)
        for start in range(0, len(watchers), _AT_A_STRETCH):
            if start and giving_way:
                await giving_way.pause()
            data = self.data
            beat = self.stamp.beat
            snapshot = heartbeat = None
            for watcher in watchers[start : start + _AT_A_STRETCH]:
                if watcher.has is not data:
                    message = snapshot = snapshot or self._message("snapshot", data)
                elif watcher.beat != beat:
                    message = heartbeat = heartbeat or self._message("heartbeat")
                else:
                    continue
                watcher.has = data
                watcher.beat = beat
                if not watcher.gone:
                    await watcher.tell(message)
