"""The schedule, for the public and for staff."""

from datetime import date, timedelta
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.api.base import Encoded, read
from tournament.inputs import Day
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.queries.schedule import occurrences
from tournament.queries.snapshot import snapshot
from tournament.refusal import Malformed
from tournament.views.venue.schedule import ScheduledView, scheduled_view

public = Router(tags=["Public"], auth=None)

_From = Annotated[Day | None, Query(alias="from", description="Left out: today")]
_To = Annotated[Day | None, Query(description="It is included. Left out: four weeks in all")]
_MOST_DAYS = 400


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
def read_schedule(request: HttpRequest, first: _From = None, to: _To = None) -> Encoded[ScheduleView]:
    """Dated events and the days of weekly ones, in order of time, for up to 400 days. `price` is all that one costs."""
    pause = GivingWay().pause_the_thread
    with snapshot():
        now, zone = instants.now(), Venue.get().zone
        found = occurrences(*_days(first, to, instants.day_of(now, zone), _MOST_DAYS), zone)
    events = []
    for one in found:
        pause()
        events.append(scheduled_view(one, now))
    return Encoded({"server_time": instants.iso(now), "time_zone": zone.key, "events": events})
