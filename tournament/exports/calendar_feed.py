"""The coming events as iCalendar, for calendar apps to subscribe to."""

from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vDuration

from rules.calendar.forecast import Field, forecast
from rules.play.clock import before_the_start
from tournament import instants
from tournament.models import Venue
from tournament.queries.schedule import Occurrence, occurrences
from tournament.views.public.addresses import Live
from tournament.views.venue.schedule import level_minutes
from tournament.wording.amounts import money, number
from tournament.wording.mixes import games_played

_DAYS = 90
_USUAL_FIELD = 40  # for the length of an event that does not say how many it expects
_END = b"END:VCALENDAR\r\n"


class _Item(NamedTuple):
    uid: str
    name: str
    begins: int
    ends: int
    cancelled: bool
    description: str
    place: str
    url: str


def calendar_feed(now: int, site_url: str = "", pause: Callable[[], None] = lambda: None) -> bytes:
    """Each event links to its public page if `site_url` is given. `pause` is called between events."""
    venue = Venue.get()
    today = instants.day_of(now, venue.zone)
    calendar = Calendar()
    calendar.add("prodid", "-//Deadbutton//Schedule//EN")
    calendar.add("version", "2.0")
    for name in ("name", "x-wr-calname"):  # the standard's, and the older one that most apps read
        calendar.add(name, venue.name or _("Poker tournaments"))
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    parts = [calendar.to_ical().removesuffix(_END)]
    for one in occurrences(today, today + timedelta(days=_DAYS - 1), venue.zone, pause):
        pause()
        parts.append(_written(_item(one, venue, site_url)))
    return b"".join([*parts, _END])


def _item(one: Occurrence, venue: Venue, site_url: str) -> _Item:
    """A weekly event's day is named for the day, so that opening or moving it makes no second entry in a calendar."""
    event = one.event
    uid = f"weekly-{one.schedule}-{one.day}" if one.schedule else f"tournament-{event.pk}"
    players = event.expected or _USUAL_FIELD
    field = Field(players, players * event.starting_stack, event.late_registration or 0, event.stop_after_level)
    steps = event.steps
    return _Item(
        f"{uid}@{venue.host_name}",
        # Some apps show a cancelled event like any other.
        _("Cancelled: %(name)s") % {"name": event.name} if event.cancelled else event.name,
        one.starts_at,
        forecast(steps, before_the_start(0, steps), one.starts_at, field)[-1].ends,
        event.cancelled,
        _description(one, venue.locale),
        venue.name,
        site_url and site_url + Live().details(one),
    )


def _description(one: Occurrence, locale: str) -> str:
    event = one.event
    lines = [
        _("Entry: %(price)s") % {"price": money(one.price, event, locale)},
        _("Starting stack: %(chips)s") % {"chips": number(event.starting_stack, locale)},
        _("Levels: %(minutes)s minutes") % {"minutes": "/".join(map(str, level_minutes(event)))},
    ]
    if games := games_played(event.steps):
        lines.insert(0, ", ".join(games))
    if one.guarantee:
        lines.append(_("Guarantee: %(amount)s") % {"amount": money(one.guarantee, event, locale)})
    if event.late_registration:
        lines.append(_("Registration through level %(level)d") % {"level": event.late_registration})
    return "\n".join(lines)


@lru_cache(maxsize=2048)
def _written(item: _Item) -> bytes:
    """Writing is most of the feed's cost, so each event is written, and stamped, only when it has changed."""
    event = Event()
    event.add("uid", item.uid)
    event.add("dtstamp", instants.moment(instants.now()))
    event.add("dtstart", instants.moment(item.begins))
    event.add("dtend", instants.moment(item.ends))
    event.add("summary", item.name)
    event.add("status", "CANCELLED" if item.cancelled else "CONFIRMED")
    for name, value in (("description", item.description), ("location", item.place), ("url", item.url)):
        if value:
            event.add(name, value)
    return bytes(event.to_ical())
