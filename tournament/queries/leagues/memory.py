"""What each process keeps of the leagues that were read last."""

import threading
from collections.abc import Callable, Collection
from typing import TypeVar, cast

_T = TypeVar("_T")
_MOST_LEAGUES = 24


class Memory:
    """What has been worked out for one league."""

    def __init__(self) -> None:
        self.turn = threading.Lock()  # reads take turns, so that none repeats another's work; a command never waits
        self._kept: dict[tuple[str, int | None], tuple[object, object]] = {}

    def keep(self, name: str, event: int | None, mark: object, make: Callable[[], _T]) -> _T:
        """Returns what `make` returns. It is called again only when `mark` has changed."""
        kept = self._kept.get((name, event))
        if kept is None or kept[0] != mark:
            kept = self._kept[name, event] = mark, make()
        return cast("_T", kept[1])

    def forget(self, name: str, but: Collection[int]) -> None:
        for key in self._kept.copy():
            if key[0] == name and key[1] not in but:
                self._kept.pop(key, None)


_memories: dict[int, Memory] = {}  # the one asked for last comes last
_listing = threading.Lock()


def memory_of(league: int) -> Memory:
    with _listing:
        _memories[league] = memory = _memories.pop(league, None) or Memory()
        if len(_memories) > _MOST_LEAGUES:
            del _memories[next(iter(_memories))]
    return memory
