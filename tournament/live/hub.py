"""The hub holds a process's sockets, in two lanes, and passes the commands' hints to both."""

import asyncio
from collections.abc import Collection, Iterator
from contextvars import Context

from django.conf import settings

from tournament.engine import runner
from tournament.live.audience import Watcher
from tournament.live.lane import Lane
from tournament.live.phones import OF_PHONES, PhoneLane
from tournament.live.play import PlayLane
from tournament.live.relay import Relay


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.relay = Relay(self._wake) if settings.REDIS_URL else None
        self._play = PlayLane()
        self._phones = PhoneLane()
        duties = [*self._play.duties(), *self._phones.duties(), *([self.relay.run()] if self.relay else [])]
        # An empty context, or the tasks would keep that of the request that happened to come first.
        self._tasks = [asyncio.create_task(duty, context=Context()) for duty in duties]
        runner.listeners.append(self._hint)

    def lane_of(self, watcher: Watcher) -> Lane:
        return self._phones if watcher.view.kind in OF_PHONES else self._play

    def watchers(self) -> Iterator[Watcher]:
        """Yields every open socket. Any thread may call this."""
        yield from self._play.watchers()
        yield from self._phones.watchers()

    def _hint(self, tournaments: Collection[int]) -> None:
        """Called by the runner after a commit, on the command's own thread."""
        self.loop.call_soon_threadsafe(self._wake, tournaments, context=Context())
        if self.relay:
            self.loop.call_soon_threadsafe(self.relay.pass_on, tournaments, context=Context())

    def _wake(self, tournaments: Collection[int]) -> None:
        self._play.wake(tournaments)
        self._phones.wake(tournaments)


_hub: Hub | None = None


def hub() -> Hub:
    """Returns this process's hub. It starts on first use, since Daphne has no start-up event."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def running_hub() -> Hub | None:
    return _hub
