"""When play is over."""

import pytest

from rules.play.ending import Progress, Satellite, is_over, waits_for_an_all_in
from rules.seating.orders import Count


@pytest.mark.parametrize(
    ("progress", "over"),
    [
        (Progress(1), True),
        (Progress(2), False),
        (Progress(1, alternates=1), False),
        (Progress(1, bagged=1), False),
        (Progress(1, started=False), False),
        (Progress(1, waits_for_entries=True), False),
        (Progress(0, waits_for_entries=True), True),
        (Progress(5, ended=True), True),
    ],
)
def test_play_is_over_with_one_player_left_and_none_to_come(progress, over):
    assert is_over(progress) is over


def test_a_flight_is_over_only_when_everyone_is_out_or_bagged():
    assert is_over(Progress(0, bagged=12, is_flight=True))
    assert not is_over(Progress(1, is_flight=True))


@pytest.mark.parametrize(
    ("left", "satellite", "over"),
    [
        (4, Satellite(seats=3, people=30, guarantee_unmet=False), False),
        (3, Satellite(seats=3, people=30, guarantee_unmet=False), True),
        (3, Satellite(seats=3, people=30, guarantee_unmet=True), False),
        (3, Satellite(seats=5, people=3, guarantee_unmet=False), False),
    ],
)
def test_a_satellite_is_over_when_all_those_left_have_won_a_seat(left, satellite, over):
    assert is_over(Progress(left), satellite) is over


def test_the_end_waits_while_another_table_is_all_in_in_the_same_round():
    counts = [Count(1, 2, 9, 9, round_done=4), Count(2, 2, 9, 9, round_all_in=4)]
    assert waits_for_an_all_in(Progress(4), counts, 4)
    assert not waits_for_an_all_in(Progress(4), counts, 5)
    assert not waits_for_an_all_in(Progress(4, ended=True), counts, 4)
