"""Instants are stored as milliseconds since the Unix epoch, and shown as ISO 8601 in UTC."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from django.conf import settings

from tournament.timekeeper import Timekeeper

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@cache
def keeper() -> Timekeeper:
    return Timekeeper(settings.HOME / "time.json")


def now() -> int:
    """Returns the server's time, which does not jump when the computer's clock is set."""
    return keeper().time().now


def moment(instant: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=instant)


def iso(instant: int) -> str:
    return moment(instant).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def of(when: datetime) -> int:
    return (when - _EPOCH) // timedelta(milliseconds=1)


def of_iso(text: str) -> int:
    return of(datetime.fromisoformat(text))


def at(day: date, time_of_day: time, zone: ZoneInfo) -> int:
    """When the clocks change, a time that comes twice is the first, and one that is skipped is an hour later."""
    return of(datetime.combine(day, time_of_day, zone))


def day_of(instant: int, zone: ZoneInfo) -> date:
    return moment(instant).astimezone(zone).date()
