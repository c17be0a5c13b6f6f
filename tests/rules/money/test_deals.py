from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.money.deals import MOST_ICM_PLAYERS, by_chips, icm, less_left_to_play_for
from rules.money.refusal import Impossible

repeatable = settings(derandomize=True, deadline=None, database=None)
stack = st.integers(1, 20) | st.integers(1, 10**12)
ladders = st.lists(st.integers(0, 1_000) | st.integers(0, 2**50), max_size=8).map(lambda p: sorted(p, reverse=True))
units = st.sampled_from([1, 100, 500])


def over_every_order(stacks, prizes):
    worth = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, chips = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], chips)
            chips -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            worth[player] += chance * prize
    return worth


def test_three_handed_icm():
    assert icm([5_000, 3_000, 2_000], [50_000, 30_000, 20_000]) == [38_393, 32_750, 28_857]
    assert icm([2_000, 5_000, 3_000], [50_000, 30_000, 20_000], unit=100) == [28_900, 38_400, 32_700]


@repeatable
@given(st.lists(stack, min_size=1, max_size=6), ladders)
def test_icm_is_the_sum_over_every_order_rounded_to_the_nearest_that_adds_up(stacks, prizes):
    amounts = icm(stacks, prizes)
    errors = [amount - exact for amount, exact in zip(amounts, over_every_order(stacks, prizes), strict=True)]
    assert sum(errors) == 0
    assert max(errors) - min(errors) <= 1 + Fraction(1, 2**60)


@pytest.mark.parametrize("deal", [icm, by_chips])
@repeatable
@given(st.lists(stack, min_size=1, max_size=10), ladders, units)
def test_a_deal_pays_what_can_be_won_and_more_chips_never_less(deal, stacks, prizes, unit):
    stacks.sort(reverse=True)
    amounts = deal(stacks, prizes, unit)
    lowest = prizes[len(stacks) - 1] if len(stacks) <= len(prizes) else 0
    assert sum(amounts) == sum(prizes[: len(stacks)])
    assert amounts == sorted(amounts, reverse=True)
    assert amounts[-1] >= lowest
    assert sum((amount - lowest) % unit > 0 for amount in amounts) <= 1


def test_the_largest_icm_loses_no_unit():
    """Where the winner takes all, the exact answer is known: shares by chips."""
    stacks = [7**player for player in range(MOST_ICM_PLAYERS)]
    assert icm(stacks, [2**53 - 1]) == by_chips(stacks, [2**53 - 1])


def test_equal_stacks_get_odd_units_in_order():
    assert icm([10, 10, 10], [500, 300, 200]) == [334, 333, 333]


def test_by_chips():
    assert by_chips([5_000, 3_000, 2_000], [500, 300, 200, 100]) == [400, 320, 280]


def test_money_left_to_play_for_comes_off_first_place():
    assert less_left_to_play_for([500, 300, 200], 200) == [300, 300, 200]
    assert less_left_to_play_for([500], 100) == [400]


@pytest.mark.parametrize(
    ("function", "arguments", "code", "facts"),
    [
        (icm, ([1] * 21, [100]), "too_many_for_icm", {"players": 21, "most": 20}),
        (icm, ([], [100]), "no_players", {}),
        (icm, ([5, 0], [100]), "stack_not_positive", {"player": 2}),
        (by_chips, ([5, 5], [100, 200]), "prize_rises", {"place": 2}),
        (by_chips, ([5, 5], [100, -1]), "number_too_small", {"value": -1, "least": 0}),
        (less_left_to_play_for, ([500, 300], 201), "too_much_left_to_play_for", {"amount": 201, "most": 200}),
    ],
)
def test_a_refusal_says_why(function, arguments, code, facts):
    with pytest.raises(Impossible) as caught:
        function(*arguments)
    assert (caught.value.code, caught.value.facts) == (code, facts)
