"""When a day's play ends."""

from random import Random

import pytest

from rules.play.clock import Clock
from rules.play.days import EndOfDay, draw_last_hands, levels_done
from rules.play.structure import Step

MINUTE = 60_000
STEPS = [Step("level", 30, 1, 2), Step("level", 30, 2, 4), Step("break", 15), Step("level", 30, 3, 6)]


@pytest.mark.parametrize(
    ("step", "remaining", "done"),
    [(1, 30 * MINUTE, 0), (2, 10 * MINUTE + 1, 1), (2, 10 * MINUTE, 2), (3, 15 * MINUTE, 2), (4, 30 * MINUTE, 2)],
)
def test_a_level_is_done_ten_minutes_before_its_end(step, remaining, done):
    assert levels_done(STEPS, Clock(step, remaining, running=True, as_of=0)) == done


@pytest.mark.parametrize(("levels", "left", "over"), [(9, 16, False), (10, 16, True), (9, 15, True)])
def test_the_day_ends_at_its_level_or_its_share_whichever_is_first(levels, left, over):
    assert EndOfDay(after_level=10, at_percent=15).has_come(levels, left, entries=100) is over


def test_with_neither_the_day_never_ends():
    assert not EndOfDay(None, None).has_come(99, 1, 100)


def test_three_to_seven_last_hands_are_drawn():
    assert {draw_last_hands(Random(seed)) for seed in range(100)} == {3, 4, 5, 6, 7}
