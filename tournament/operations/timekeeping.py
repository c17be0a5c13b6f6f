"""Decides when the server, after a jump of the computer's clock, may follow that clock again."""

import logging

from tournament import instants
from tournament.models import Tournament
from tournament.queries.activity import last_event_at, under_way
from tournament.timekeeper import LEAST_STEP

_log = logging.getLogger(__name__)
_QUIET_FOR = 15 * 60_000  # long enough for a pause or a last bust to be undone, and for tablets to send their taps
_logged_step = 0


def resume() -> None:
    """Sets the time as a server starts. If the computer's clock is behind, play resumes from its last event."""
    keeper = instants.keeper()
    last = last_event_at() or 0
    if last - keeper.time().now >= LEAST_STEP and under_way().exists():
        keeper.set(last)
    watch_the_time()


def watch_the_time() -> None:
    """Follows the computer's clock again if it has jumped and nothing is in play. Otherwise it logs the jump."""
    global _logged_step
    keeper = instants.keeper()
    keeper.save()
    now, step = keeper.time()
    if step and not _in_play(now, step):
        keeper.follow_the_computer()
        _log.info("Nothing is in play, so the server's time moves %+d s to the computer's.", round(step / 1000))
        step = 0
    if step and abs(step - _logged_step) >= LEAST_STEP:
        _log.warning("The computer's clock has moved %+d s. Play keeps the time that it had.", round(step / 1000))
    _logged_step = step


def _in_play(now: int, step: int) -> bool:
    """Whether moving the time by `step` could change a level clock, or put a bust before an earlier one."""
    if Tournament.objects.filter(finished_at__gt=now - _QUIET_FOR).exists():
        return True
    earliest = min(now, now + step)
    for tournament in under_way():
        clock = tournament.clock_at(earliest)
        last = tournament.events.order_by("-version").values_list("at", flat=True).first() or 0
        if (clock.running and clock.remaining) or last > min(earliest, now - _QUIET_FOR):
            return True
    return False
