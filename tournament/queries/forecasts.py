"""What to expect of an event that is not over."""

from rules.calendar.forecast import Field, Stint, forecast
from tournament.models import Tournament
from tournament.queries.schedule import Occurrence


def expected_field(event: Tournament, now: int) -> int:
    """Returns the players expected, or those in if they are more. Once nobody more can enter, only those in."""
    present = event.playing + event.alternates
    if not event.takes_entries(now) or (event.started_at is not None and not event.waits_for_entries(now)):
        return present
    return present + max(0, (event.expected or 0) - event.entry_count)


def stints(one: Occurrence, players: int, now: int) -> list[Stint]:
    """Forecasts from its start, or from now if it is under way or holds its tables past its start."""
    event = one.event
    to_come = max(0, players - event.playing - event.alternates)
    last_entry_level = (event.late_registration or 0) if event.waits_for_entries(now) else 0
    field = Field(players, event.chips + to_come * event.starting_stack, last_entry_level, event.stop_after_level)
    begins = now if event.running else max(now, one.starts_at) if event.seating_open else one.starts_at
    return forecast(event.steps, event.clock_at(now), begins, field)
