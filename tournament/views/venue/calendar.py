"""The staff's calendar, which warns where a room will be short of tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo

from typing_extensions import TypedDict

from rules.calendar import capacity
from tournament import instants
from tournament.models import RoomTable
from tournament.queries.forecasts import expected_field, stints
from tournament.queries.schedule import Occurrence, occurrences, with_their_days
from tournament.queries.today import not_over
from tournament.views.venue.home import StaffEventView, staff_views


class ShortageView(TypedDict):
    """The moment of a day at which a room lacks the most tables."""

    day: str
    at: str
    room: str
    tables: int
    needed: int
    events: list[str]


class PlannedEventView(StaffEventView):
    on: str
    short_of_tables: bool


class CalendarView(TypedDict):
    events: list[PlannedEventView]
    shortages: list[ShortageView]


def calendar(first_day: date, last_day: date, now: int, zone: ZoneInfo) -> CalendarView:
    around = occurrences(first_day - timedelta(days=1), last_day, zone)  # the night before may run on
    shown = [one for one in around if instants.day_of(one.starts_at, zone) >= first_day]
    listed = {one.event.pk for one in around}
    holding = [one for one in with_their_days(not_over().filter(seating_open=True)) if one.event.pk not in listed]
    worst: dict[tuple[date, str], ShortageView] = {}
    short: set[int] = set()
    for shortage, sharing in _shortages([*around, *holding], now, zone):
        day = date.fromisoformat(shortage["day"])
        if first_day <= day <= last_day:
            short.update(map(id, sharing))
            if shortage["needed"] > worst.setdefault((day, shortage["room"]), shortage)["needed"]:
                worst[day, shortage["room"]] = shortage
    return {
        "events": [
            {**view, "on": instants.day_of(one.starts_at, zone).isoformat(), "short_of_tables": id(one) in short}
            for one, view in zip(shown, staff_views(shown, now), strict=True)
        ],
        "shortages": [worst[key] for key in sorted(worst)],
    }


def _shortages(
    found: Sequence[Occurrence], now: int, zone: ZoneInfo
) -> Iterator[tuple[ShortageView, list[Occurrence]]]:
    """Yields each shortage that is still to come or has not passed, with the events that share the room then."""
    chairs, names = defaultdict(list), {}
    for room, name, size, blocked in RoomTable.objects.values_list("room", "room__name", "size", "blocked"):
        chairs[room].append(size - len(blocked))
        names[room] = name
    for room, usable in chairs.items():
        seats = cache(partial(capacity.seats_in, usable))
        booked, bookings = [], []
        for one in found:
            if one.event.room_id == room and one.event.finished_at is None:
                to_come = [s for s in stints(one, expected_field(one.event, now), now) if s.ends > now]
                if to_come:
                    booked.append(one)
                    bookings.append(capacity.Booking(to_come, seats(one.event.table_size)))
        for shortage in capacity.shortages(bookings, len(usable)):
            sharing = [booked[position] for position in shortage.bookings]
            at = max(now, shortage.at)
            view: ShortageView = {
                "day": instants.day_of(at, zone).isoformat(),
                "at": instants.iso(at),
                "room": names[room],
                "tables": len(usable),
                "needed": shortage.needed,
                "events": [one.event.name for one in sharing],
            }
            yield view, sharing
