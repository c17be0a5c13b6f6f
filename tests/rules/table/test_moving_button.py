"""The moving button (Robert's 4.2a). The last hand had its button in seat 1."""

import pytest

from rules.table.hand import ButtonRule
from tests.rules.felts import change, deal, in_play, next_hands

MOVING = ButtonRule.MOVING


@pytest.mark.parametrize(
    ("changes", "hands"),
    [
        pytest.param({}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="nobody leaves"),
        pytest.param({"out": [2]}, ["3 / 3 / 4 5", "4 / 4 5 / 6", "5 / 6 / 1"], id="small blind out"),
        pytest.param({"out": [3]}, ["2 / - / 4 5", "4 / 4 5 / 6", "5 / 6 / 1"], id="big blind out"),
        pytest.param({"out": [2, 3]}, ["4 / - / 4 5 6", "5 / 4 5 6 / 1", "6 / 1 / 4"], id="both out"),
        pytest.param({"out": [2, 3], "late": [2, 3]}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="both refilled"),
        pytest.param({"out": [3], "moved": [3]}, ["2 / - / 3 4", "3 / 3 4 / 5", "4 / 5 / 6"], id="mover"),
    ],
)
def test_the_hands_after_a_change(changes, hands):
    assert next_hands(change(in_play(), **changes), 3, MOVING) == hands


def test_a_newcomer_between_the_blinds_waits_for_the_button_to_pass():
    felt = change(in_play([1, 2, 5, 6, 7]), late=[3])
    assert next_hands(felt, 2, MOVING) == ["2 / 5 / 6 / 3 waits", "5 / 6 / 7"]


def test_a_newcomer_whom_the_button_jumps_plays_at_once():
    assert next_hands(change(in_play([1, 3, 4, 5]), late=[2]), 1, MOVING) == ["3 / 4 / 5"]


def test_someone_due_again_posts_the_small_blind_if_another_player_posts_the_big_one():
    felt = deal(change(in_play(), out=[2, 3]), MOVING)
    assert next_hands(change(felt, out=[5]), 1, MOVING) == ["6 / 4 6 / 1"]


def test_when_everyone_has_just_posted_a_big_blind_the_first_of_them_posts_again():
    felt = change(in_play(), out=[1, 2, 3])
    assert next_hands(felt, 3, MOVING) == ["4 / - / 4 5 6", "5 / 5 6 / 4", "6 / 4 / 5"]


def test_the_furthest_big_blind_is_counted_clockwise_and_not_by_seat_number():
    hand = deal(change(in_play(button=3), out=[4]), MOVING).last
    assert (hand.big_blinds, hand.big_blind) == ((6, 1), 1)
