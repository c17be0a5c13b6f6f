"""The venue's gaming days, by its hour and zone and by the days that have been closed. Each function is one query."""

from datetime import date

from rules.books.days import ONE_DAY, REACH, GamingDays
from tournament import instants
from tournament.models import DayClose, Venue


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
