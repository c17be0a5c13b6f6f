"""When a tournament takes entries."""

from typing import NamedTuple


class Registration(NamedTuple):
    ruling: str  # the director's "open" or "closed", or "by_level"
    last_level: int | None  # of late registration; None if no level ends it
    level: int  # a break counts as the level before it, so registration stays open through it (WSOP 12)
    started: bool

    @property
    def is_open(self) -> bool:
        if self.ruling != "by_level":
            return self.ruling == "open"
        return self.last_level is None or not self.started or self.level <= self.last_level

    @property
    def is_promised(self) -> bool:
        """Whether the director or a last level keeps registration open. Having no last level does not count."""
        if self.ruling != "by_level":
            return self.ruling == "open"
        return self.last_level is not None and self.level <= self.last_level
