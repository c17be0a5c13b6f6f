"""Smaller tables as the field shrinks."""

from itertools import product
from random import Random

from rules.seating.draws import spread
from rules.seating.orders import Count, Orders, Policy, Transfer, work_out
from rules.seating.sizes import NO_LIMIT, SizeStep, next_step, size_limit, spare_seats
from tests.rules.felts import room

STEPS = [SizeStep(32, 8), SizeStep(24, 6)]


def orders(counts, limit, final=7, **settings):
    return work_out(counts, sum(c.players for c in counts), Policy(final, size_limit=limit, **settings))


def obeyed(counts, limit, *, opens=True, **settings):
    """Carries out one order at a time, and returns the tables and how many players were moved by balancing."""
    tables, moves = {c.number: c for c in counts}, 0

    def add(number, players):
        tables[number] = tables[number]._replace(players=tables[number].players + players)

    for _ in range(500):
        due = orders(list(tables.values()), limit, final=2, **settings)
        if due.tables_to_open and opens:
            tables[max(tables) + 1] = Count(max(tables) + 1, 0, 9, 11)
        elif due.breaks:
            leaving = tables.pop(due.breaks[0]).players
            staying = [c for c in tables.values() if c.number not in due.breaks]
            assert spare_seats(staying, limit) >= leaving
            for number in spread(staying, leaving, Random(0)):
                add(number, 1)
        elif due.transfers:
            add(due.transfers[0].from_table, -1)
            add(due.transfers[0].to_table, 1)
            moves += 1
        else:
            return list(tables.values()), moves
    raise AssertionError(f"The orders never end for {counts}")


def test_the_limit_follows_from_the_players_left_and_lets_the_final_table_be_larger():
    limits = {left: size_limit(STEPS, left, 7) for left in (33, 32, 25, 24, 8, 7)}
    assert limits == {33: NO_LIMIT, 32: 8, 25: 8, 24: 6, 8: 6, 7: 7}
    assert [next_step(STEPS, left) for left in (33, 32, 24)] == [*STEPS, None]
    assert orders(room(4, 3), 7) == Orders(redraw=True)


def test_a_table_over_the_limit_gives_a_player_below_the_balancing_gap():
    tables = room(9, *[8] * 11, 7)
    assert orders(tables, NO_LIMIT, balance_gap=3, hold_breaking=True) == Orders()
    assert orders(tables, 8, balance_gap=3) == Orders(transfers=(Transfer(1, 13),))


def test_a_table_breaks_only_when_the_field_fits_at_the_limit():
    assert orders(room(7, 6, 6, 6), NO_LIMIT) == Orders(breaks=(4,))
    assert orders(room(7, 6, 6, 6), 8) == Orders()
    assert orders(room(6, 6, 6, 6), 8) == Orders(breaks=(4,))


def test_too_few_tables_ask_for_more_and_are_kept_level_meanwhile():
    assert orders(room(8, 8, 8), 6) == Orders(tables_to_open=1)
    assert orders(room(9, 9, 9), 4) == Orders(tables_to_open=4)
    assert orders(room(9), 5, final=5) == Orders(tables_to_open=1)
    assert orders(room(9, 9, 6), 6) == Orders(transfers=(Transfer(2, 3), Transfer(1, 3)), tables_to_open=1)
    assert [c.players for c in obeyed(room(9, 9, 6), 6, opens=False)[0]] == [8, 8, 8]


def test_any_three_tables_come_level_within_any_limit_in_the_fewest_moves():
    for start, limit in product(product(range(1, 10), repeat=3), (4, 6, 8)):
        needed = max(3, -(-sum(start) // limit))
        each, over = divmod(sum(start), needed)
        level = [each + 1] * over + [each] * (needed - over)
        fewest = sum(max(0, had - ends) for had, ends in zip(sorted(start, reverse=True), level, strict=False))
        tables, moves = obeyed(room(*start), limit, hold_breaking=True)
        assert (sorted((c.players for c in tables), reverse=True), moves) == (level, fewest), (start, limit)


def any_room(chance):
    seats = [chance.choice([5, 7, 9, 9, 9, 10]) for _ in range(chance.randint(2, 20))]
    counts = [Count(n, chance.randint(max(2, most - 4), most), most, 11) for n, most in enumerate(seats, 1)]
    return counts, {"balance_gap": chance.choice([2, 3]), "hold_breaking": chance.random() < 0.3}


def test_in_any_room_the_orders_end_with_no_table_over_the_limit_or_at_least_end():
    chance = Random(19)
    for _ in range(400):
        (counts, settings), limit = any_room(chance), chance.randint(4, 8)
        tables, _moves = obeyed(counts, limit, **settings)
        assert all(c.players <= min(c.seats, limit) for c in tables), (counts, limit)
        assert sum(c.players for c in tables) == sum(c.players for c in counts)
        obeyed(counts, limit, opens=False, **settings)


def test_a_limit_that_no_table_reaches_changes_no_order():
    chance = Random(20)
    for _ in range(400):
        counts, settings = any_room(chance)
        assert orders(counts, 10, **settings) == work_out(counts, sum(c.players for c in counts), Policy(7, **settings))
