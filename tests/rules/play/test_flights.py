"""Starting flights: which bags go forward, and where the rest finish."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.play.flights import Bag, FlightFinish, below_the_survivors, best_bags

ANA, BO, CY, DI = range(1, 5)
repeatable = settings(derandomize=True, deadline=None, database=None)
players = st.integers(1, 6)


def finish(entry, player, place, of):
    return FlightFinish(entry, player, place, field=of)


def test_one_flight_keeps_its_order_below_the_survivors():
    finishes = [finish(11, ANA, 10, of=10), finish(12, BO, 8, of=10), finish(13, CY, 9, of=10)]
    assert below_the_survivors(finishes, survivors=7) == {12: 8, 13: 9, 11: 10}


def test_a_deep_run_in_a_large_flight_beats_a_better_place_in_a_small_one():
    finishes = [finish(11, ANA, 5, of=10), finish(21, BO, 30, of=100)]
    assert below_the_survivors(finishes, survivors=20) == {21: 21, 11: 22}


def test_equal_shares_tie_for_the_best_of_their_places_however_they_are_listed():
    finishes = [finish(11, ANA, 10, of=30), finish(21, BO, 3, of=9), finish(22, CY, 4, of=9), finish(23, DI, 2, of=9)]
    for listed in permutations(finishes):
        assert below_the_survivors(listed, survivors=5) == {23: 6, 11: 7, 21: 7, 22: 9}


def test_a_player_who_tried_two_flights_keeps_the_deeper_run_and_leaves_no_gap():
    finishes = [finish(11, ANA, 6, of=10), finish(12, BO, 7, of=10), finish(21, ANA, 8, of=20)]
    assert below_the_survivors(finishes, survivors=4) == {21: 5, 12: 6}


def test_with_nobody_out_and_nothing_bagged_there_is_nothing_to_list():
    assert below_the_survivors([], survivors=9) == {}
    assert best_bags([]) == ([], [])


@repeatable
@given(st.lists(st.tuples(players, st.integers(1, 6), st.sampled_from([6, 12, 18])), min_size=1), st.integers(0, 50))
def test_a_place_is_one_more_than_the_people_who_did_better(rows, survivors):
    finishes = [FlightFinish(entry, *row) for entry, row in enumerate(rows)]
    depth = {f.entry: f.place * 36 // f.field for f in finishes}
    best = {f.player: min(depth[g.entry] for g in finishes if g.player == f.player) for f in finishes}
    found = below_the_survivors(finishes, survivors)
    assert sorted(finishes[entry].player for entry in found) == sorted(best)
    for entry, place in found.items():
        assert depth[entry] == best[finishes[entry].player]
        assert place == survivors + 1 + sum(other < depth[entry] for other in best.values())


def test_the_largest_bag_goes_forward_and_stacks_are_not_added():
    bags = [Bag(11, ANA, 40_000), Bag(12, BO, 5_000), Bag(21, ANA, 90_000), Bag(31, ANA, 60_000)]
    assert best_bags(bags) == ([bags[1], bags[2]], [bags[3], bags[0]])


def test_of_equal_bags_the_earlier_goes_forward():
    early, late = Bag(11, ANA, 40_000), Bag(21, ANA, 40_000)
    assert best_bags([early, late]) == best_bags([late, early]) == ([early], [late])


@repeatable
@given(st.lists(st.tuples(players, st.integers(1, 4)), min_size=1))
def test_every_bag_is_kept_or_surrendered_and_each_player_keeps_one(rows):
    bags = [Bag(entry, *row) for entry, row in enumerate(rows)]
    kept, surrendered = best_bags(bags)
    stacks = {bag.player: bag.stack for bag in kept}
    assert sorted(kept + surrendered) == bags
    assert len(kept) == len(stacks)
    assert all(bag.stack <= stacks[bag.player] for bag in bags)
