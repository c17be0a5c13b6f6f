"""Pings sockets a few at a time. Daphne pings them all in one go, which stalls the taps of a full room."""

import asyncio
from typing import Any

from daphne.server import Server

_AT_A_TIME = 20


class SpreadsPings(Server):  # type: ignore[misc]
    def timeout_checker(self, waiting: list[Any] | None = None) -> None:
        waiting = list(self.connections) if waiting is None else waiting
        for protocol in waiting[:_AT_A_TIME]:
            if protocol in self.connections:
                protocol.check_timeouts()
        rest = waiting[_AT_A_TIME:]
        asyncio.get_running_loop().call_later(0.02 if rest else 2, self.timeout_checker, rest or None)
