"""A table three or more short stops before its big blind passes an empty seat (TDA 11-D)."""

from dataclasses import replace

from rules.seating.balancing import must_halt
from rules.table.felt import Sitter
from tests.rules.felts import change, deal, in_play, seated

GAP_AFTER_THE_BIG_BLIND = (1, 2, 3, 5, 6, 7)


def test_three_short_halts_and_two_short_plays_on():
    felt = in_play(GAP_AFTER_THE_BIG_BLIND)
    assert must_halt(felt, fullest=9)
    assert not must_halt(felt, fullest=8)


def test_play_goes_on_until_the_big_blind_reaches_the_gap():
    felt = in_play([1, 2, 3, 4, 8, 9])
    assert not must_halt(felt, fullest=9)
    assert must_halt(deal(felt), fullest=9)


def test_a_blocked_seat_is_no_gap():
    assert not must_halt(in_play(GAP_AFTER_THE_BIG_BLIND, blocked=(4,)), fullest=9)


def test_the_director_can_waive_it():
    assert not must_halt(replace(in_play(GAP_AFTER_THE_BIG_BLIND), halt_waived=True), fullest=9)


def test_an_incoming_player_counts():
    felt = in_play(GAP_AFTER_THE_BIG_BLIND).with_player(Sitter(0, None, incoming=True, mover=True))
    assert not must_halt(felt, fullest=9)


def test_a_lone_big_blind_passes_no_seat():
    assert not must_halt(change(in_play(GAP_AFTER_THE_BIG_BLIND), out=[3], moved=[3]), fullest=9)


def test_a_table_that_has_not_dealt_does_not_halt():
    assert not must_halt(seated(GAP_AFTER_THE_BIG_BLIND), fullest=9)
