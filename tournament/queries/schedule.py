"""What is on, and when: dated tournaments, and the days of weekly events that nobody has opened yet."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from datetime import date, time, timedelta
from itertools import chain
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet
from django.db.models.query import ModelIterable
from django.utils.translation import gettext as _

from rules.play.clock import before_the_start
from rules.play.registration import time_to_close
from tournament import instants
from tournament.models import OpenedDay, Schedule, Tournament
from tournament.refusal import Malformed, Missing

STILL_TO_OPEN = 6 * 3_600_000  # after its start, a day that nobody has opened counts as not held


class Occurrence(NamedTuple):
    event: Tournament  # for reading only. It is unsaved, and its `pk` is None, if the day has not been opened
    starts_at: int
    schedule: int | None  # the weekly event that it belongs to
    day: date | None  # which of that one's days it is; an opened day keeps this when its start is moved
    guarantee: int  # for a flight, its main event's

    @property
    def price(self) -> int:
        return entry_price(self.event)

    def takes_entries(self, now: int) -> bool:
        return self.event.takes_entries(now) if self.event.pk else now < self.starts_at + STILL_TO_OPEN

    def registration_closes_at(self, now: int) -> int | None:
        """Returns when late registration will end if play keeps to time. None if it has ended, or no level ends it."""
        event = self.event
        if event.registration != "by_level" or event.late_registration is None or not self.takes_entries(now):
            return None
        left = time_to_close(event.steps, event.clock_at(now), event.late_registration)
        return None if left is None else left + (max(now, self.starts_at) if event.started_at is None else now)


def entry_price(event: Tournament) -> int:
    """Returns all that an entry costs."""
    return event.buy_in + event.fee + event.staff_share + event.bounty + event.fund_share


def occurrences(
    first_day: date, last_day: date, zone: ZoneInfo, pause: Callable[[], None] = lambda: None, most: int | None = None
) -> list[Occurrence]:
    """Returns all that starts on these days, both included, in order of time. Cancelled events are among them.

    It makes three queries, calls `pause` between events, and refuses a range that has more than `most`.
    """
    begins, ends = span(first_day, last_day, zone)
    dated = _stored(Tournament.objects.filter(starts_at__gte=begins, starts_at__lt=ends))
    found: list[Occurrence] = []
    for one in chain(dated, _unopened(first_day, last_day, zone)):
        if len(found) == most:
            sentence = _("Those days have more than %(most)d events. Ask for fewer days.")
            raise Malformed("too_many_events", sentence % {"most": most})
        pause()
        found.append(one)
    return sorted(found, key=lambda one: (one.starts_at, one.event.name, one.schedule or 0, one.event.pk or 0))


def span(first_day: date, last_day: date, zone: ZoneInfo) -> tuple[int, int]:
    """Returns the instant at which the first day begins, and the one at which the last has ended."""
    return instants.at(first_day, time(), zone), instants.at(last_day + timedelta(days=1), time(), zone)


def with_their_days(events: QuerySet[Tournament]) -> list[Occurrence]:
    """Reads stored tournaments in one query. One with no date counts as starting when it did, or when it was made."""
    return list(_stored(events))


def _stored(events: QuerySet[Tournament]) -> Iterator[Occurrence]:
    rows = events.defer("house_table", "prizes").annotate(
        weekly=F("opened_day__schedule"), weekly_day=F("opened_day__day"), main_guarantee=F("flight_of__guarantee")
    )
    in_turn: Iterable[Any] = ModelIterable(rows)  # unlike `iterator`, it opens no cursor on the database's side
    for row in in_turn:
        guarantee = row.main_guarantee if row.flight_of_id else row.guarantee
        yield Occurrence(row, row.starts_at or row.started_at or row.created_at, row.weekly, row.weekly_day, guarantee)


def schedules() -> QuerySet[Schedule]:
    return Schedule.objects.filter(removed=False)


def find_schedule(pk: int) -> Schedule:
    schedule = schedules().filter(pk=pk).first()
    if schedule is None:
        raise Missing("no_such_schedule", _("There is no such weekly event."))
    return schedule


def _unopened(first_day: date, last_day: date, zone: ZoneInfo) -> Iterator[Occurrence]:
    opened = set(OpenedDay.objects.filter(day__range=(first_day, last_day)).values_list("schedule", "day"))
    for schedule in schedules().filter(first_day__lte=last_day).exclude(last_day__lt=first_day):
        rule, pattern = schedule.rule, schedule.pattern()
        pattern.set_clock(before_the_start(0, pattern.steps))
        for day in rule.days(first_day, last_day):
            if (schedule.pk, day) not in opened:
                event = copy(pattern)  # the copies share the parsed levels
                event.starts_at = instants.at(day, rule.time, zone)
                yield Occurrence(event, event.starts_at, schedule.pk, day, event.guarantee)
