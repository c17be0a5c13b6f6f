"""Gaming days. Each is named for the date on which it begins, and ends when the next begins."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ONE_DAY = timedelta(days=1)
REACH = 3  # days; no change of zone and hour together moves a day's start so far


class GamingDays:
    """Instants are epoch milliseconds. `fixed` has the starts that a close has settled, whatever the hour is now."""

    def __init__(self, zone: ZoneInfo, hour: int, fixed: Mapping[date, int]) -> None:
        self.zone = zone
        self.hour = hour
        self._fixed = fixed
        self._starts = dict(fixed)

    def start(self, day: date) -> int:
        """When the clocks change, an hour that comes twice is the first, and one that is skipped is the next."""
        if day not in self._starts:
            instant = int(datetime.combine(day, time(self.hour), self.zone).timestamp()) * 1000
            for away in range(1, REACH + 1):  # an open day gives way to a closed one, so that no two overlap
                instant = max(instant, self._fixed.get(day - away * ONE_DAY, instant))
                instant = min(instant, self._fixed.get(day + away * ONE_DAY, instant))
            self._starts[day] = instant
        return self._starts[day]

    def span(self, first: date, last: date) -> tuple[int, int]:
        """Returns the instant at which the first day begins, and the one at which the last has ended."""
        return self.start(first), self.start(last + ONE_DAY)

    def day_of(self, instant: int) -> date:
        day = datetime.fromtimestamp(instant // 1000, self.zone).date()
        while instant < self.start(day):
            day -= ONE_DAY
        while instant >= self.start(day + ONE_DAY):
            day += ONE_DAY
        return day
