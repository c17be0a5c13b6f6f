"""Keeps the computer from sleeping while a tournament runs. Nobody touches a laptop that only serves tablets."""

from contextlib import ExitStack

from wakepy import keep

from tournament import instants
from tournament.queries.activity import last_event_at, under_way

_AFTER_THE_LAST_ACTION = 2 * 3_600_000  # longer than a dinner break with the clock stopped
_held: ExitStack | None = None


def while_in_play() -> None:
    """Call it again and again, from one daemon thread."""
    global _held
    if _is_needed():
        if _held is None:
            _held = ExitStack()
            _held.enter_context(keep.running(on_fail="pass"))  # a server without a desktop has nothing to ask
    elif _held is not None:
        _held.close()
        _held = None


def _is_needed() -> bool:
    now = instants.now()
    last = last_event_at()
    if last is not None and now - last < _AFTER_THE_LAST_ACTION:
        return True
    clocks = (one.clock_at(now) for one in under_way())
    return any(clock.running and clock.remaining for clock in clocks)
