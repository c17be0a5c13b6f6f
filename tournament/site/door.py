"""Lets a crowd's requests and handshakes in at a pace. Daphne takes them as they come, which fills the event loop.

The start of a request tells its line. Commands and the staff's reads go straight in. The rest wait unread. The
handshakes of tablets and staff go in first, and then the public's lines in turn, between taps.
"""

import asyncio
import logging
import math
import re
import selectors
import socket
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from tournament.live.giving_way import GivingWay
from tournament.site.capacity import Capacity
from tournament.site.priorities import PUBLIC_PATHS, PUBLIC_WRITES

_log = logging.getLogger(__name__)
_PUBLIC = (*(f"GET {path}".encode() for path in PUBLIC_PATHS), f"POST {PUBLIC_WRITES}".encode())
# Only phones ask for these. Big screens and the staff's pages need the rest of what is public.
_OF_PHONES = re.compile(
    rb"GET /t/(\d+([ ?]|/details|/results)|schedule[ ?]|schedule/embed|results|weekly/|reservation/)"
    rb"|GET /t/leagues(?!/\d+/screen)"
    rb"|GET /api/v1/public/(tournaments/\d+/(entries|results)|reservations)"
    rb"|POST /api/v1/public/reservations"
)
TLS = b"\x16"  # the first byte of its handshake
_LISTEN_EVERY = 0.025  # seconds
# In seconds. After longer the page is about to give up, so serving it would be wasted.
_LONGEST_WAIT = {"screens": 6, "phones": 20}

_Step = Callable[[], None]


def line_for(start: bytes) -> str | None:
    if start.startswith(b"GET /ws/v1/public/"):
        return "phones" if b"/phone" in start else "screens"
    if start.startswith((b"GET /ws/", TLS)):
        return "staff"
    if _OF_PHONES.match(start):
        return "phone pages"
    return "pages" if start.startswith(_PUBLIC) else None


def has_waited_too_long(line: str, since: float) -> bool:
    return time.monotonic() - since > _LONGEST_WAIT.get(line, math.inf)


class Door:
    def __init__(self) -> None:
        self.capacity = Capacity()
        self._in_turn = deque(["pages", "phone pages", "screens", "phones"])
        self._lines: dict[str, deque[_Step]] = defaultdict(deque)
        self._working: asyncio.Task[None] | None = None
        # Open sockets send only pongs and goodbyes, but thousands may do so at once. So the loop does not watch them.
        self._sockets = selectors.DefaultSelector()
        self._listening = False

    def join(self, line: str | None, step: _Step) -> None:
        """Takes a step in its turn. That is now if it has no line, or if it cannot be given room to wait."""
        if line is None or (line in self._in_turn and self.capacity.is_full):
            step()
            return
        self._lines[line].append(step)
        if self._working is None or self._working.done():
            self._working = asyncio.get_running_loop().create_task(self._work(), context=Context())

    async def _work(self) -> None:
        """New connections and what open sockets have sent come early, since a tablet's may be among them."""
        giving_way = GivingWay()
        for_play = GivingWay(patience=0)  # a tablet that reconnects is in as much of a hurry as one that taps
        while any(self._lines.values()):
            await (for_play if self._lines["connections"] or self._lines["staff"] else giving_way).pause()
            self._in_turn.rotate(-1)
            makes_room = ("heard",) if self.capacity.is_full else ()
            order = (*makes_room, "connections", "staff", "heard", *self._in_turn)
            step = next(line for name in order if (line := self._lines[name])).popleft()
            try:
                step()
            except Exception:  # or the rest would wait for ever
                _log.exception("A connection could not be let in.")

    def listen_to(self, open_socket: socket.socket, read: _Step) -> None:
        with suppress(KeyError):  # it listens already
            self._sockets.register(open_socket, selectors.EVENT_READ, read)
        if not self._listening:
            self._listen()

    def stop_listening_to(self, open_socket: socket.socket) -> None:
        with suppress(KeyError):
            self._sockets.unregister(open_socket)

    def _listen(self) -> None:
        self._listening = bool(self._sockets.get_map())
        if self._listening:
            for key, _events in () if self._lines["heard"] else self._sockets.select(0):
                self.join("heard", key.data)
            asyncio.get_running_loop().call_later(_LISTEN_EVERY, self._listen, context=Context())
