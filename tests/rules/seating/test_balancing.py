"""Who moves, and to which seat (TDA 11-A). Tables are in their first hand: button 1, blinds 2 and 3."""

import pytest

from rules.seating.balancing import Move, free_seats, name_the_movers, once_settled, seat_of, who_moves, worst_position
from rules.seating.orders import Count, Policy, Transfer, work_out
from rules.table.felt import Felt, Sitter
from rules.table.hand import ButtonRule
from tests.rules.felts import SIX, change, deal, in_play, marked, next_hands, seated

FULL = range(1, 10)


def walking(entry, since=0):
    return Sitter(entry, None, incoming=True, mover=True, since=since)


def test_the_next_big_blind_moves():
    assert who_moves(in_play()).seat == 4
    assert who_moves(change(in_play(), out=[4])).seat == 5
    assert who_moves(in_play(button=4)).seat == 1


def test_before_the_first_hand_the_coming_big_blind_moves():
    assert who_moves(seated(SIX, button=3)).seat == 5


def test_after_several_big_blinds_the_player_past_the_furthest_moves():
    assert who_moves(deal(change(in_play(), out=[2]), ButtonRule.MOVING)).seat == 6


def test_locked_players_are_passed_over():
    assert who_moves(marked(marked(in_play(), 4, locked=True), 5, locked=True)).seat == 6


def test_nobody_is_named_at_a_table_of_locked_players():
    felt = marked(marked(in_play([1, 2]), 1, locked=True), 2, locked=True)
    assert name_the_movers([Transfer(1, 2)], {1: felt, 2: Felt(2, 9)}) == []


def test_someone_still_on_the_way_is_not_sent_on():
    assert who_moves(in_play([1, 2, 3, 5]).with_player(walking(0))).seat == 5


@pytest.mark.parametrize(
    ("size", "out", "seat"),
    [
        pytest.param(9, [3], 3, id="the big blind's own seat"),
        pytest.param(9, [2, 3], 3, id="and not the small blind's"),
        pytest.param(9, [5], 5, id="the first gap after it"),
        pytest.param(9, [2], 7, id="not the seat just vacated"),
        pytest.param(6, [2], 2, id="unless it is the only one"),
        pytest.param(6, [1, 2], 1, id="round the end of the table"),
    ],
)
def test_the_worst_position_is_the_free_seat_that_posts_soonest(size, out, seat):
    felt = change(in_play(size=size), out=out)
    assert worst_position(felt, felt.seated) == seat


def test_a_blocked_seat_is_never_offered():
    felt = in_play(blocked=(7,))
    assert (worst_position(felt, felt.seated), free_seats(felt)) == (8, [8, 9])


def test_before_the_first_hand_the_count_starts_at_the_coming_big_blind():
    felt = seated([1, 3, 5, 6])
    assert worst_position(felt, felt.seated) == 7
    assert worst_position(Felt(1, 9), ()) == 1


@pytest.mark.parametrize("rule", ButtonRule)
@pytest.mark.parametrize("out", SIX)
def test_a_mover_never_starts_on_the_small_blind(rule, out):
    felt = change(in_play(size=6), out=[out])
    hand = deal(change(felt, moved=[worst_position(felt, felt.seated)]), rule).last
    assert out not in hand.small_blinds


def test_under_the_moving_button_a_mover_pays_the_small_blind_that_the_seat_owes():
    felt = deal(change(in_play(size=6), out=[2]), ButtonRule.MOVING)
    felt = change(felt, out=[4], late=[2])
    assert (felt.last.big_blinds, worst_position(felt, felt.seated)) == ((4, 5), 4)
    assert next_hands(change(felt, moved=[4]), 1, ButtonRule.MOVING) == ["4 / 4 5 / 6"]


def test_dawdling_dodges_no_blind():
    felt = in_play([1, 2, 3, 5, 6, 8]).with_player(walking(0))
    shown = []
    for _ in range(4):
        shown.append(seat_of(felt, 0))
        felt = deal(felt)
    assert shown == [4, 7, 7, 9]


def test_the_mover_sent_first_gets_the_worse_seat_and_both_are_held():
    felt = in_play().with_player(walking(-2, since=20)).with_player(walking(-1, since=10))
    assert (seat_of(felt, -1), seat_of(felt, -2), free_seats(felt)) == (7, 8, [9])


def test_two_orders_to_one_table_name_different_seats():
    felts = {1: in_play(FULL), 2: in_play(FULL, button=5, number=2), 3: change(in_play(number=3), out=[3])}
    assert name_the_movers([Transfer(2, 3), Transfer(1, 3)], felts) == [
        Move(felts[2].seated[8].entry, from_table=2, from_seat=8, to_table=3, to_seat=3),
        Move(felts[1].seated[4].entry, from_table=1, from_seat=4, to_table=3, to_seat=7),
    ]


def test_each_table_can_see_its_next_hand_once_an_order_is_carried_out():
    felts = {1: in_play(FULL), 2: change(in_play(number=2), out=[3])}
    moves = name_the_movers([Transfer(1, 2)], felts)
    assert next_hands(once_settled(felts[1], moves), 1) == ["2 / 3 / 5"]
    assert next_hands(once_settled(felts[2], moves), 1) == ["2 / - / 3"]
    assert once_settled(in_play(number=3), moves) is None


def test_a_walking_mover_is_a_lone_big_blind_only_once_checked_in():
    felt = change(in_play(), out=[3]).with_player(walking(0))
    assert next_hands(felt, 1) == ["2 / - / 4"]
    assert next_hands(once_settled(felt, []), 1) == ["2 / - / 3"]


def test_nine_nine_three_evens_out_in_four_moves_of_four_players():
    felts = {1: in_play(FULL), 2: in_play(FULL, number=2), 3: in_play([1, 2, 3], number=3)}
    moved = []
    for _ in range(10):
        orders = work_out([Count.of(felt) for felt in felts.values()], 21, Policy(9, hold_breaking=True))
        moves = name_the_movers(orders.transfers, felts)
        felts = {number: once_settled(felt, moves) or felt for number, felt in felts.items()}
        moved += [move.entry for move in moves]
    assert [len(felt.seated) for felt in felts.values()] == [7, 7, 7]
    assert len(moved) == len(set(moved)) == 4
