import pytest

from rules.money.chops import chop, in_proportion


@pytest.mark.parametrize(
    ("amounts", "percents", "shares"),
    [
        ([0, 0, 0], [0, 0, 0], [33_334, 33_333, 33_333]),
        ([33_333] * 3, [3333, 3333, 3334], [33_334, 33_333, 33_333]),
        ([50_000, 30_000, 20_000], [3333] * 3, [50_000, 30_000, 20_000]),
        ([900, 50, 50], [5000, 2500, 2500], [50_000, 25_000, 25_000]),
    ],
)
def test_figures_count_only_if_they_are_uneven_and_come_to_the_whole(amounts, percents, shares):
    assert chop(100_000, amounts, percents) == shares


def test_odd_units_go_to_the_largest_remainders():
    assert in_proportion(10, [1, 5, 1]) == [2, 7, 1]
