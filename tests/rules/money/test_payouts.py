from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.money.payouts import (
    WHOLE_POOL,
    Band,
    HouseColumn,
    bands,
    check_column,
    check_ladder,
    from_house_table,
    ladder,
    satellite,
    usual_places,
)
from rules.money.refusal import Impossible

thorough = settings(max_examples=400, derandomize=True, deadline=None, database=None)
fields = st.integers(2, 100) | st.integers(2, 20_000)
units = st.sampled_from([1, 25, 100, 500, 2_000, 10_000])
pools = st.integers(1, 2_000) | st.integers(1, 10**8) | st.integers(1, 2**53 - 1)
table_sizes = st.integers(2, 11)


def refusal(function, *args, **options):
    with pytest.raises(Impossible) as caught:
        function(*args, **options)
    return caught.value.code, caught.value.facts


def falls(amounts):
    return all(above > below for above, below in pairwise(amounts))


def assert_sound(prizes, pool):
    assert sum(prizes) == pool
    assert prizes == sorted(prizes, reverse=True)
    assert prizes[-1] > 0


def possible(places, pool, first, last):
    """Whether the pool lies between the cheapest and the dearest ladder with these ends."""
    if places == 1:
        return first in (None, pool) and last in (None, pool)
    low, high = last or 1, first or pool
    return low <= high and (first or low) + (places - 1) * low <= pool <= (places - 1) * high + (last or high)


def assert_met_or_impossible(entries, pool, unit, places, first, last, table_size):
    try:
        prizes = ladder(
            entries, pool, unit=unit, places=places, min_cash=last, first_prize=first, table_size=table_size
        )
    except Impossible:
        assert not any(possible(n, pool, first, last) for n in ([places] if places else range(1, entries + 1)))
        return
    assert_sound(prizes, pool)
    assert len(prizes) <= entries
    assert (len(prizes), prizes[0], prizes[-1]) == (places or len(prizes), first or prizes[0], last or prizes[-1])
    if not any(amount % unit for amount in (pool, first or 0, last or 0)) and possible(
        len(prizes), pool // unit, first and first // unit, last and last // unit
    ):
        assert not any(prize % unit for prize in prizes)


@pytest.mark.parametrize(
    ("entries", "places"), [(2, 1), (4, 1), (6, 2), (9, 3), (18, 4), (27, 5), (100, 15), (101, 16), (20_000, 3_000)]
)
def test_usual_places(entries, places):
    assert usual_places(entries) == places


def test_another_entry_adds_at_most_one_place_and_never_takes_one_away():
    assert {usual_places(entries + 1) - usual_places(entries) for entries in range(20_000)} == {0, 1}


@thorough
@given(fields, pools, units, table_sizes)
def test_any_pool_is_paid_out_in_round_amounts(entries, pool, unit, table_size):
    prizes = ladder(entries, pool, unit=unit, table_size=table_size)
    assert_sound(prizes, pool)
    assert len(prizes) <= usual_places(entries)
    assert not any(prize % unit for prize in prizes[1:])
    assert falls(prizes[: table_size + 1])


@thorough
@given(fields, st.integers(20, 10_000), units, table_sizes)
def test_bands_follow_the_tables_and_widen(entries, units_each, unit, table_size):
    prizes = ladder(entries, entries * units_each * unit, unit=unit, table_size=table_size)
    assert len(prizes) == usual_places(entries)
    widths = [band.last - band.first + 1 for band in bands(prizes)]
    assert widths == sorted(widths)
    assert all(band.last % table_size == 0 for band in bands(prizes)[:-1] if band.last >= 2 * table_size)


