"""When a tournament takes entries."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.play.clock import Clock
from rules.play.structure import Step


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


def time_to_close(steps: Sequence[Step], clock: Clock, last_level: int) -> int | None:
    """Returns how long the clock must run until the level after the last begins, or None if there is no such level."""
    levels = [position for position, step in enumerate(steps, 1) if step.kind == "level"]
    if last_level >= len(levels):
        return None
    closing = levels[last_level]
    if last_level == 0 or clock.step >= closing:
        return 0
    return clock.remaining + sum(step.length for step in steps[clock.step : closing - 1])
