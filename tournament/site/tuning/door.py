"""Lets a crowd's requests and handshakes in at a pace. Daphne takes them as they come, which fills the event loop.

The door peeks at the start of a request. Commands and the staff's reads go straight in. The rest wait unread, and go in
between taps: the handshakes of tablets and staff first, and then the public's lines in turn.
"""

import asyncio
import math
import selectors
import socket
import time
from collections import deque
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from twisted.internet import tcp

from tournament.live.giving_way import GivingWay
from tournament.site.priorities import come_back

_PEEK = 80  # bytes
_ACCEPTED_AT_ONCE = 8  # connections in one turn of the loop; Twisted would take hundreds
_LISTEN_EVERY = 0.025  # seconds


@dataclass(eq=False)
class _Line:
    longest_wait: float = math.inf  # seconds; after that, the page is about to give up, so serving it would be wasted
    waiting: deque[tuple[float, "_Connection"]] = field(default_factory=deque)


class _Door:
    def __init__(self) -> None:
        self.staff = _Line()
        self.pages = _Line()
        self.screens = _Line(6)
        self.phones = _Line(20)
        # The public's open sockets send only pongs and goodbyes, but thousands may do so at once.
        self.spectators = selectors.DefaultSelector()
        self._duties: dict[object, asyncio.Task[None]] = {}

    def line_for(self, start: bytes) -> _Line | None:
        if start.startswith(b"GET /ws/v1/public/"):
            return self.phones if b"/phone" in start else self.screens
        if start.startswith(b"GET /ws/"):
            return self.staff
        return self.pages if start.startswith((b"GET /t/", b"GET /static/", b"GET /api/v1/public/")) else None

    def join(self, line: _Line, connection: "_Connection") -> None:
        line.waiting.append((time.monotonic(), connection))
        self._keep_up(self._let_in)

    def listen_to(self, connection: "_Connection") -> None:
        with suppress(KeyError):  # Twisted may ask twice
            self.spectators.register(connection.socket, selectors.EVENT_READ, connection)
        self._keep_up(self._listen)

    def _keep_up(self, duty: Any) -> None:
        if duty not in self._duties or self._duties[duty].done():
            self._duties[duty] = asyncio.get_running_loop().create_task(duty(), context=Context())

    async def _let_in(self) -> None:
        giving_way = GivingWay()
        public = deque([self.pages, self.screens, self.phones])
        while any(line.waiting for line in (self.staff, *public)):
            await giving_way.pause()
            public.rotate(-1)
            line = next(line for line in (self.staff, *public) if line.waiting)
            since, connection = line.waiting.popleft()
            if time.monotonic() - since > line.longest_wait:
                connection.turn_away()
            else:
                connection.let_in(spectator=line in (self.screens, self.phones))

    async def _listen(self) -> None:
        giving_way = GivingWay()
        while self.spectators.get_map():
            for key, _events in self.spectators.select(0):
                await giving_way.pause()
                key.data.read()
            await asyncio.sleep(_LISTEN_EVERY)


_door = _Door()


_Transport: Any = tcp.Server


class _Connection(_Transport):  # type: ignore[misc]
    _through = False  # whether what it reads needs no look
    _waits = False
    _spectator = False

    def doRead(self) -> Any:
        if self._through:
            return super().doRead()
        try:
            line = _door.line_for(self.socket.recv(_PEEK, socket.MSG_PEEK))
        except OSError:
            line = None
        if line is None:
            return super().doRead()
        self.stopReading()
        self._waits = True
        _door.join(line, self)
        return None

    def let_in(self, *, spectator: bool) -> None:
        self._waits = False
        self._spectator = spectator
        self.read()
        if self.connected and not self.disconnecting:
            self.startReading()

    def read(self) -> None:
        if self.connected:
            self._through = True
            self.reactor._readOrWrite(self, True)
            self._through = False

    def turn_away(self) -> None:
        if self.connected:
            with suppress(OSError):
                self.socket.recv(self.bufferSize)  # or closing would reset the connection, and lose the reply
            response = come_back("/api/")
            self.write(b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n" + response.serialize())
            self.loseConnection()

    def startReading(self) -> None:
        if self._spectator:
            _door.listen_to(self)
        elif not self._waits:
            super().startReading()

    def stopReading(self) -> None:
        if not self._spectator:
            super().stopReading()
        elif hasattr(self, "socket"):
            with suppress(KeyError):
                _door.spectators.unregister(self.socket)


class AdmitsInOrder(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.transport = _Connection
        accept = port.doRead

        def accept_a_few() -> Any:
            port.numberAccepts = _ACCEPTED_AT_ONCE
            return accept()

        port.doRead = accept_a_few
