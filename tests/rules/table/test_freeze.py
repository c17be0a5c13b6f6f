"""The button through stud rounds (TDA 11)."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.seating.balancing import who_moves, worst_position
from rules.table.button import next_hand
from rules.table.dealing import Dealing
from rules.table.freeze import frozen_before
from rules.table.hand import ButtonRule, Unusual
from rules.table.rotation import Rotation, Turn
from tests.rules.fairness import check_fair
from tests.rules.felts import SIX, change, in_play, seated, written
from tests.rules.table.test_large_tables import after, between_hands, played, quick, tables

HOLDEM, RAZZ = Turn("limit_holdem"), Turn("razz")


def mixed(rule=ButtonRule.DEAD):
    return Dealing(rule, Rotation(("limit_holdem", "razz")))


def deal(felt, *turns, rule=ButtonRule.DEAD):
    for turn in turns:
        felt = mixed(rule).dealt(felt, mixed(rule).hand_in(felt, turn))
    return felt


def resumes(felt, rule=ButtonRule.DEAD):
    return written(mixed(rule).hand_in(felt, HOLDEM), felt)


@pytest.mark.parametrize("rule", ButtonRule)
def test_the_button_moves_on_once_and_resumes_there(rule):
    felt = deal(in_play(), RAZZ, RAZZ, RAZZ, rule=rule)
    hand = felt.in_progress
    assert (hand.button, hand.small_blinds, hand.big_blinds, hand.dealt_in) == (2, (), (), SIX)
    assert [reason.kind for reason in hand.reasons] == [Unusual.BUTTON_FROZEN]
    assert resumes(felt, rule) == "2 / 3 / 4"


@pytest.mark.parametrize(
    ("rule", "changes", "expected"),
    [
        ("dead", {"out": [2]}, "(2) / 3 / 4"),
        ("dead", {"out": [3]}, "2 / - / 4"),
        ("dead", {"out": [4]}, "2 / 3 / 5"),
        ("dead", {"out": [3], "moved": [3]}, "2 / - / 3"),
        ("dead", {"out": [1, 4, 5, 6]}, "3 / 3 / 2"),
        ("dead_advancing", {"out": [2]}, "(2) / 3 / 4"),
        ("moving", {"out": [2]}, "3 / 3 / 4 5"),
        ("moving", {"out": [3]}, "2 / - / 4 5"),
    ],
)
def test_busts_and_arrivals_leave_it_frozen_and_count_when_the_blinds_resume(rule, changes, expected):
    rule = ButtonRule(rule)
    felt = deal(change(deal(in_play(), RAZZ, rule=rule), **changes), RAZZ, rule=rule)
    assert (felt.in_progress.button, resumes(felt, rule)) == (2, expected)


def test_a_newcomer_behind_the_button_is_dealt_stud_and_then_waits_a_hand():
    felt = deal(change(deal(in_play([1, 2, 4, 5]), RAZZ), late=[3]), RAZZ)
    assert (felt.in_progress.dealt_in, resumes(felt)) == ((1, 2, 3, 4, 5), "2 / 4 / 5 / 3 waits")


@pytest.mark.parametrize("hands", [1, 2, 3])
def test_heads_up_the_big_blind_alternates_however_long_the_freeze(hands):
    felt = deal(in_play([1, 2]), *[RAZZ] * hands)
    assert (felt.in_progress.button, resumes(felt)) == (2, "2 / 2 / 1")


def test_an_event_that_opens_with_stud_keeps_its_first_button():
    felt = deal(seated(SIX, button=3), RAZZ)
    assert (felt.in_progress.button, resumes(felt)) == (3, "3 / 4 / 5")
    assert resumes(change(felt, out=[3])) == "(3) / 4 / 5"


def test_balancing_goes_by_the_frozen_button():
    felt = change(deal(in_play(), RAZZ, RAZZ, RAZZ), out=[1, 5])
    assert (who_moves(felt).seat, worst_position(felt, felt.seated)) == (4, 5)


def test_a_hand_that_proves_to_be_stud_leaves_its_blinds_due():
    felt = mixed().corrected(deal(in_play(), HOLDEM), RAZZ)
    assert (felt.in_progress.button, felt.turn, resumes(felt)) == (2, RAZZ, "2 / 3 / 4")
    felt = mixed().corrected(felt, HOLDEM)
    assert (written(felt.in_progress, felt), felt.turn, resumes(felt)) == ("2 / 3 / 4", HOLDEM, "3 / 4 / 5")


def test_correcting_the_count_keeps_a_movers_lone_big_blind():
    felt = mixed().corrected(change(in_play(), out=[3], moved=[3]), replace(HOLDEM, hand=5))
    assert (felt.turn.hand, resumes(felt)) == (5, "2 / - / 3")


@pytest.mark.parametrize("rule", ButtonRule)
@quick
@given(felt=tables(), history=st.lists(st.tuples(between_hands, st.booleans()), min_size=4, max_size=14))
def test_nobody_misses_a_big_blind_or_pays_two_because_of_a_freeze(rule, felt, history):
    """The blinds are held against the last that were posted, as this test saw them."""
    posted, frozen = felt, None
    for events, is_stud in history:
        for event, pick in events:
            felt = after(felt, event, pick)
        hand = mixed(rule).hand_in(felt, RAZZ if is_stud else HOLDEM)
        if hand is None:
            continue
        without_a_freeze = replace(posted, players=felt.players)
        felt = mixed(rule).dealt(felt, hand)
        if is_stud:
            frozen = frozen or next_hand(without_a_freeze, rule).button
            assert (hand.button, hand.dealt_in) == (frozen, felt.taken.seats)
            assert not hand.small_blinds + hand.big_blinds
        else:
            check_fair(without_a_freeze, hand, rule)
            posted, frozen = without_a_freeze.playing(hand), None


@pytest.mark.parametrize("rule", ButtonRule)
@settings(quick, max_examples=150)
@given(felt=tables(), history=st.lists(between_hands, max_size=5))
def test_any_hand_can_be_put_back_to_come_next(rule, felt, history):
    felt = played(felt, history, rule)
    if len(felt.seated) >= 2:
        again = next_hand(frozen_before(felt, felt.last), rule)
        assert (again.button, again.big_blinds[0]) == (felt.last.button, felt.last.big_blinds[0])
        # A moving button may catch up faster than it did at a table that was growing again.
        assert rule is ButtonRule.MOVING or written(again, felt) == written(felt.last, felt)
