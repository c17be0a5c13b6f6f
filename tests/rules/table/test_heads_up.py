"""Going down to two players (TDA 34-B) and growing again, under every button rule."""

import pytest

from rules.table.hand import ButtonRule
from tests.rules.felts import change, deal, in_play, next_hands, seated

every_rule = pytest.mark.parametrize("rule", ButtonRule)


@every_rule
def test_the_button_posts_the_small_blind(rule):
    assert next_hands(seated([2, 7], button=2), 3, rule) == ["2 / 2 / 7", "7 / 7 / 2", "2 / 2 / 7"]


@every_rule
@pytest.mark.parametrize(
    ("out", "hands"),
    [(1, ["3 / 3 / 2", "2 / 2 / 3"]), (2, ["3 / 3 / 1", "1 / 1 / 3"]), (3, ["2 / 2 / 1", "1 / 1 / 2"])],
)
def test_nobody_pays_the_big_blind_twice_on_the_way_to_heads_up(rule, out, hands):
    assert next_hands(change(in_play([1, 2, 3]), out=[out]), 2, rule) == hands


@every_rule
def test_a_mover_in_the_last_big_blinds_seat_posts_it(rule):
    assert next_hands(change(in_play([1, 2, 3]), out=[1, 3], moved=[3]), 1, rule) == ["2 / 2 / 3"]


def test_when_both_have_just_paid_the_count_starts_from_the_furthest():
    felt = deal(change(in_play(), out=[2]), ButtonRule.MOVING)
    assert felt.last.big_blinds == (4, 5)
    assert next_hands(change(felt, out=[1, 3, 6]), 1, ButtonRule.MOVING) == ["5 / 5 / 4"]


@every_rule
@pytest.mark.parametrize(("seat", "hands"), [(4, ["4 / 7 / 2", "7 / 2 / 4"]), (9, ["2 / 7 / 9", "7 / 9 / 2"])])
def test_a_third_player_is_dealt_in_at_once(rule, seat, hands):
    assert next_hands(change(in_play([2, 7], button=2), late=[seat]), 2, rule) == hands


@pytest.mark.parametrize(
    ("rule", "hand"),
    [
        (ButtonRule.DEAD, "3 / 5 / 1"),
        (ButtonRule.MOVING, "3 / 5 / 1"),
        (ButtonRule.DEAD_ADVANCING, "(4) / 5 / 1"),  # the button has already passed the newcomer
    ],
)
def test_nobody_waits_if_that_would_leave_two_in_the_hand(rule, hand):
    assert next_hands(change(in_play([1, 2, 5]), out=[2], late=[3]), 1, rule) == [hand]
