"""The dead button (TDA 32). Unless a test says otherwise, seats 1 to 6 play with button 1 and blinds 2 and 3."""

from dataclasses import replace

import pytest

from rules.table.button import next_hand
from rules.table.hand import ButtonRule
from tests.rules.felts import SIX, change, deal, in_play, marked, next_hands, seated


@pytest.mark.parametrize(
    ("changes", "hands"),
    [
        pytest.param({}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="nobody leaves"),
        pytest.param({"out": [1]}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="button out"),
        pytest.param({"out": [2]}, ["(2) / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="small blind out"),
        pytest.param({"out": [3]}, ["2 / - / 4", "(3) / 4 / 5", "4 / 5 / 6"], id="big blind out"),
        pytest.param({"out": [2, 3]}, ["(2) / - / 4", "(3) / 4 / 5", "4 / 5 / 6"], id="both out"),
        pytest.param({"out": [4]}, ["2 / 3 / 5", "3 / 5 / 6", "5 / 6 / 1"], id="coming big blind out"),
        pytest.param({"out": [2], "late": [2]}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="late entry on button"),
        pytest.param({"out": [2], "moved": [2]}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="mover on button"),
        pytest.param({"out": [3], "late": [3]}, ["2 / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="late entry in a blind"),
        pytest.param({"out": [3], "moved": [3]}, ["2 / - / 3", "2 / 3 / 4", "3 / 4 / 5"], id="lone big blind"),
        pytest.param({"out": [2], "moved": [7]}, ["(2) / 3 / 4", "3 / 4 / 5", "4 / 5 / 6"], id="mover elsewhere"),
    ],
)
def test_the_hands_after_a_change(changes, hands):
    assert next_hands(change(in_play(), **changes), 3) == hands


@pytest.mark.parametrize(("out", "last_to_act"), [([2], [1, 1, 3, 4]), ([3], [1, 2, 2, 4]), ([2, 3], [1, 1, 1, 4])])
def test_the_player_before_a_dead_button_acts_last_again(out, last_to_act):
    felts = [in_play()]
    felts.append(deal(change(felts[0], out=out)))
    felts += [deal(felts[1]), deal(deal(felts[1]))]
    assert [felt.taken.before(felt.last.button + 1) for felt in felts] == last_to_act


def test_both_blinds_bust_either_side_of_the_last_seat():
    felt = change(in_play([1, 3, 5, 7, 8, 9], button=8), out=[9, 1])
    assert next_hands(felt, 3) == ["(9) / - / 3", "(1) / 3 / 5", "3 / 5 / 7"]


def test_five_handed_the_player_after_a_busted_big_blind_does_not_skip_it():
    assert next_hands(change(in_play([1, 2, 3, 4, 5]), out=[3]), 1) == ["2 / - / 4"]


def test_a_newcomer_between_button_and_small_blind_waits_one_hand():
    felt = change(in_play([1, 2, 5, 6, 7]), late=[3])
    assert next_hands(felt, 2) == ["2 / 5 / 6 / 3 waits", "5 / 6 / 7"]


def test_a_newcomer_just_past_the_big_blind_posts_it_at_once():
    assert next_hands(change(in_play([1, 2, 3, 6]), late=[4]), 1) == ["2 / 3 / 4"]


def test_a_mover_is_a_lone_big_blind_only_on_arrival():
    felt = deal(change(in_play([1, 2, 3, 5]), moved=[4]))
    assert felt.last.big_blinds == (4,)
    assert next_hands(felt, 1) == ["3 / 4 / 5"]


def test_absent_and_penalised_players_post_their_blinds():
    felt = marked(marked(in_play(), 3, absent=True), 4, penalty_until=6)
    assert next_hands(felt, 1) == ["2 / 3 / 4"]


def test_a_penalty_runs_down_with_the_hands_dealt():
    felt = marked(in_play(), 4, penalty_until=6)
    assert [replace(felt, hands=hands).penalty(felt.seated[4]) for hands in (0, 5, 6, 7)] == [6, 1, 0, 0]


def test_a_player_not_yet_checked_in_is_not_dealt_in():
    hand = deal(marked(change(in_play([1, 2, 3, 5]), late=[4]), 4, incoming=True)).last
    assert (hand.big_blinds, hand.dealt_in) == ((5,), (1, 2, 3, 5))


@pytest.mark.parametrize("rule", ButtonRule)
@pytest.mark.parametrize(("chosen", "hand"), [(5, "5 / 6 / 1"), (8, "1 / 2 / 3")])
def test_the_first_button_is_the_chosen_seat_or_the_next_player(rule, chosen, hand):
    assert next_hands(seated(SIX, button=chosen), 1, rule) == [hand]


@pytest.mark.parametrize("out", [[1, 2], [1, 2, 3]])
def test_there_is_no_hand_without_two_players(out):
    assert next_hand(change(in_play([1, 2, 3]), out=out), ButtonRule.DEAD) is None
