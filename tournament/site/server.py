"""Daphne, with the limits that a card room needs."""

import asyncio
import contextlib
import ipaddress
import json
import logging
import sqlite3
import sys
import time
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from daphne.http_protocol import WebRequest
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from twisted.internet import reactor
from websockets.frames import Frame, Opcode

from tournament import network
from tournament.api.base import too_large
from tournament.site.tuning.sweeping import Sweeper

_log = logging.getLogger(__name__)
_BACKLOG = 4096  # every tablet reconnects at once after a restart
_DRAINED = 8  # times the largest body: so much is read and dropped, so that the sender hears the refusal
_CHECKED_AT_A_TIME = 20
_MOST_UNSENT = 4 * 2**20


class _Request(WebRequest):  # type: ignore[misc]
    """Daphne reads a whole body before Django could refuse it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._parsePOSTFormSubmission = False  # Django does that, with its own limits
        self._received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.LARGEST_BODY:
            super().handleContentChunk(data)
        elif self._received > _DRAINED * settings.LARGEST_BODY:
            self.transport.abortConnection()

    def process(self) -> Any:
        if self._received <= settings.LARGEST_BODY:
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])  # a chunked body has none
            return super().process()
        self.setResponseCode(413)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(json.dumps(too_large().body).encode())
        return self.finish()


class _Server(Server):  # type: ignore[misc]
    failure: str | None = None
    _framed: tuple[object, bytes] = None, b""
    _writes_directly = True

    def run(self) -> None:
        self._sweeper = Sweeper()
        super().run()

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if action in ("connected", "disconnected"):
            self._sweeper.note_a_socket()

    def application_checker(self) -> None:
        """Daphne's round of every second, which lets go of closed connections."""
        super().application_checker()
        self._sweeper.look()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        build = self.http_factory.buildProtocol

        def with_our_requests(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = _Request
            return protocol

        self.http_factory.buildProtocol = with_our_requests

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()

    def timeout_checker(self, waiting: list[Any] | None = None) -> None:
        """A few connections at a time. Daphne pings them all in one go, which stalls a full room's taps."""
        waiting = list(self.connections) if waiting is None else waiting
        for protocol in waiting[:_CHECKED_AT_A_TIME]:
            if protocol in self.connections:
                protocol.check_timeouts()
        rest = waiting[_CHECKED_AT_A_TIME:]
        asyncio.get_running_loop().call_later(0.02 if rest else 2, self.timeout_checker, rest or None)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        is_news = message["type"] == "websocket.send" and "text" in message
        if is_news and protocol.state in (protocol.STATE_CLOSING, protocol.STATE_CLOSED):
            raise ConnectionResetError  # Daphne would raise an error of Autobahn's, which looks like a fault
        if is_news and self._writes_directly and protocol.state == protocol.STATE_OPEN:
            try:
                self._write_directly(protocol, message)
                return
            except (AttributeError, TypeError):
                self._writes_directly = False
                _log.exception(
                    "This release of Twisted is not one that Deadbutton knows. Screens are still updated, but more "
                    "slowly, and one that does not read is not dropped. Install the versions in requirements.txt."
                )
        await super().handle_reply(protocol, message)

    def _write_directly(self, protocol: Any, message: dict[str, Any]) -> None:
        """A broadcast is framed once, and written at once where nothing is waiting before it."""
        if self._framed[0] is not message:
            self._framed = message, Frame(Opcode.TEXT, message["text"].encode()).serialize(mask=False)
        transport, frame = protocol.transport, self._framed[1]
        if (waiting := _unsent(transport)) > _MOST_UNSENT:
            transport.abortConnection()  # it does not read, and Twisted would buffer for it without end
        elif waiting or not transport.connected:
            transport.write(frame)
        elif isinstance(sent := transport.writeSomeData(frame), int):  # otherwise it has closed
            transport.write(frame[sent:])


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def serve(application: Any, host: str, port: int, ready: Callable[[int], None]) -> None:
    network.allow_many_sockets()
    # By the computer's clock, a step back would stop Twisted's timers, and one forward would time sockets out.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    server: _Server = _Server(
        application,
        endpoints=[_endpoint(host, port)],
        ping_interval=10,
        ping_timeout=20,
        websocket_timeout=-1,
        websocket_handshake_timeout=30,
        websocket_connect_timeout=60,
        # Only behind the proxy, or anyone could choose the address that log-ins are throttled by.
        proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_TLS else None,
        ready_callable=lambda: ready(server.listening_addresses[0][1]),
        server_name="deadbutton",
    )
    sys.setswitchinterval(0.001)  # a tap takes the interpreter back after every query, so it must not wait long
    with _kept_open():
        server.run()
    if server.failure:
        raise CommandError(f"Cannot listen on {host}:{port}: {server.failure}.")


def _endpoint(host: str, port: int) -> str:
    kind = "tcp"
    with contextlib.suppress(ValueError):
        kind = "tcp6" if ipaddress.ip_address(host).version == 6 else "tcp"
    interface = host.replace(":", r"\:")
    return f"{kind}:port={port}:interface={interface}:backlog={_BACKLOG}"


def _kept_open() -> Any:
    """SQLite folds its log into the file whenever the last connection closes, which would be after every request."""
    if connection.vendor != "sqlite":
        return contextlib.nullcontext()
    keeper = sqlite3.connect(connection.settings_dict["NAME"])
    keeper.execute("PRAGMA fullfsync=ON")  # as the last to close, it is the one that folds the log in
    keeper.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return contextlib.closing(keeper)
