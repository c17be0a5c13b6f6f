"""Keeps a server's connections under its computer's limit. When they do not all fit, spectators go first."""

import logging
import math
import time
from collections.abc import Callable

from tournament.operations import alerts

_log = logging.getLogger(__name__)
_KEPT_FOR_PLAY = 0.025  # of the limit, so that a tablet can connect before room is made for it
_KEPT_FOR_FILES = 150  # for the database's connections and the like
_KEPT_FOR_PAGES = 50  # so that big screens and the staff's pages load in a full room
_FREED_AT_LEAST = 20  # when the limit comes as a surprise
_LOWERED_FOR = 60  # seconds, after which such a limit is tried again, since another program may have been the cause
_FIRST_TO_GO = ("phones", "screens")
_MAY_CLOSE = {"pages": (), "phone pages": (), "phones": (), "screens": ("phones",)}

Closer = Callable[[], None]


class Capacity:
    """A connection is known by the function that closes it."""

    def __init__(self) -> None:
        self.open_files = math.inf
        self._lowered = math.inf, -math.inf  # to what, and until when
        self._connections = 0
        self._leaving: set[Closer] = set()
        self._spectators: dict[str, dict[Closer, None]] = {line: {} for line in _FIRST_TO_GO}
        # A browser keeps up to six of these after loading a page, and opens another when it needs one.
        self._for_pages: dict[Closer, None] = {}  # the longest unused comes first

    @property
    def _most(self) -> float:
        lowered, until = self._lowered
        stated = self.open_files * (1 - _KEPT_FOR_PLAY) - _KEPT_FOR_FILES - _KEPT_FOR_PAGES
        return min(stated, lowered) if time.monotonic() < until else stated

    @property
    def _staying(self) -> int:
        return self._connections - len(self._leaving)

    @property
    def is_full(self) -> bool:
        return self._staying - len(self._for_pages) > self._most

    def opened(self) -> None:
        self._connections += 1
        self._make_room(())

    def closed(self, close: Closer) -> None:
        self._connections -= 1
        self._leaving.discard(close)
        self.spare(close)

    def admits(self, close: Closer, line: str | None) -> bool:
        """Whether there is room for a connection's next request, after closing others that matter less."""
        self.spare(close)
        self._make_room(_MAY_CLOSE.get(line or "", _FIRST_TO_GO))
        if self.is_full and line in ("phone pages", *_FIRST_TO_GO):
            self._warn()
            return False
        if line in _MAY_CLOSE:
            self._spectators.get(line, self._for_pages)[close] = None
        return True

    def spare(self, close: Closer) -> None:
        """Keeps a connection from being closed for another."""
        for connections in (self._for_pages, *self._spectators.values()):
            connections.pop(close, None)

    def ran_out(self) -> None:
        """The computer has refused a connection, so its true limit is here, whatever it says."""
        if not self._leaving:  # or room has been made already
            most = self._connections * (1 - _KEPT_FOR_PLAY) - _KEPT_FOR_PAGES - _FREED_AT_LEAST
            self._lowered = most, time.monotonic() + _LOWERED_FOR
            self._make_room(_FIRST_TO_GO)
            self._warn()

    def _make_room(self, lines: tuple[str, ...]) -> None:
        while len(self._for_pages) > _KEPT_FOR_PAGES and self._staying > self._most + _KEPT_FOR_PAGES:
            self._close_the_first(self._for_pages)
        for line in lines:
            while self._spectators[line] and self.is_full:
                self._close_the_first(self._spectators[line])
                self._warn()

    def _close_the_first(self, connections: dict[Closer, None]) -> None:
        close = next(iter(connections))
        del connections[close]
        self._leaving.add(close)
        close()

    def _warn(self) -> None:
        if alerts.note_full(most := max(0, int(self._most))):
            _log.warning("This computer allows about %d connections, so spectators are being turned away.", most)
