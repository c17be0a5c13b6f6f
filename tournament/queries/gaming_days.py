"""The venue's gaming days, by its hour and zone and by the days that have been closed."""

from collections.abc import Iterator
from datetime import date

from rules.books.days import ONE_DAY, REACH, GamingDays
from tables.prepared import Prepared
from tournament import instants
from tournament.models import DayClose, Line, Venue

_next_line = Prepared(
    lambda since: Line.objects.filter(~Line.IMPORTED, at__gte=since).order_by("at").values_list("at")[:1]
)


def gaming_days(first: date, last: date, venue: Venue) -> GamingDays:
    """Returns a calendar that is right from the first day to the last."""
    margin = 3 * REACH * ONE_DAY
    closes = DayClose.objects.filter(day__range=(first - margin, last + margin))
    fixed: dict[date, int] = {}
    for day, starts_at, ends_at in closes.values_list("day", "starts_at", "ends_at"):
        fixed |= {day: starts_at, day + ONE_DAY: ends_at}
    return GamingDays(venue.zone, venue.day_ends_at or 0, fixed)


def gaming_day(instant: int, venue: Venue) -> date:
    near = instants.day_of(instant, venue.zone)
    return gaming_days(near, near, venue).day_of(instant)


def gaming_span(first: date, last: date, venue: Venue) -> tuple[int, int]:
    """Returns the instant at which the first day begins, and the one at which the last has ended."""
    return gaming_days(first, last, venue).span(first, last)


def days_with_lines(days: GamingDays, first: date, last: date) -> Iterator[date]:
    """Yields the days that have a ledger line, so that a day on which nothing moved costs nothing."""
    since, end = days.span(first, last)
    while (following := _next_line(since)) and following[0][0] < end:
        day = days.day_of(following[0][0])
        yield day
        since = days.span(day, day)[1]
