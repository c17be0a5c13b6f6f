"""Which tournaments count as today's. Each condition is met through an index, however many are past."""

from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from tournament import instants
from tournament.models import Tournament
from tournament.queries.schedule import span

_SMALL_HOURS = 3 * 3_600_000  # an event just after midnight belongs to the evening before, too


def end_of_today(now: int, zone: ZoneInfo) -> int:
    today = instants.day_of(now, zone)
    return max(span(today, today, zone)[1], now + _SMALL_HOURS)


def not_over() -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None)


def is_for_later(event: Tournament, today_ends: int) -> bool:
    """Whether it only sells entries for a later day."""
    return not event.seating_open and (event.starts_at or 0) >= today_ends


def open_today(today_ends: int) -> QuerySet[Tournament]:
    """Returns all that are not over, but for those of which `is_for_later` holds."""
    return not_over().exclude(seating_open=False, starts_at__gte=today_ends)
