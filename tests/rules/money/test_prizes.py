import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.money.prizes import after_a_deal, award, split, within_the_field
from rules.money.refusal import Impossible

repeatable = settings(derandomize=True, deadline=None, database=None)
units = st.sampled_from([1, 25, 100, 500])


def test_after_a_deal_each_gets_what_they_agreed_and_the_winner_the_rest():
    agreed = {"Ana": 500, "Ben": 300, "Cy": 100}
    assert after_a_deal({"Ana": 3}, agreed, to_play_for=50) == {"Ana": 500}
    assert after_a_deal({"Ana": 3, "Ben": 2, "Cy": 1}, agreed, to_play_for=50) == {"Ana": 500, "Ben": 300, "Cy": 150}


def test_prizes_for_places_that_nobody_can_take_go_to_the_winner():
    assert [within_the_field([50, 30, 20], people) for people in (0, 2, 9)] == [(100,), (70, 30), (50, 30, 20)]


def test_ten_dollars_six_ways():
    assert split(1_000, 6, 1) == [167, 167, 167, 167, 166, 166]


def test_what_is_below_a_unit_goes_to_the_next_in_line():
    assert split(1_050, 3, 100) == [400, 350, 300]
    assert split(40, 2, 100) == [40, 0]


@pytest.mark.parametrize(("total", "ways", "unit"), [(-1, 2, 1), (10, 0, 1), (10, 2, 0)])
def test_a_senseless_split_is_refused(total, ways, unit):
    with pytest.raises(Impossible, match="number_too_small"):
        split(total, ways, unit)


@repeatable
@given(st.integers(0, 2**53), st.integers(1, 50), units)
def test_a_split_is_even_and_loses_nothing(total, ways, unit):
    shares = split(total, ways, unit)
    assert (sum(shares), len(shares)) == (total, ways)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= unit
    assert sum(share % unit > 0 for share in shares) <= 1


def test_three_on_the_bubble_split_the_last_prize_in_the_order_recorded():
    won = award({7: 3, 2: 3, 5: 3, 9: 6}, [9_000_000, 4_000_000, 1_840_600], 100)
    assert won == {7: 613_600, 2: 613_500, 5: 613_500, 9: 0}


def test_a_tie_covers_the_places_below_it():
    assert award({"c": 2, "b": 2, "a": 1}, [500, 300, 200], 1) == {"a": 500, "b": 250, "c": 250}


def test_a_tie_within_a_band_pays_the_bands_prize():
    assert award({1: 2, 2: 2}, [700, 150, 150], 100) == {1: 150, 2: 150}


@repeatable
@given(st.lists(st.integers(1, 4), min_size=1, max_size=8), st.lists(st.integers(1, 5_000), max_size=12), units)
def test_a_finished_event_pays_its_ladder_and_a_better_place_never_less(ties, prizes, unit):
    places = {}
    for tied in ties:
        places |= dict.fromkeys(range(len(places), len(places) + tied), len(places) + 1)
    prizes.sort(reverse=True)
    won = list(award(places, prizes, unit).values())
    assert sum(won) == sum(prizes[: len(places)])
    assert won == sorted(won, reverse=True)
