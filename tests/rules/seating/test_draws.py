"""The draws (TDA 7, 8 and 10). Each test seeds its own chance, so none is flaky."""

from collections import Counter
from random import Random

import pytest

from rules.seating.draws import draw_button, draw_late, draw_seat, draw_seats, spread
from rules.table.felt import Sitter
from tests.rules.felts import marked, room, seated


@pytest.fixture
def chance():
    return Random(1)


def shares(draw, times=1500):
    return {drawn: count / times for drawn, count in Counter(draw() for _ in range(times)).items()}


def about(expected):
    return pytest.approx(expected, abs=0.05)


def test_neighbours_in_the_queue_go_to_different_tables_in_a_fresh_order(chance):
    drawn = spread(room(0, 0, 0), 27, chance)
    laps = [tuple(drawn[start : start + 3]) for start in range(0, 27, 3)]
    assert all(sorted(lap) == [1, 2, 3] for lap in laps)
    assert len(set(laps[1:])) > 1


def test_the_shortest_tables_fill_first(chance):
    drawn = spread(room(8, 4, 6), 6, chance)
    assert (drawn[:2], Counter(drawn)) == ([2, 2], {2: 4, 3: 2})


def test_equally_short_tables_are_equally_likely(chance):
    assert shares(lambda: spread(room(5, 6, 5), 1, chance)[0]) == about({1: 0.5, 3: 0.5})


def test_no_draw_gives_out_more_seats_than_there_are(chance):
    counts = room(8, 7, 6, seats=8)
    assert sorted(spread(counts, 8, chance)) == [2, 3, 3]
    assert sorted(draw_late(counts, [None] * 8, chance)) == [2, 3, 3]


def test_a_late_entry_is_as_likely_to_get_any_free_seat(chance):
    assert shares(lambda: draw_late(room(8, 7, 8), [None], chance)[0]) == about({1: 0.25, 2: 0.5, 3: 0.25})


def test_the_second_late_entry_is_drawn_from_the_seats_that_the_first_has_left(chance):
    after_table_2 = {(2, 1): 1 / 6, (2, 2): 1 / 6, (2, 3): 1 / 6}
    two_short = {(1, 2): 1 / 4, (3, 2): 1 / 4}
    assert shares(lambda: tuple(draw_late(room(8, 7, 8), [None] * 2, chance))) == about(after_table_2 | two_short)


def test_a_late_entry_goes_to_a_table_that_is_two_short(chance):
    assert shares(lambda: draw_late(room(8, 7, 6), [None], chance)[0]) == {3: 1}
    assert shares(lambda: draw_late(room(9, 8, 7), [None], chance)[0]) == {3: 1}


def test_a_re_entry_avoids_the_table_just_left(chance):
    assert shares(lambda: draw_late(room(7, 7, 7), [2], chance)[0]) == about({1: 0.5, 3: 0.5})


@pytest.mark.parametrize("players", [(9, 8), (8, 6)])
def test_a_re_entry_goes_back_if_that_table_has_the_only_seat_or_is_two_short(chance, players):
    assert shares(lambda: draw_late(room(*players), [2], chance)[0]) == {2: 1}


def test_players_drawn_together_are_as_likely_to_get_any_of_the_free_seats(chance):
    felts = {1: seated([1, 2], size=5), 2: seated([1], size=2)}
    pairs = {(one, 2, other): 1 / 6 for one in (3, 4, 5) for other in (3, 4, 5) if one != other}
    assert shares(lambda: tuple(draw_seats(felts, [1, 2, 1], chance))) == about(pairs)


def test_a_seat_is_drawn_evenly_among_those_not_taken_blocked_or_promised(chance):
    felt = seated([1, 2, 3, 5], size=8, blocked=(6,)).with_player(Sitter(0, None, incoming=True, mover=True))
    assert shares(lambda: draw_seat(felt, chance)) == about({7: 0.5, 8: 0.5})


def test_the_first_button_is_drawn_evenly_among_the_seated_players(chance):
    felt = marked(seated([2, 3, 9]), 3, incoming=True)
    assert shares(lambda: draw_button(felt, chance)) == about({2: 0.5, 9: 0.5})
