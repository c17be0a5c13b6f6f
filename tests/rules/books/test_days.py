from datetime import UTC, date, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from rules.books.days import GamingDays

HOUR = 3_600_000


def instant(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


@pytest.mark.parametrize(
    ("zone", "hour", "day", "start", "hours"),
    [
        ("America/New_York", 6, "2027-03-13", "2027-03-13T11:00", 23),
        ("America/New_York", 6, "2027-11-06", "2027-11-06T10:00", 25),
        ("America/New_York", 2, "2027-03-14", "2027-03-14T07:00", 23),  # 02:00 is skipped
        ("America/New_York", 1, "2027-11-07", "2027-11-07T05:00", 25),  # 01:00 comes twice
        ("America/Santiago", 0, "2027-09-05", "2027-09-05T04:00", 23),  # midnight is skipped
        ("Australia/Lord_Howe", 4, "2027-04-03", "2027-04-02T17:00", 24.5),
    ],
)
def test_a_day_runs_from_hour_to_hour_by_the_wall_clock(zone, hour, day, start, hours):
    days, day = GamingDays(ZoneInfo(zone), hour, {}), date.fromisoformat(day)
    since, until = days.span(day, day)
    assert (since, until) == (instant(start), instant(start) + hours * HOUR)
    moments = since - 1, since, since + 70 * 60_000, until - 1, until
    assert [(days.day_of(one) - day).days for one in moments] == [-1, 0, 0, 0, 1]


def test_a_closed_day_keeps_its_hours_under_any_other_hour_and_zone_and_no_instant_is_in_two_days():
    closed = date(2027, 3, 14)
    week = [closed + timedelta(days=away) for away in range(-5, 7)]
    choices = list(product(map(ZoneInfo, ("Pacific/Kiritimati", "Europe/Paris", "Pacific/Pago_Pago")), (0, 12)))
    for then, now in product(choices, choices):
        kept = GamingDays(*then, {}).span(closed, closed)
        days = GamingDays(*now, {closed: kept[0], closed + timedelta(days=1): kept[1]})
        assert days.span(closed, closed) == kept
        for moment in range(days.start(week[1]), days.start(week[-1]), 5 * HOUR):
            holding = [day for day in week if days.span(day, day)[0] <= moment < days.span(day, day)[1]]
            assert holding == [days.day_of(moment)]
