from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.money.bounties import Share, draw_envelope, knockout, mystery_list
from rules.money.refusal import Impossible

repeatable = settings(max_examples=200, derandomize=True, deadline=None, database=None)
units = st.sampled_from([1, 25, 100, 500])


def test_a_flat_bounty_is_all_cash():
    assert knockout(2_500, 1, progressive=False, unit=100) == [Share(2_500, 0)]
    assert knockout(2_500, 2, progressive=False, unit=100) == [Share(1_300, 0), Share(1_200, 0)]


def test_half_of_a_progressive_bounty_goes_onto_the_winners_own():
    assert knockout(10_000, 1, progressive=True, unit=100) == [Share(5_000, 5_000)]
    assert knockout(2_500, 2, progressive=True, unit=100) == [Share(700, 600), Share(600, 600)]


def test_a_bounty_of_one_unit_still_grows():
    assert knockout(100, 1, progressive=True, unit=100) == [Share(50, 50)]


@repeatable
@given(st.integers(0, 10**7), st.integers(1, 9), st.booleans(), units)
def test_a_split_knockout_is_even_and_exact(bounty, winners, progressive, unit):
    totals = [sum(share) for share in knockout(bounty, winners, progressive=progressive, unit=unit)]
    assert (sum(totals), len(totals)) == (bounty, winners)
    assert max(totals) - min(totals) <= unit


@repeatable
@given(st.data(), st.integers(1, 20) | st.integers(1, 3_000), st.integers(0, 100) | st.integers(0, 10**10), units)
def test_the_envelopes_hold_the_pool(data, envelopes, spare, unit):
    pool = envelopes + spare
    top = data.draw(st.none() | st.integers(-(-pool // envelopes), spare + 1))
    amounts = mystery_list(pool, envelopes, unit=unit, top=top)
    assert (sum(amounts), len(amounts)) == (pool, envelopes)
    assert amounts == sorted(amounts, reverse=True)
    assert amounts[-1] > 0
    assert top in (None, amounts[0])
    if top is None and pool >= envelopes * unit:
        assert not any(amount % unit for amount in amounts[1:])


def test_a_few_envelopes_are_large_and_most_are_small():
    amounts = mystery_list(10_000_000, 128, unit=100)
    assert list(Counter(amounts).values()) == [1, 1, 2, 4, 8, 16, 32, 64]
    assert amounts[0] >= 1_000_000


def test_every_envelope_is_as_likely_as_any_other():
    chance = Random(1)
    drawn = Counter(draw_envelope([900, 100, 100, 100], chance) for _ in range(4_000))
    assert drawn[900] == pytest.approx(1_000, abs=100)


def test_refusals():
    with pytest.raises(Impossible, match="no_envelopes_left"):
        draw_envelope([], Random(1))
    with pytest.raises(Impossible, match="too_many_envelopes"):
        mystery_list(3, 4, unit=1)
    for top in (249, 998):
        with pytest.raises(Impossible, match="top_envelope_out_of_range") as caught:
            mystery_list(1_000, 4, unit=1, top=top)
        assert caught.value.facts == {"top": top, "least": 250, "most": 997}
