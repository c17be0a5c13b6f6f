"""The days on which a weekly event falls."""

from collections.abc import Iterator
from datetime import date, time
from typing import NamedTuple


class Weekly(NamedTuple):
    weekdays: frozenset[int]  # 1 to 7, Monday first
    time: time
    first_day: date
    last_day: date | None
    skipped: frozenset[date]

    def would_fall_on(self, day: date) -> bool:
        """Whether it falls on this day, unless the day is skipped."""
        return day.isoweekday() in self.weekdays and self.first_day <= day <= (self.last_day or day)

    def falls_on(self, day: date) -> bool:
        return self.would_fall_on(day) and day not in self.skipped

    def days(self, first: date, last: date) -> Iterator[date]:
        """Yields its days in a range, which includes both ends."""
        ordinals = range(max(first, self.first_day).toordinal(), min(last, self.last_day or last).toordinal() + 1)
        return filter(self.falls_on, map(date.fromordinal, ordinals))
