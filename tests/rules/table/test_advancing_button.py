"""The advancing dead button (TDA 2026, 36-B). The last hand: button 9, small blind 1, big blind 4."""

import pytest

from rules.table.hand import ButtonRule
from tests.rules.felts import change, deal, in_play, next_hands

ADVANCING = ButtonRule.DEAD_ADVANCING


def table(**more):
    return in_play([1, 4, 5, 9], button=9, **more)


@pytest.mark.parametrize(
    ("changes", "hand"),
    [
        pytest.param({"out": [1]}, "(3) / 4 / 5", id="seat empty"),
        pytest.param({"out": [1], "late": [2]}, "(3) / 4 / 5", id="the newcomer does not wait"),
        pytest.param({"out": [1], "late": [3]}, "3 / 4 / 5", id="the newcomer gets the button"),
        pytest.param({"out": [1], "late": [1]}, "(3) / 4 / 5", id="seat refilled"),
        pytest.param({"late": [2]}, "1 / 4 / 5 / 2 waits", id="its player stays"),
    ],
)
def test_the_button_advances_only_when_the_player_due_it_has_gone(changes, hand):
    assert next_hands(change(table(), **changes), 1, ADVANCING) == [hand]


def test_under_the_plain_dead_button_the_same_newcomer_waits():
    assert next_hands(change(table(), out=[1], late=[2]), 1) == ["(1) / 4 / 5 / 2 waits"]


def test_the_button_does_not_advance_onto_a_blocked_seat():
    assert next_hands(change(table(blocked=(3,)), out=[1]), 1, ADVANCING) == ["(2) / 4 / 5"]


def test_it_advances_after_a_lone_big_blind_too():
    felt = deal(change(table(), out=[4], moved=[4]), ADVANCING)
    assert next_hands(felt, 1, ADVANCING) == ["1 / 4 / 5"]
    assert next_hands(change(felt, out=[1]), 1, ADVANCING) == ["(3) / 4 / 5"]


def test_a_seat_that_was_empty_for_the_last_hand_does_not_count_as_refilled():
    felt = deal(change(in_play([1, 2, 3, 6, 7]), out=[3]), ADVANCING)
    assert next_hands(change(felt, late=[3]), 1, ADVANCING) == ["3 / 6 / 7"]
