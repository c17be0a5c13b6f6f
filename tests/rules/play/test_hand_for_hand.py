"""Whom a round of hand-for-hand waits for, and when it starts (TDA RP-8)."""

from rules.play.hand_for_hand import on_the_bubble, still_playing
from tests.rules.felts import room


def test_a_round_waits_for_each_table_that_has_not_finished_that_round():
    counts = [c._replace(round_done=done) for c, done in zip(room(6, 6, 2), (2, 1, None), strict=True)]
    assert still_playing(counts, 2, busts_at=()) == [2, 3]


def test_a_table_that_cannot_deal_is_not_waited_for():
    assert still_playing(room(6, 1, 0), 1, busts_at=()) == [1]


def test_a_table_that_this_round_left_with_one_player_still_has_its_hand_to_end():
    assert still_playing(room(6, 1), 1, busts_at={2}) == [1, 2]


def test_the_bubble_is_one_bust_from_the_money():
    assert [left for left in range(15, 25) if on_the_bubble(left, places_paid=18, tables=3)] == [19]


def test_there_is_no_hand_for_hand_at_one_table_or_before_the_payouts_are_known():
    assert not on_the_bubble(4, places_paid=3, tables=1)
    assert not on_the_bubble(19, places_paid=None, tables=3)
