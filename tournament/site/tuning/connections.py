"""Twisted's side of the door. A connection waits as a bare socket, since Twisted takes far longer to set one up."""

import asyncio
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from twisted.internet import tcp

from tournament import network
from tournament.site.door import Door, has_waited_too_long, line_for
from tournament.site.priorities import come_back

_PEEK = 80  # bytes
_ACCEPTED_AT_ONCE = 10  # connections; Twisted would take hundreds
_WATCHED_FOR = 10  # seconds that a new connection may be silent before it is left to Twisted
_KEPT_FOR_PLAY = 0.025  # of the files that a process may have open
_KEPT_FOR_FILES = 150  # for the database's connections and the like

_door = Door()
_Transport: Any = tcp.Server


class _Connection(_Transport):  # type: ignore[misc]
    _state = "waiting"  # or open, or a socket
    _let_in = False

    def connectionLost(self, reason: Any) -> None:
        _door.connections -= hasattr(self, "socket")  # Twisted may say so twice
        super().connectionLost(reason)

    def doRead(self) -> Any:
        """Sends each further request on a kept connection to its line too."""
        line = None
        if not self._let_in:
            with suppress(OSError):
                line = line_for(self.socket.recv(_PEEK, socket.MSG_PEEK))
        if line is None:
            return super().doRead()
        self.stopReading()
        self._state = "waiting"
        _door.join(line, partial(self.take_its_turn, line, time.monotonic()))
        return None

    def take_its_turn(self, line: str | None, since: float) -> None:
        if not self.connected or self.disconnecting:
            return
        if line and (_door.is_full_for(line) or has_waited_too_long(line, since)):
            self._turn_away()
            return
        self._state = "open" if line in (None, "pages") else "socket"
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
            _door.listen_to(self.socket, self.read)
        elif self._state == "open":
            super().startReading()

    def stopReading(self) -> None:
        if self._state != "socket":
            super().stopReading()
        elif hasattr(self, "socket"):
            _door.stop_listening_to(self.socket)


class _Listener:
    def __init__(self, port: Any) -> None:
        self._port = port
        self._twisteds_accept = port.doRead

    def accept_a_few(self) -> None:
        """While more may be waiting, the door accepts them and not the loop."""
        port = self._port
        if not port.connected or port.disconnecting:
            return
        try:
            for _one in range(_ACCEPTED_AT_ONCE):
                self._greet(*port.socket.accept())
        except OSError as error:
            port.startReading()
            if not isinstance(error, BlockingIOError):
                self._twisteds_accept()  # it knows what to do when no more files can be opened
        else:
            port.stopReading()
            _door.join("connections", self.accept_a_few)

    def _greet(self, bare: socket.socket, address: Any) -> None:
        _door.connections += 1
        bare.setblocking(False)
        try:
            self._sort(bare, address, bare.recv(_PEEK, socket.MSG_PEEK))
        except OSError:
            self._watch(bare, address)

    def _watch(self, bare: socket.socket, address: Any) -> None:
        def look() -> None:
            timer.cancel()
            loop.remove_reader(bare.fileno())
            start = b""
            with suppress(OSError):
                start = bare.recv(_PEEK, socket.MSG_PEEK)
            self._sort(bare, address, start)

        loop = asyncio.get_running_loop()
        loop.add_reader(bare.fileno(), look)
        timer = loop.call_later(_WATCHED_FOR, look)

    def _sort(self, bare: socket.socket, address: Any, start: bytes) -> None:
        line = line_for(start)
        _door.join(line, partial(self._hand_over, bare, address, line, time.monotonic()))

    def _hand_over(self, bare: socket.socket, address: Any, line: str | None, since: float) -> None:
        port = self._port
        protocol = port.factory.buildProtocol(port._buildAddr(address))
        connection = _Connection(bare, protocol, address, port, 0, port.reactor)
        protocol.makeConnection(connection)
        connection.take_its_turn(line, since)


class AdmitsInOrder(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        _door.most_connections = network.most_open_files() * (1 - _KEPT_FOR_PLAY) - _KEPT_FOR_FILES
        port.doRead = _Listener(port).accept_a_few
