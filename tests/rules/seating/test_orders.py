"""The final table, then breaking, then balancing."""

from itertools import product

import pytest

from rules.seating.orders import Count, Orders, Policy, Transfer, final_table, usual_final_table, work_out
from rules.table.felt import Felt, Sitter
from tests.rules.felts import in_play, marked, room


def orders(counts, alternates=0, final_table_size=9, **settings):
    return work_out(counts, sum(c.players for c in counts) + alternates, Policy(final_table_size, **settings))


def transfers(counts, **settings):
    return [(t.from_table, t.to_table) for t in orders(counts, **settings).transfers]


def altered(counts, number, **fields):
    return [c._replace(**fields) if c.number == number else c for c in counts]


def test_a_count_includes_incoming_players_and_leaves_out_blocked_seats():
    felt = marked(in_play(blocked=(8,), chairs=10), 2, locked=True).with_player(Sitter(0, None, incoming=True))
    assert Count.of(felt) == Count(number=1, players=7, seats=8, most_seats=9, locks=1)


def test_a_gap_of_two_orders_a_move_and_a_gap_of_one_does_not():
    assert orders(room(9, 8)) == Orders()
    assert orders(room(9, 7)) == Orders(transfers=(Transfer(1, 2),))


def test_ties_take_from_the_table_that_breaks_soonest_and_give_to_the_last():
    assert transfers(room(9, 7, 9)) == [(3, 2)]
    assert transfers(room(7, 9, 7)) == [(2, 1)]
    assert transfers(room(9, 7, 9), break_order=(1,)) == [(1, 2)]
    assert transfers(room(7, 9, 7), break_order=(1,)) == [(2, 3)]


def test_a_table_gives_one_player_at_a_time():
    assert transfers(room(9, 9, 3), hold_breaking=True) == [(2, 3), (1, 3)]
    assert transfers(room(9, 6, 3), hold_breaking=True) == [(1, 3)]


def test_the_wider_gap_holds_only_above_twelve_tables():
    assert transfers(room(*[9] * 12, 7), balance_gap=3) == []
    assert transfers(room(*[9] * 12, 6), balance_gap=3) == [(12, 13)]
    assert transfers(room(*[9] * 11, 7), balance_gap=3) == [(11, 12)]
    assert transfers(room(*[9] * 12, 7)) == [(12, 13)]


def test_nobody_is_sent_to_a_small_table_that_is_full():
    assert transfers(altered(room(9, 9, 6), 3, seats=6)) == []
    assert transfers(altered(room(9, 9, 4), 3, seats=5), hold_breaking=True) == [(2, 3)]


def test_a_table_of_locked_players_gives_nobody():
    assert transfers(altered(room(9, 7), 1, locks=9)) == []


def test_the_orders_do_not_depend_on_how_the_tables_are_listed():
    counts = room(9, 7, 9, 7, 9)
    assert transfers(counts) == transfers(counts[::-1]) == [(5, 2), (3, 4)]


def test_any_four_tables_even_out_in_the_fewest_moves():
    for start in product(range(1, 10), repeat=4):
        each, over = divmod(sum(start), 4)
        level = [each + 1] * over + [each] * (4 - over)
        fewest = sum(max(0, had - ends) for had, ends in zip(sorted(start, reverse=True), level, strict=True))
        players, made = list(start), 0
        while made <= fewest and (due := transfers(room(*players), hold_breaking=True)):
            for giver, taker in due:
                players[giver - 1] -= 1
                players[taker - 1] += 1
                made += 1
        assert (sorted(players, reverse=True), made) == (level, fewest), start


def test_a_table_breaks_when_the_field_fits_without_it():
    assert orders(room(7, 6, 6)) == Orders()
    assert orders(room(6, 6, 6)) == Orders(breaks=(3,))
    assert orders(room(4, 4, 4, 4)) == Orders(breaks=(4, 3))


def test_the_director_can_reorder_the_breaks():
    assert orders(room(4, 4, 4, 4), break_order=(2, 17)).breaks == (2, 4)


def test_a_table_with_a_locked_seat_breaks_last_whatever_the_list_says():
    assert orders(altered(room(6, 6, 6), 3, locks=1), break_order=(3,)).breaks == (2,)


def test_no_break_is_ordered_without_a_seat_for_everyone():
    assert orders(room(6, 6, 6), alternates=1).breaks == ()
    assert orders(altered(room(6, 6, 6), 1, seats=8)).breaks == ()


def test_balancing_waits_for_a_break_however_short_a_table_is():
    assert orders(room(7, 5, 6)) == Orders(breaks=(3,))
    assert orders(room(8, 8, 2)) == Orders(breaks=(3,))
    assert orders(room(7, 4, 7)) == Orders(breaks=(3,))
    assert orders(room(8, 8, 4, 5)) == Orders(breaks=(4,))


def test_a_hold_stops_breaks_and_the_final_table_but_not_balancing():
    assert orders(room(7, 5, 6), hold_breaking=True) == Orders(transfers=(Transfer(1, 2),))
    assert orders(room(5, 4), hold_breaking=True) == Orders()


def test_the_usual_final_table_sizes():
    assert {size: usual_final_table(size) for size in (2, 6, 7, 8, 9, 10)} == {2: 2, 6: 7, 7: 7, 8: 9, 9: 9, 10: 10}


def test_the_final_table_comes_before_any_break_or_move():
    assert orders(room(5, 5)) == Orders()
    assert orders(room(6, 3)) == orders(room(5, 2, 2)) == Orders(redraw=True)
    assert orders(room(9)) == Orders()


def test_a_final_table_can_be_larger_than_the_others():
    assert orders(room(4, 3, seats=6), final_table_size=7) == Orders(redraw=True)
    assert Felt(1, 6, blocked=(2,)).sized_for(7).ring.seats == (1, 3, 4, 5, 6, 7, 8)


def test_the_last_two_tables_wait_for_a_smaller_final_table():
    assert orders(room(4, 4), final_table_size=6) == Orders()


def test_the_final_table_is_the_last_to_break_that_has_the_chairs():
    counts = room(3, 3, 3)
    assert final_table(counts, 9, Policy(9)).number == 1
    assert final_table(altered(counts, 1, most_seats=8), 9, Policy(9)).number == 2
    assert final_table(altered(counts, 3, locks=1), 9, Policy(9)).number == 3


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ((7, 7, 7, 7, 7), Orders(breaks=(5,))),
        ((7, 7, 7, 6), Orders(redraw=True)),
        ((7, 7, 7), Orders()),
        ((6, 6, 6), Orders(redraw=True)),
    ],
)
def test_redraws_at_three_and_two_tables_replace_those_breaks(players, expected):
    assert orders(room(*players), redraw_at=(3, 2)) == expected
