"""Makes a socket cheap to open, to keep and to let go of, since a room may have 20,000."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from daphne.ws_protocol import WebSocketProtocol

from tournament.live.giving_way import GivingWay
from tournament.site.tuning.encryption import beneath

_log = logging.getLogger(__name__)
_PING_A_PHONE_EVERY = 60  # seconds; a phone tells from the heartbeats that it is cut off, and nobody waits on one


class _Inbox:
    """What a connection has sent, for its one reader. An `asyncio.Queue` takes 3 KB."""

    __slots__ = ("_messages", "_more")

    def __init__(self) -> None:
        self._messages: list[object] = []
        self._more: asyncio.Future[None] | None = None

    def put_nowait(self, message: object) -> None:
        self._messages.append(message)
        if self._more and not self._more.done():
            self._more.set_result(None)

    async def get(self) -> object:
        if not self._messages:
            self._more = asyncio.get_running_loop().create_future()
            await self._more
        return self._messages.pop(0)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        """Lets go of the HTTP request that opened the socket. Daphne keeps it, in a cycle, until a full sweep."""
        channel = self.transport.producer
        if self.transport is not beneath(self.transport):
            channel = channel._producer
        self.transport.unregisterProducer()
        channel.requests.clear()
        super().connectionMade()

    def onOpen(self) -> None:
        super().onOpen()
        self.http_request_data = self.http_headers = self.request.headers = None
        if self.path.startswith(b"/ws/v1/public/"):  # the others are still to be identified
            self.clean_headers.clear()

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)
        self.is_open = self.is_closed = None  # futures whose result is the socket itself

    def check_timeouts(self) -> None:
        if b"/phone" not in self.path or time.time() - self.last_ping > _PING_A_PHONE_EVERY:
            super().check_timeouts()


class KeepsSocketsCheaply(Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def listen_success(self, port: Any) -> None:
        """Puts Autobahn's options on the class. It would copy and pretty-print them for each socket."""
        super().listen_success(port)
        options = {name: getattr(self.ws_factory, name) for name in _Socket.CONFIG_ATTRS}
        options |= {name: staticmethod(option) for name, option in options.items() if callable(option)}
        self.ws_factory.protocol = type("Socket", (_Socket,), options | {"CONFIG_ATTRS": ()})

    def timeout_checker(self) -> None:
        """Pings between taps. Daphne pings all in one go."""
        self._pinging = asyncio.get_running_loop().create_task(self._ping())

    async def _ping(self) -> None:
        giving_way = GivingWay()
        while True:
            for protocol in list(self.connections):
                await giving_way.pause()
                if protocol in self.connections:
                    protocol.check_timeouts()
            await asyncio.sleep(2)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        inbox = _Inbox()
        scope.setdefault("asgi", {"version": "3.0"})
        serving = self.application(scope, inbox.get, partial(self.handle_reply, protocol))
        task = self.connections[protocol]["application_instance"] = asyncio.create_task(serving)
        task.add_done_callback(partial(self._has_ended, protocol))
        return inbox

    def _has_ended(self, protocol: Any, application: asyncio.Task[None]) -> None:
        details = self.connections[protocol]
        del details["application_instance"]
        if not application.cancelled() and (error := application.exception()):
            _log.error("A request failed: %s", error, exc_info=error)
            if "disconnected" not in details:
                protocol.handle_exception(error)
        if "disconnected" in details:
            self.connections.pop(protocol, None)

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.get(protocol, {})
        details["disconnected"] = time.time()
        if "application_instance" not in details:
            self.connections.pop(protocol, None)

    def application_checker(self) -> None:
        """Daphne would look through all connections each second for those that have ended, as is done above."""

    def kill_all_applications(self) -> Any:
        self.connections = {
            one: details for one, details in self.connections.items() if "application_instance" in details
        }
        return super().kill_all_applications()
