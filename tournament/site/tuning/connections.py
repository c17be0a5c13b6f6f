"""Twisted's side of the door. A connection waits as a bare socket, since Twisted takes far longer to set one up."""

import asyncio
import errno
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from twisted.internet import tcp

from tournament import network
from tournament.site.door import TLS, Door, has_waited_too_long, line_for
from tournament.site.priorities import come_back
from tournament.site.tuning.encryption import Encryption, beneath

_PEEK = 80  # bytes
_ACCEPTED_AT_ONCE = 10  # connections; Twisted would take hundreds
_WATCHED_FOR = 10  # seconds that a new connection may be silent before it is left to Twisted
_RAN_OUT = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM, 10024, 10055}  # the last two are Windows' own
_REST = 0.05  # seconds without accepting, after running out

_door = Door()
_Transport: Any = tcp.Server


def _start_of(request: socket.socket) -> bytes:
    try:
        return request.recv(_PEEK, socket.MSG_PEEK)
    except OSError:
        return b""


class _Connection(_Transport):  # type: ignore[misc]
    _state = "waiting"  # or open, or a socket
    _let_in = False
    is_encrypted = False

    def connectionLost(self, reason: Any) -> None:
        if hasattr(self, "socket"):  # Twisted may say so twice
            _door.capacity.closed(self.abortConnection)
        super().connectionLost(reason)

    def doRead(self) -> Any:
        """Sends each further request on a kept connection to its line too."""
        if self._let_in:
            return super().doRead()
        line = None if self.is_encrypted else line_for(_start_of(self.socket))
        if line is None:
            _door.capacity.spare(self.abortConnection)
            return super().doRead()
        self.stopReading()
        self._state = "waiting"
        _door.join(line, partial(self.take_its_turn, line, time.monotonic()))
        return None

    def take_its_turn(self, line: str | None, since: float) -> None:
        if not self.connected or self.disconnecting or self._aborting:
            return
        if (line and has_waited_too_long(line, since)) or not _door.capacity.admits(self.abortConnection, line):
            self._turn_away()
            return
        self._state = "open" if self.is_encrypted or line in (None, "pages", "phone pages") else "socket"
        self.startReading()
        self.read()

    def has_asked_for(self, scope: dict[str, Any]) -> None:
        """Does for an encrypted request what `take_its_turn` could not, since its start could not be read."""
        if not _door.capacity.admits(self.abortConnection, line_for(b"GET %b " % scope["raw_path"])):
            self.abortConnection()
        elif scope["type"] == "websocket":
            scope["scheme"] = "wss"
            self.stopReading()
            self._state = "socket"
            self.startReading()

    def read(self) -> None:
        if self.connected:
            self._let_in = True
            self.reactor._readOrWrite(self, True)
            self._let_in = False

    def _turn_away(self) -> None:
        is_for_a_person = _start_of(self.socket).startswith(b"GET /t/")
        with suppress(OSError):
            self.socket.recv(self.bufferSize)  # or closing would reset the connection, and lose the reply
        reply = come_back("/t/" if is_for_a_person else "/api/")
        self.write(b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n" + reply.serialize())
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
    def __init__(self, port: Any, encryption: Encryption | None) -> None:
        self._port = port
        self._encryption = encryption

    def accept_a_few(self) -> None:
        """While more may be waiting, the door accepts them and not the loop."""
        port = self._port
        if not port.connected or port.disconnecting:
            return
        try:
            for _one in range(_ACCEPTED_AT_ONCE):
                self._greet(*port.socket.accept())
        except OSError as error:
            if error.errno in _RAN_OUT:
                _door.capacity.ran_out()
                port.stopReading()
                asyncio.get_running_loop().call_later(_REST, self.accept_a_few)
            else:
                port.startReading()
        else:
            port.stopReading()
            _door.join("connections", self.accept_a_few)

    def _greet(self, bare: socket.socket, address: Any) -> None:
        _door.capacity.opened()
        bare.setblocking(False)
        if start := _start_of(bare):
            self._sort(bare, address, start)
        else:
            self._watch(bare, address)

    def _watch(self, bare: socket.socket, address: Any) -> None:
        def look() -> None:
            timer.cancel()
            loop.remove_reader(bare.fileno())
            self._sort(bare, address, _start_of(bare))

        loop = asyncio.get_running_loop()
        loop.add_reader(bare.fileno(), look)
        timer = loop.call_later(_WATCHED_FOR, look)

    def _sort(self, bare: socket.socket, address: Any, start: bytes) -> None:
        line = line_for(start) if start else "pages"  # a browser opens spare connections, and says nothing on them
        _door.join(line, partial(self._hand_over, bare, address, start.startswith(TLS), line, time.monotonic()))

    def _hand_over(self, bare: socket.socket, address: Any, is_tls: bool, line: str | None, since: float) -> None:
        port = self._port
        encrypting = self._encryption.factory(port.factory) if is_tls and self._encryption else None
        protocol = (encrypting or port.factory).buildProtocol(port._buildAddr(address))
        connection = _Connection(bare, protocol, address, port, 0, port.reactor)
        connection.is_encrypted = encrypting is not None
        protocol.makeConnection(connection)
        if is_tls and not encrypting:
            connection.abortConnection()  # at once, so that a browser that tries HTTPS first falls back
        else:
            connection.take_its_turn(line, since)


class AdmitsInOrder(Server):  # type: ignore[misc]
    encryption: Encryption | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        _door.capacity.open_files = network.most_open_files()
        port.doRead = _Listener(port, self.encryption).accept_a_few

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if self.encryption and (connection := beneath(protocol.transport)).is_encrypted:
            connection.has_asked_for(scope)
        return super().create_application(protocol, scope)
