"""The forecast of a field, and the tables that overlapping fields need."""

import pytest

from rules.calendar.capacity import Booking, Shortage, seats_in, shortages, tables_for
from rules.calendar.forecast import Field, Stint, forecast
from rules.play.clock import Clock, before_the_start
from rules.play.games import Stakes
from rules.play.registration import time_to_close
from rules.play.structure import Step, level_of

HOUR = 3_600_000
STEPS = [Step("level", 60, 0, 100), Step("level", 60, 0, 1000), Step("break", 60)]
STEPS += [Step("level", 60, 0, blind) for blind in (2000, 10_000, 20_000)]
START = before_the_start(0, STEPS)


@pytest.mark.parametrize(
    ("field", "players"),
    [
        (Field(40, 400_000, 0, None), [40, 20, 20, 10, 2]),
        (Field(40, 400_000, 2, None), [40, 40, 40, 10, 2]),
        (Field(40, 400_000, 0, 2), [40, 20, 20]),
        (Field(40, 10**9, 0, None), [40] * 6),
        (Field(0, 0, 2, None), [0, 0, 0]),
        (Field(0, 0, 0, None), [0]),
    ],
)
def test_a_field_shrinks_once_registration_closes_until_it_or_the_day_ends(field, players):
    assert forecast(STEPS, START, 0, field) == [Stint(n * HOUR, (n + 1) * HOUR, left) for n, left in enumerate(players)]


def test_a_running_event_is_forecast_from_its_clock_and_no_day_is_endless():
    assert forecast(STEPS, Clock(4, 5, True, 0), 100, Field(30, 400_000, 0, None)) == [
        (100, 105, 30),
        (105, 105 + HOUR, 2),
    ]
    assert forecast(STEPS[:1] * 99, START, 0, Field(9, 10**9, 0, None))[-1].ends == 16 * HOUR


def test_a_field_in_limit_games_keeps_ten_big_bets_with_or_without_blinds():
    stud = Stakes("stud", ante=200, bring_in=300, small_bet=1000, big_bet=2000)
    mix = [Stakes("no_limit_holdem", 500, 1000), stud._replace(small_bet=4000, big_bet=8000)]
    steps = [STEPS[0], level_of([stud], 60), level_of(mix, 60), level_of([stud._replace(big_bet=30_000)], 60)]
    assert [stint.players for stint in forecast(steps, START, 0, Field(40, 400_000, 0, None))] == [40, 20, 5]


def test_tables_are_counted_by_the_chairs_that_an_event_can_use():
    assert seats_in([10, 10, 6], 9) == 24
    assert [tables_for(players, 24, 3) for players in (0, 8, 9, 24, 25)] == [1, 1, 2, 3, 4]


def test_only_events_that_overlap_share_the_room():
    noon = Booking([Stint(0, 10, 36), Stint(10, 20, 9)], 36)
    assert list(shortages([noon, Booking([Stint(20, 30, 36)], 36)], 4)) == []
    assert list(shortages([noon, Booking([Stint(10, 30, 27)], 36)], 4)) == []
    assert list(shortages([Booking([Stint(9, 30, 27)], 36), noon], 4)) == [Shortage(9, 7, [1, 0])]
    assert list(shortages([noon, noon], 4)) == [Shortage(0, 8, [0, 1])]


@pytest.mark.parametrize(("last_level", "hours"), [(0, 0), (1, 1), (2, 3), (4, 5), (5, None)])
def test_registration_closes_as_the_next_level_begins(last_level, hours):
    assert time_to_close(STEPS, START, last_level) == (hours and hours * HOUR)
