"""The weekly events, as staff see them."""

from collections import defaultdict
from datetime import date

from typing_extensions import TypedDict

from tournament.models import OpenedDay, Schedule
from tournament.queries.schedule import entry_price, schedules
from tournament.views.venue.schedule import level_minutes


class WeeklyView(TypedDict):
    """`deleted` and `opened` have the days from today on whose tournaments were deleted, or stand."""

    id: int
    name: str
    weekdays: list[int]
    time: str
    first_day: str
    last_day: str | None
    skipped: list[str]
    deleted: list[str]
    opened: list[str]
    next_day: str | None
    room: int | None
    currency: str
    digits: int
    price: int
    guarantee: int
    starting_stack: int
    level_minutes: list[int]
    expected: int | None


def weekly_events(today: date) -> list[WeeklyView]:
    opened: defaultdict[int, dict[date, int | None]] = defaultdict(dict)
    for schedule, day, tournament in OpenedDay.objects.filter(day__gte=today).values_list(
        "schedule", "day", "tournament"
    ):
        opened[schedule][day] = tournament
    ordered = sorted(schedules(), key=lambda one: (one.weekdays[0], one.time, one.pk))
    return [_view(schedule, opened[schedule.pk], today) for schedule in ordered]


def _view(schedule: Schedule, opened: dict[date, int | None], today: date) -> WeeklyView:
    event = schedule.pattern()
    deleted = {day for day, tournament in opened.items() if tournament is None}
    next_day = next((day for day in schedule.rule.days(today, date.max) if day not in deleted), None)
    return {
        "id": schedule.pk,
        "name": schedule.name,
        "weekdays": schedule.weekdays,
        "time": schedule.time,
        "first_day": schedule.first_day.isoformat(),
        "last_day": schedule.last_day.isoformat() if schedule.last_day else None,
        "skipped": schedule.skipped,
        "deleted": sorted(map(date.isoformat, deleted)),
        "opened": sorted(map(date.isoformat, opened.keys() - deleted)),
        "next_day": next_day.isoformat() if next_day else None,
        "room": schedule.room_id,
        "currency": event.currency,
        "digits": event.digits,
        "price": entry_price(event),
        "guarantee": event.guarantee,
        "starting_stack": event.starting_stack,
        "level_minutes": level_minutes(event),
        "expected": event.expected,
    }
