"""What the staff's home page shows of today."""

from collections.abc import Sequence
from datetime import timedelta

from babel import Locale
from django.db.models import Sum
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Tournament, Venue
from tournament.queries.schedule import STILL_TO_OPEN, Occurrence, occurrences, schedules, span, with_their_days
from tournament.queries.today import end_of_today, is_for_later, not_over
from tournament.views.venue.schedule import ScheduledView, scheduled_view


class StaffEventView(ScheduledView):
    """Without `dated`, `starts_at` is when it started or was made. `entry_count` includes a main event's flights."""

    dated: bool
    entry_count: int
    players_left: int
    expected: int | None


class TodayView(TypedDict):
    today: str
    first_weekday: int
    has_calendar: bool
    events: list[StaffEventView]
    later: list[StaffEventView]


def today(now: int) -> TodayView:
    venue = Venue.get()
    day, ends = instants.day_of(now, venue.zone), end_of_today(now, venue.zone)
    around = occurrences(instants.day_of(now - STILL_TO_OPEN, venue.zone), day + timedelta(days=1), venue.zone)
    # Midnight must not take away a late event that is about to be opened.
    earliest = min(now - STILL_TO_OPEN, span(day, day, venue.zone)[0])
    unopened = [one for one in around if one.event.pk is None and earliest <= one.starts_at < ends]
    found = [*with_their_days(not_over()), *unopened]
    found.sort(key=lambda one: (not one.event.running, one.starts_at, one.event.pk or 0))
    views = list(zip(found, staff_views(found, now), strict=True))
    return {
        "today": day.isoformat(),
        "first_weekday": Locale.parse(venue.locale, sep="-").first_week_day + 1,
        "has_calendar": schedules().exists() or Tournament.objects.filter(starts_at__gt=0).exists(),
        "events": [view for one, view in views if not is_for_later(one.event, ends)],
        "later": [view for one, view in views if is_for_later(one.event, ends)],
    }


def staff_views(found: Sequence[Occurrence], now: int) -> list[StaffEventView]:
    flights = Tournament.objects.filter(flight_of__in=[0, *(one.event.pk for one in found if one.event.pk)])
    in_flights = dict(flights.filter(cancelled=False).values_list("flight_of").annotate(Sum("entry_count")))
    return [
        {
            **scheduled_view(one, now),
            "dated": one.event.starts_at is not None,
            "entry_count": one.event.entry_count + in_flights.get(one.event.pk, 0),
            "players_left": one.event.players_left,
            "expected": one.event.expected,
        }
        for one in found
    ]
