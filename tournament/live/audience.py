"""The sockets that watch one view. A message is serialised once, however many they are."""

import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from tournament import instants
from tournament.access.callers import Caller
from tournament.live.feed import View
from tournament.live.giving_way import GivingWay
from tournament.live.messages import MessageKind, SocketMessage, message_text

AsgiEvent = dict[str, object]

_log = logging.getLogger(__name__)
_logged: set[type[Exception]] = set()  # once for each kind, not for each of 2,000 screens
_SERVER_ERROR = 1011
_REUSED_FOR = 0.01  # seconds; a message carries the time, which screens set their clocks by


@dataclass(eq=False, slots=True)
class Watcher:
    """One open socket."""

    tournament: int
    view: View
    send: Callable[[AsgiEvent], Awaitable[None]]
    caller: Caller | None = None
    session: str | None = None
    address: str = ""
    gone: bool = False
    has: bytes | None = None  # the data that it was sent last
    has_fields: Mapping[str, object] | None = None  # on a phone: those that all phones share
    beat: int = 0

    async def tell(self, message: AsgiEvent) -> None:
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
    dressing: str = ""  # the mark of the big screens' dressing, while one of them is watching
    beat: int = 0
    alerts: dict[str, int] = field(default_factory=dict)
    _recent: dict[object, AsgiEvent] = field(default_factory=dict)
    _recent_until = 0.0

    def on(self, kind: MessageKind, data: bytes | None, *, for_staff: bool = False) -> AsgiEvent:
        """Returns a message. Asked again at once, it returns the same object, which the server then frames once."""
        if time.monotonic() > self._recent_until:
            self._recent = {}
            self._recent_until = time.monotonic() + _REUSED_FOR
        key = kind, data, for_staff, self.epoch, self.version
        if key not in self._recent:
            message: SocketMessage = {
                "type": kind,
                "epoch": self.epoch,
                "version": self.version,
                "build": self.build,
                "server_time": instants.iso(instants.now()),
            }
            if self.dressing:
                message["dressing"] = self.dressing
            if for_staff and self.alerts:
                message["alerts"] = self.alerts
            self._recent[key] = {"type": "websocket.send", "text": message_text(message, data)}
        return self._recent[key]


@dataclass(eq=False, slots=True)
class Audience:
    stamp: Stamp
    watchers: set[Watcher] = field(default_factory=set)
    data: bytes = b""
    for_staff: bool = False

    async def update(self, data: bytes, update: bytes | None) -> None:
        """Sends an update at once, since each builds on the one before. With no update, it sends a snapshot."""
        self.data = data
        kind: MessageKind = "snapshot" if update is None else "update"
        message = self.stamp.on(kind, update or data, for_staff=self.for_staff)
        for watcher in [watcher for watcher in self.watchers if watcher.has is not None]:
            watcher.has = data
            watcher.beat = self.stamp.beat
            await watcher.tell(message)

    async def bring_up_to_date(self, giving_way: GivingWay | None = None) -> int:
        """Sends each socket what it lacks, or a heartbeat if one is due. Returns how many messages that took."""
        sent = 0
        for watcher in list(self.watchers):
            if giving_way:
                await giving_way.pause()
            sent += await self.serve(watcher)
        return sent

    async def serve(self, watcher: Watcher) -> bool:
        message = self._news_for(watcher)
        if watcher.gone or (message is None and watcher.beat == self.stamp.beat):
            return False
        watcher.beat = self.stamp.beat
        await watcher.tell(message or self.stamp.on("heartbeat", None, for_staff=self.for_staff))
        return True

    def _news_for(self, watcher: Watcher) -> AsgiEvent | None:
        """Returns what a socket lacks, and counts it as sent."""
        if watcher.has is self.data:
            return None
        watcher.has = self.data
        return self.stamp.on("snapshot", self.data, for_staff=self.for_staff)
