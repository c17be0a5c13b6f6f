"""The floor says where the blinds are, and the table carries on from there."""

import pytest

from rules.table.button import stated_hand
from rules.table.stated import usual_button, usual_small_blind
from tests.rules.felts import change, in_play, next_hands, written


@pytest.mark.parametrize(
    ("stated", "now", "then"),
    [
        ((5, 6, 1), "5 / 6 / 1", "6 / 1 / 2"),
        ((8, 1, 2), "(8) / 1 / 2", "1 / 2 / 3"),
        ((6, 8, 1), "6 / - / 1", "(8) / 1 / 2"),
        ((4, None, 5), "4 / - / 5", "4 / 5 / 6"),
        ((1, 3, 4), "1 / 3 / 4 / 2 waits", "3 / 4 / 5"),
    ],
)
def test_the_next_hand_follows_the_stated_one(stated, now, then):
    felt = in_play()
    hand = stated_hand(felt, *stated)
    assert written(hand, felt) == now
    assert next_hands(felt.playing(hand), 1) == [then]


def test_seats_that_the_floor_leaves_out_are_the_players_before_the_big_blind():
    felt = in_play([1, 2, 5, 7])
    assert (usual_small_blind(felt, None, 7), usual_button(felt, 5, 7)) == (5, 2)
    assert usual_small_blind(felt, button=5, big_blind=7) == 6
    heads_up = in_play([2, 7])
    assert (usual_small_blind(heads_up, 2, 7), usual_button(heads_up, 2, 7)) == (2, 2)


def test_heads_up_is_stated_with_the_small_blind_on_the_button():
    felt = in_play([2, 7])
    assert written(stated_hand(felt, 7, 7, 2), felt) == "7 / 7 / 2"
    assert stated_hand(felt, 5, 5, 2) is None


@pytest.mark.parametrize(
    "stated",
    [
        pytest.param((5, 6, 7), id="an empty big blind"),
        pytest.param((3, None, 3), id="the button on the big blind"),
        pytest.param((1, 4, 3), id="the blinds the wrong way round"),
        pytest.param((1, 3, 3), id="both blinds in one seat"),
        pytest.param((1, 1, 2), id="heads-up with six players"),
        pytest.param((10, 1, 2), id="a button past the last seat"),
        pytest.param((0, 1, 2), id="a button before the first seat"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(stated):
    assert stated_hand(in_play(), *stated) is None


def test_one_player_is_no_hand():
    assert stated_hand(change(in_play([1, 2, 3]), out=[1, 2]), 1, 2, 3) is None


def test_stating_the_hand_settles_a_movers_lone_big_blind():
    felt = change(in_play(), out=[3], moved=[3])
    assert next_hands(felt.playing(stated_hand(felt, 1, 2, 3)), 1) == ["2 / 3 / 4"]
