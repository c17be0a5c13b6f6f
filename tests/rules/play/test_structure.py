"""Level numbers and the house structure."""

from itertools import pairwise

import pytest

from rules.play.structure import Step, house_structure, level_number


def test_a_break_belongs_to_the_level_before_it():
    level, rest = Step("level", 20, 100, 200), Step("break", 10)
    steps = [rest, level, level, rest, level]
    assert [level_number(steps, step) for step in range(1, 6)] == [1, 1, 2, 2, 3]


def test_the_house_blinds_always_rise_with_a_big_blind_ante_from_level_two():
    levels = [step for step in house_structure(20) if step.kind == "level"]
    assert (len(levels), levels[0].ante) == (38, 0)
    for earlier, later in pairwise(levels):
        assert earlier.small_blind <= later.small_blind < later.big_blind == later.ante
        assert earlier.big_blind < later.big_blind <= 2 * earlier.big_blind


@pytest.mark.parametrize(("minutes", "levels_between"), [(20, 6), (45, 2), (60, 2), (180, 1)])
def test_the_house_breaks_about_every_two_hours_and_ends_on_a_level(minutes, levels_between):
    *sessions, last = "".join(step.kind[0] for step in house_structure(minutes)).split("b")
    assert set(sessions) == {"l" * levels_between}
    assert last
