"""The clock, with the time passed in."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.play.clock import Clock, before_the_start
from rules.play.structure import Step, level_number
from tests.support.cases import cases

SECOND, MINUTE = 1_000, 60_000
START = 1_700_000_000_000
LEVEL = Step("level", 20, 100, 200)
STEPS = [LEVEL, LEVEL, Step("break", 10), LEVEL]
RUNNING = before_the_start(0, STEPS).resumed(START, STEPS)
SHARED = cases("clock")


def shown(clock):
    minutes, seconds = divmod(clock.remaining // SECOND, 60)
    return clock.step, f"{minutes}:{seconds:02}"


def test_nothing_runs_until_the_start():
    assert before_the_start(0, STEPS).at(START, STEPS) == Clock(1, 20 * MINUTE, running=False, as_of=START)


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["about"])
def test_the_reading_follows_from_the_time_alone(case):
    steps = [Step(**step) for step in SHARED["structures"][case["structure"]]]
    anchor = case["anchor"]
    clock = Clock(anchor["step"], anchor["remaining_ms"], anchor["running"], START, anchor["played_ms"])
    clock = clock.at(START + case["after_ms"], steps)
    assert clock.running == anchor["running"]
    assert case["expected"] == {
        "step": clock.step,
        "level": level_number(steps, clock.step),
        "remaining_ms": clock.remaining,
        "played_ms": clock.played,
    }


def test_a_pause_just_after_a_level_ran_out_holds_the_new_level():
    later = START + 90 * MINUTE
    paused = RUNNING.paused(START + 20 * MINUTE + 20 * SECOND, STEPS).at(later, STEPS)
    assert (shown(paused), paused.running) == ((2, "19:40"), False)
    assert shown(paused.resumed(later + MINUTE, STEPS).at(later + 2 * MINUTE, STEPS)) == (2, "18:40")


def test_resuming_a_running_clock_loses_no_time():
    assert shown(RUNNING.resumed(START + 5 * MINUTE, STEPS)) == (1, "15:00")


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, 30).map(lambda m: m * MINUTE) | st.integers(0, 30 * MINUTE), max_size=8))
def test_looking_at_the_clock_does_not_change_it(waits):
    clock, now = RUNNING, START
    for wait in waits:
        now += wait
        clock = clock.at(now, STEPS)
    assert clock == RUNNING.at(now, STEPS)


@pytest.mark.parametrize(
    ("step", "minutes_left", "reading"),
    [
        (1, 10, (1, "8:00")),
        pytest.param(1, 2, (2, "20:00"), id="the level ends"),
        pytest.param(1, 1, (2, "19:00"), id="the rest comes off the next level"),
        pytest.param(2, 1, (3, "10:00"), id="a break keeps its length"),
        pytest.param(3, 10, (4, "18:00"), id="a hand played instead of the break ends it"),
        pytest.param(4, 1, (4, "0:00"), id="the last level"),
    ],
)
def test_each_hand_of_hand_for_hand_takes_two_minutes_off(step, minutes_left, reading):
    clock = Clock(step, minutes_left * MINUTE, running=False, as_of=0)
    assert shown(clock.less_one_hand(START, STEPS)) == reading


def test_hand_for_hand_stops_a_running_clock():
    clock = RUNNING.less_one_hand(START + 5 * MINUTE, STEPS)
    assert (shown(clock), clock.running) == ((1, "13:00"), False)
