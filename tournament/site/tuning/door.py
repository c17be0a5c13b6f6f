"""Lets a crowd's requests and handshakes in at a pace. Daphne takes them as they come, which fills the event loop.

The door peeks at the start of a request. Commands and the staff's reads go straight in. The rest wait unread, and go in
between taps: first the handshakes of tablets and staff, and then the public's lines in turn.
"""

import asyncio
import math
import selectors
import socket
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from twisted.internet import tcp

from tournament import network
from tournament.live.giving_way import GivingWay
from tournament.site.priorities import PUBLIC_PATHS, come_back

_PUBLIC = tuple(f"GET {path}".encode() for path in PUBLIC_PATHS)
_PEEK = 80  # bytes
_ACCEPTED_AT_ONCE = 4  # connections; Twisted would take hundreds
_LISTEN_EVERY = 0.025  # seconds
_KEPT_FOR_PLAY = 0.025  # of the files that a process may have open
_KEPT_FOR_FILES = 150  # for the database's connections and the like
# In seconds. After longer the page is about to give up, so serving it would be wasted.
_LONGEST_WAIT = {"screens": 6, "phones": 20}


def _line_for(start: bytes) -> str | None:
    if start.startswith(b"GET /ws/v1/public/"):
        return "phones" if b"/phone" in start else "screens"
    if start.startswith(b"GET /ws/"):
        return "staff"
    return "pages" if start.startswith(_PUBLIC) else None


class _Door:
    def __init__(self) -> None:
        self._in_turn = deque(["pages", "screens", "phones", "heard"])
        self._lines: dict[str, deque[Callable[[], None]]] = defaultdict(deque)
        self._working: asyncio.Task[None] | None = None
        # Open sockets send only pongs and goodbyes, but thousands may do so at once. So the loop does not watch them.
        self._sockets = selectors.DefaultSelector()
        self._listening = False
        self.connections = 0
        self.most_connections = math.inf  # beyond which the public is turned away

    @property
    def is_full(self) -> bool:
        return self.connections > self.most_connections

    def join(self, line: str, step: Callable[[], None]) -> None:
        self._lines[line].append(step)
        if self._working is None or self._working.done():
            self._working = asyncio.get_running_loop().create_task(self._work(), context=Context())

    async def _work(self) -> None:
        """New connections come early, since a tablet's may be among them. Goodbyes do if the room is needed."""
        giving_way = GivingWay()
        while any(self._lines.values()):
            await giving_way.pause()
            self._in_turn.rotate(-1)
            order = ("staff", "heard" if self.is_full else "connections", "connections", *self._in_turn)
            next(line for name in order if (line := self._lines[name])).popleft()()

    def listen_to(self, connection: "_Connection") -> None:
        with suppress(KeyError):  # Twisted may ask twice
            self._sockets.register(connection.socket, selectors.EVENT_READ, connection)
        if not self._listening:
            self._listen()

    def stop_listening_to(self, connection: "_Connection") -> None:
        with suppress(KeyError, AttributeError):  # also twice, and once it has no socket
            self._sockets.unregister(connection.socket)

    def _listen(self) -> None:
        self._listening = bool(self._sockets.get_map())
        if self._listening:
            for key, _events in () if self._lines["heard"] else self._sockets.select(0):
                self.join("heard", key.data.read)
            asyncio.get_running_loop().call_later(_LISTEN_EVERY, self._listen, context=Context())


_door = _Door()
_Transport: Any = tcp.Server


class _Connection(_Transport):  # type: ignore[misc]
    _state = "open"  # or waiting, or a socket
    _let_in = False

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        _door.connections += 1

    def connectionLost(self, reason: Any) -> None:
        _door.connections -= hasattr(self, "socket")  # Twisted may say so twice
        super().connectionLost(reason)

    def doRead(self) -> Any:
        line = None
        if not self._let_in:
            with suppress(OSError):
                line = _line_for(self.socket.recv(_PEEK, socket.MSG_PEEK))
        if line is None:
            return super().doRead()
        self.stopReading()
        self._state = "waiting"
        if line != "staff" and _door.is_full:
            self._turn_away()
        else:
            _door.join(line, partial(self._take_its_turn, line, time.monotonic()))
        return None

    def _take_its_turn(self, line: str, since: float) -> None:
        if not self.connected or self.disconnecting:
            return
        if time.monotonic() - since > _LONGEST_WAIT.get(line, math.inf):
            self._turn_away()
        else:
            self._state = "open" if line == "pages" else "socket"
            self.startReading()
            self.read()

    def read(self) -> None:
        if self.connected:
            self._let_in = True
            self.reactor._readOrWrite(self, True)
            self._let_in = False

    def _turn_away(self) -> None:
        with suppress(OSError):
            self.socket.recv(self.bufferSize)  # or closing would reset the connection, and lose the reply
        self.write(b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n" + come_back("/api/").serialize())
        self.loseConnection()

    def startReading(self) -> None:
        if self._state == "socket":
            _door.listen_to(self)
        elif self._state == "open":
            super().startReading()

    def stopReading(self) -> None:
        if self._state == "socket":
            _door.stop_listening_to(self)
        else:
            super().stopReading()


class AdmitsInOrder(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.transport = _Connection
        _door.most_connections = network.most_open_files() * (1 - _KEPT_FOR_PLAY) - _KEPT_FOR_FILES
        accept = port.doRead

        def accept_a_few() -> None:
            """While more may be waiting, the door accepts them and not the loop."""
            if not port.connected or port.disconnecting:
                return
            port.numberAccepts = _ACCEPTED_AT_ONCE
            before = port.sessionno
            accept()
            if port.sessionno - before == _ACCEPTED_AT_ONCE:
                port.stopReading()
                _door.join("connections", accept_a_few)
            else:
                port.startReading()

        port.doRead = accept_a_few
