"""The schedule, for the public and for staff."""

from datetime import date, timedelta
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.api.base import Encoded, caller_of, read
from tournament.exports.calendar_feed import calendar_feed
from tournament.inputs import Day
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.queries.schedule import occurrences
from tournament.queries.snapshot import snapshot
from tournament.refusal import Malformed
from tournament.views.venue import calendar, home, links, past, weekly
from tournament.views.venue.schedule import ScheduledView, scheduled_view

public = Router(tags=["Public"], auth=None)
staff = Router(tags=["Reads"])

_From = Annotated[Day | None, Query(alias="from", description="Left out: today")]
_To = Annotated[Day | None, Query(description="It is included. Left out: four weeks in all")]
_Cancelled = Annotated[bool, Query(description="Also lists those that were cancelled, with that `status`")]
_MOST_DAYS = 400
_MOST_EVENTS = 10_000
_MOST_PLANNED_DAYS = 62


def _days(first: date | None, last: date | None, today: date, most: int) -> tuple[date, date]:
    first = first or today
    last = last or first + timedelta(days=27)
    if last < first:
        raise Malformed("malformed", _("The last day is before the first."), fields=["to"])
    if (last - first).days >= most:
        raise Malformed("too_many_days", _("Ask for at most %(most)d days at a time.") % {"most": most})
    return first, last


class ScheduleView(TypedDict):
    server_time: str
    time_zone: str
    events: list[ScheduledView]


@read(public, "/schedule")
def read_schedule(
    request: HttpRequest, first: _From = None, to: _To = None, cancelled: _Cancelled = False
) -> Encoded[ScheduleView]:
    """Dated events and the days of weekly ones, in order of time, for up to 400 days. `price` is all that one costs."""
    pause = GivingWay().pause_the_thread
    with snapshot():
        now, zone = instants.now(), Venue.get().zone
        found = occurrences(*_days(first, to, instants.day_of(now, zone), _MOST_DAYS), zone, pause, _MOST_EVENTS)
    events = []
    for one in found:
        pause()
        if cancelled or not one.event.cancelled:
            events.append(scheduled_view(one, now))
    return Encoded({"server_time": instants.iso(now), "time_zone": zone.key, "events": events})


@public.get("/schedule.ics", response={200: None})
def feed(request: HttpRequest) -> HttpResponse:
    """The coming 90 days, as iCalendar."""
    with snapshot():
        text = calendar_feed(instants.now(), links.public_url(request), GivingWay().pause_the_thread)
    return HttpResponse(text, "text/calendar; charset=utf-8", headers={"Cache-Control": "no-store"})


@read(staff, "/today")
def read_today(request: HttpRequest) -> home.TodayView:
    """All that is not over, with today's unopened weekly events. Those that only sell for another day are `later`."""
    caller_of(request, "read-floor")
    with snapshot():
        return home.today(instants.now())


@read(staff, "/calendar")
def read_calendar(request: HttpRequest, first: _From = None, to: _To = None) -> calendar.CalendarView:
    """The schedule for up to 62 days, and the days on which a room is short of tables."""
    caller_of(request, "read-floor")
    with snapshot():
        now, zone = instants.now(), Venue.get().zone
        return calendar.calendar(*_days(first, to, instants.day_of(now, zone), _MOST_PLANNED_DAYS), now, zone)


@read(staff, "/past-events")
def read_past(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=100, description="Words of the name, or a date or its beginning")] = "",
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
) -> past.PastView:
    """Finished and cancelled events, the latest first, 12 to a page."""
    caller_of(request, "read-floor")
    with snapshot():
        return past.past(q, page, instants.now())


class SchedulesView(TypedDict):
    today: str
    schedules: list[weekly.WeeklyView]


@read(staff, "/schedules")
def read_schedules(request: HttpRequest) -> SchedulesView:
    """The weekly events. `skipped` is what was saved as `except`."""
    caller_of(request, "read-floor")
    with snapshot():
        today = instants.day_of(instants.now(), Venue.get().zone)
        return {"today": today.isoformat(), "schedules": weekly.weekly_events(today)}