@settings(thorough, max_examples=800)
@given(st.data(), fields, pools, units, table_sizes)
def test_options_are_met_unless_no_ladder_could(data, entries, pool, unit, table_size):
    places = data.draw(st.none() | st.integers(1, entries))
    average = pool // (places or usual_places(entries)) + 1
    first = data.draw(st.none() | st.integers(average - 1, 2 * average) | st.integers(1, pool)) or None
    last = data.draw(st.none() | st.integers(1, average) | st.integers(1, pool))
    if data.draw(st.booleans()):
        pool, first, last = (amount and -(-amount // unit) * unit for amount in (pool, first, last))
    assert_met_or_impossible(entries, pool, unit, places, first, last, table_size)


def test_every_request_of_a_tiny_pool():
    for pool in range(1, 15):
        amounts = [None, *range(1, pool + 2)]
        for unit, places, first, last in product((1, 2), [None, *range(1, 8)], amounts, amounts):
            assert_met_or_impossible(7, pool, unit, places, first, last, table_size=2)


def test_a_final_table_between_fixed_ends_differs_whenever_it_can():
    for pool in range(9 + 8 * 3, 9 * 20):
        if possible(9, pool, 20, 3):
            can_differ = 20 + sum(range(3, 11)) <= pool <= sum(range(13, 21)) + 3
            assert falls(ladder(60, pool, unit=1, places=9, first_prize=20, min_cash=3)) == can_differ


def test_one_table_pays_about_fifty_thirty_twenty():
    assert ladder(10, 100_000, unit=100) == pytest.approx([50_000, 30_000, 20_000], abs=2_000)


def test_the_ends_of_the_2014_main_event_give_a_middle_within_half_of_its_own():
    prizes = ladder(6_683, 62_825_626, unit=1, places=693, first_prize=10_000_000, min_cash=18_406)
    paid = {2: 5_147_911, 3: 3_807_753, 6: 1_622_471, 9: 730_725, 27: 286_900, 99: 61_313, 288: 38_634, 549: 22_678}
    for place, prize in paid.items():
        assert prizes[place - 1] == pytest.approx(prize, rel=0.5)
    assert [band.last for band in bands(prizes)][:16] == [*range(1, 10), 12, 15, 18, 27, 36, 45, 54]
    assert all(prize % 100 == 0 for prize in prizes[2:] if prize != 18_406)


@pytest.mark.parametrize("entries", [9, 27, 87, 400, 6_683, 20_000])
def test_the_usual_min_cash_is_one_and_a_half_to_three_entries(entries):
    assert 15_000 <= ladder(entries, entries * 10_000, unit=100)[-1] <= 30_000


def test_a_ladder_exists_before_the_field_does():
    assert ladder(0, 0, unit=100) == []
    assert ladder(30, 0, unit=100) == []
    assert ladder(0, 50_000, unit=100) == [50_000]


def test_the_places_give_way_to_a_fixed_prize():
    assert len(ladder(100, 10_000, unit=1, min_cash=1_000)) < 10
    assert len(ladder(100, 10_000, unit=1, first_prize=500)) > 20


@pytest.mark.parametrize(
    ("options", "code", "facts"),
    [
        ({"first_prize": 1_200}, "more_than_pool", {"amount": 1_200, "pool": 1_000}),
        ({"places": 11}, "more_places_than_entries", {"places": 11, "entries": 10}),
        ({"places": 0}, "number_too_small", {"value": 0, "least": 1}),
        ({"places": 1, "min_cash": 100}, "one_place_takes_all", {"pool": 1_000}),
        ({"min_cash": 300, "first_prize": 200}, "min_cash_above_first_prize", {"min_cash": 300, "first_prize": 200}),
        ({"places": 3, "min_cash": 334}, "min_cash_too_large", {"min_cash": 334, "places": 3, "most": 333}),
        ({"min_cash": 600}, "min_cash_too_large", {"min_cash": 600, "places": 2, "most": 500}),
        ({"first_prize": 99}, "first_prize_too_small", {"first_prize": 99, "places": 10, "least": 100}),
        (
            {"first_prize": 950, "min_cash": 100},
            "first_prize_too_large",
            {"first_prize": 950, "places": 2, "most": 900},
        ),
    ],
)
def test_a_refusal_says_why(options, code, facts):
    assert refusal(ladder, 10, 1_000, unit=1, **options) == (code, facts)


def test_sizes_that_make_no_sense_are_refused():
    assert refusal(ladder, 10, 2, unit=1, places=3) == ("pool_too_small", {"pool": 2, "places": 3})
    assert refusal(ladder, 10**30, 10**15, unit=1)[0] == "too_many_prizes"
    assert refusal(satellite, 10**12, 1)[0] == "too_many_prizes"


def test_bands():
    assert bands([9, 5, 5, 2, 2, 2]) == [Band(1, 1, 9), Band(2, 3, 5), Band(4, 6, 2)]
    assert bands([]) == []


def test_a_ladder_edited_by_hand():
    check_ladder([400, 300, 300], 1_000)
    assert refusal(check_ladder, [500, 300, 201], 1_000) == ("ladder_total", {"total": 1_001, "pool": 1_000})
    assert refusal(check_ladder, [500, 200, 300], 1_000) == ("prize_rises", {"place": 3})
    assert refusal(check_ladder, [1_000, 0], 1_000) == ("prize_not_positive", {"place": 2})


def test_a_satellite_pays_seats_and_then_cash():
    assert satellite(3_500, 1_000) == [1_000, 1_000, 1_000, 500]
    assert satellite(2_000, 1_000) == [1_000, 1_000]
    assert satellite(999, 1_000) == [999]


HOUSE = [
    HouseColumn(20, [500_000, 250_000, 125_000, 125_000]),
    HouseColumn(8, [650_000, 350_000]),
    HouseColumn(30, [500_000, 300_000, 190_000]),
]


def test_the_field_picks_its_column():
    assert from_house_table(HOUSE, 8, 80_000, unit=100) == [52_000, 28_000]
    assert from_house_table(HOUSE, 9, 90_050, unit=100) == [45_150, 22_500, 11_200, 11_200]
    assert from_house_table(HOUSE, 9, 0, unit=100) == []


def test_a_house_table_that_cannot_serve_says_why():
    assert refusal(from_house_table, HOUSE, 31, 900, unit=1) == ("beyond_house_table", {"entries": 31, "most": 30})
    assert refusal(from_house_table, HOUSE, 21, 900, unit=1) == (
        "column_total",
        {"up_to_entries": 30, "millionths": 990_000},
    )
    assert refusal(from_house_table, HOUSE, 1, 900, unit=1)[0] == "more_places_than_entries"
    assert refusal(from_house_table, HOUSE, 9, 3, unit=1)[0] == "pool_too_small"
    assert refusal(check_column, HouseColumn(9, [400_000, 600_000]))[0] == "share_rises"
    assert refusal(check_column, HouseColumn(9, [WHOLE_POOL, 0]))[0] == "share_not_positive"


@thorough
@given(st.lists(st.integers(1, 12), min_size=1, max_size=30), st.integers(400, 10**9), units)
def test_a_house_ladder_keeps_to_its_shares(weights, pool, unit):
    shares = sorted((WHOLE_POOL // sum(weights) * weight for weight in weights), reverse=True)
    shares[0] += WHOLE_POOL - sum(shares)
    prizes = from_house_table([HouseColumn(50, shares)], 50, pool, unit=unit)
    assert_sound(prizes, pool)
    below_the_top = [(share, prize) for share, prize in zip(shares, prizes, strict=True) if share < shares[0]]
    assert len(set(below_the_top)) == len(dict(below_the_top))
    assert all(abs(prize * WHOLE_POOL - pool * share) < unit * WHOLE_POOL for share, prize in below_the_top)


def test_equal_shares_at_the_top_divide_the_odd_units():
    assert from_house_table([HouseColumn(9, [200_000] * 5)], 9, 1_330, unit=100) == [300, 300, 300, 230, 200]
