"""Finishing places, derived from the order of busts."""

from itertools import permutations

from rules.play.standings import Bust, last_standing, places

A, B, C, D, E = range(1, 6)


def in_turn(*entries):
    return [Bust(entry, order=turn, hand=turn) for turn, entry in enumerate(entries, 1)]


def one_hand(stacks, table=1, first=10, round_number=None):
    return [Bust(e, first + n, first, table, stack, round_number) for n, (e, stack) in enumerate(stacks.items())]


def test_those_left_after_a_deal_are_placed_by_what_they_agreed():
    assert last_standing({A: 500, B: 900, C: 500, D: 100}) == {B: 1, A: 2, C: 2, D: 4}
    assert last_standing({A: 0, B: 0}) == {A: 1, B: 1}


def test_the_first_out_finishes_last():
    assert places(in_turn(A, B, C), still_in=7) == {A: 10, B: 9, C: 8}


def test_undoing_an_early_bust_renumbers_the_later_ones():
    assert places(in_turn(A, B, C)[1:], still_in=8) == {B: 10, C: 9}


def test_a_late_entry_pushes_everyone_already_out_down_a_place():
    assert places(in_turn(A, B), still_in=8 + 1) == {A: 11, B: 10}


def test_a_bust_reported_late_takes_its_true_turn():
    assert places([*in_turn(A, B), Bust(C, order=1.5, hand=3)], still_in=7) == {A: 10, C: 9, B: 8}


def test_in_one_hand_the_larger_starting_stack_finishes_higher():
    assert places(one_hand({A: 900, B: 200, C: 500}), still_in=5) == {A: 6, C: 7, B: 8}


def test_equal_stacks_share_the_best_of_their_places():
    assert places(one_hand({A: 500, B: 200, C: 500}), still_in=5) == {A: 6, C: 6, B: 8}


def test_with_a_stack_unknown_everyone_in_the_hand_ties():
    assert places(one_hand({A: 900, B: None, C: 500}), still_in=5) == {A: 6, B: 6, C: 6}


def test_stacks_do_not_count_from_one_hand_to_the_next():
    assert places(one_hand({A: 900}) + one_hand({B: 100}, first=20), still_in=5) == {B: 6, A: 7}


def test_hand_for_hand_busts_at_different_tables_tie_whatever_their_stacks():
    busts = one_hand({A: 900}, round_number=1) + one_hand({B: 100}, table=2, first=20, round_number=1)
    assert places(busts, still_in=17) == {A: 18, B: 18}


def test_busts_in_different_rounds_do_not_tie():
    busts = one_hand({A: 900}, round_number=1) + one_hand({B: 100}, table=2, first=20, round_number=2)
    assert places(busts, still_in=17) == {B: 18, A: 19}


def test_every_tables_best_tie_and_then_every_tables_second_however_the_busts_are_listed():
    busts = one_hand({A: 900, B: 800, C: 700}, round_number=1)
    busts += one_hand({D: 20, E: 30}, table=2, first=20, round_number=1)
    for listed in permutations(busts):
        assert places(listed, still_in=15) == {A: 16, E: 16, B: 18, D: 18, C: 20}


def test_a_round_takes_its_turn_among_ordinary_busts():
    busts = in_turn(A) + one_hand({B: 5}, round_number=1) + one_hand({C: 5}, table=2, first=20, round_number=1)
    assert places(busts + one_hand({D: 5}, first=30), still_in=6) == {D: 7, B: 8, C: 8, A: 10}
