"""Keeps a server's connections under its computer's limit. When they do not all fit, spectators go first."""

import logging
import math
import time
from collections.abc import Callable

from tournament.operations import alerts

_log = logging.getLogger(__name__)
_KEPT_FOR_PLAY = 0.025  # of the limit, so that a tablet can connect before room is made for it
_KEPT_FOR_FILES = 150  # for the database's connections and the like
_FREED_AT_LEAST = 30  # when the limit comes as a surprise
_LOWERED_FOR = 60  # seconds, after which such a limit is tried again, since another program may have been the cause
_FIRST_TO_GO = ("pages", "phones", "screens")
_MAY_CLOSE = {"files": ("pages",), "pages": ("pages",), "phones": ("pages",), "screens": ("pages", "phones")}

Closer = Callable[[], None]


class Capacity:
    def __init__(self) -> None:
        self.open_files = math.inf
        self._lowered = math.inf, -math.inf  # to what, and until when
        self._connections = 0
        self._guests: dict[str, dict[Closer, None]] = {line: {} for line in _FIRST_TO_GO}  # longest unheard first
        self._leaving: set[Closer] = set()

    @property
    def _most(self) -> float:
        lowered, until = self._lowered
        return lowered if time.monotonic() < until else self.open_files * (1 - _KEPT_FOR_PLAY) - _KEPT_FOR_FILES

    @property
    def is_full(self) -> bool:
        return self._connections - len(self._leaving) > self._most

    def opened(self) -> None:
        self._connections += 1

    def closed(self, close: Closer) -> None:
        self._connections -= 1
        self._leaving.discard(close)
        self.spare(close)

    def admits(self, close: Closer, line: str | None) -> bool:
        """Whether there is room for a connection's next request, after closing others that matter less."""
        self.spare(close)
        if close in self._leaving:
            return False
        if self.is_full:
            self._make_room(_MAY_CLOSE.get(line or "", _FIRST_TO_GO))
        if self.is_full and line in _FIRST_TO_GO:
            self._warn()
            return False
        if line in (*_FIRST_TO_GO, "files"):  # staff need the scripts and styles too, so those are never refused
            self._guests["pages" if line == "files" else line][close] = None
        return True

    def spare(self, close: Closer) -> None:
        """Keeps a connection from being closed for another."""
        for guests in self._guests.values():
            guests.pop(close, None)

    def ran_out(self) -> None:
        """The computer refused a connection, so its true limit is here, whatever it says."""
        if self._leaving:  # room has been made already
            return
        most = min(self._most, self._connections * (1 - _KEPT_FOR_PLAY) - _FREED_AT_LEAST)
        self._lowered = most, time.monotonic() + _LOWERED_FOR
        self._make_room(_FIRST_TO_GO)
        self._warn()

    def _make_room(self, lines: tuple[str, ...]) -> None:
        for line in lines:
            while self.is_full and self._guests[line]:
                close = next(iter(self._guests[line]))
                self.spare(close)
                self._leaving.add(close)
                close()
                if line != "pages":  # a browser keeps several for a page, and opens another when it needs one
                    self._warn()

    def _warn(self) -> None:
        if alerts.note_full(most := max(0, int(self._most))):
            _log.warning("This computer allows about %d connections, so spectators are being turned away.", most)
