from hashlib import sha256
from itertools import pairwise, product

import pytest

from rules.money.curve import Curve
from rules.money.payouts import ladder

# Entries, pool, places, least prize and the top nine, in dollars, as the World Series of Poker paid them.
PUBLISHED = {
    "2022 $250,000 Super High Roller, as PokerNews reported it": (
        (56, 13_944_000, 9, 414_815),
        [4_563_700, 2_820_581, 1_931_718, 1_367_206, 1_001_142, 759_362, 597_381, 488_095, 414_815],
    ),
    "2014 Main Event": (
        (6_683, 62_825_626, 693, 18_406),
        [10_000_000, 5_147_911, 3_807_753, 2_849_763, 2_143_794, 1_622_471, 1_236_084, 947_172, 730_725],
    ),
    "2008 $50,000 H.O.R.S.E., as The Hendon Mob reported it": (
        (148, 7_104_000, 16, 124_320),
        [1_989_120, 1_243_200, 781_440, 568_320, 444_000, 355_200, 284_160, 230_880, 177_600],
    ),
}


@pytest.mark.parametrize("unit", [1, 100])
@pytest.mark.parametrize(("terms", "paid"), PUBLISHED.values(), ids=PUBLISHED)
def test_the_ends_of_a_published_ladder_give_its_final_table(terms, paid, unit):
    entries, pool, places, least = terms
    prizes = ladder(entries, pool, unit=unit, places=places, min_cash=least, first_prize=paid[0])
    assert prizes[:9] == pytest.approx(paid, rel=0.12)


@pytest.mark.parametrize("entries", [45, 60, 87, 150, 400, 1_500, 6_683, 30_000])
def test_the_usual_final_table_falls_by_a_nearly_constant_ratio(entries):
    top, *ratios = (above / below for above, below in pairwise(ladder(entries, entries * 10**6, unit=1)[:9]))
    assert 1.5 < top < 1.8
    assert 1.15 < min(ratios) <= max(ratios) < 1.45


def fingerprint(**options):
    """Of ladders for many fields, units and tables, with each mix of things fixed."""
    digest = sha256()
    for entries, unit, size in product((9, 17, 45, 87, 400, 6_683), (1, 100, 2_500), (6, 9)):
        pool = entries * 23_750
        for places, least, first in product((None, entries // 5 + 3), (None, 30_000), (None, pool // 2, pool // 3)):
            fixed = {"places": places, "min_cash": least, "first_prize": first}
            digest.update(str(ladder(entries, pool, unit=unit, table_size=size, **fixed, **options)).encode())
    return digest.hexdigest()[:16]


# Stored events depend on these. The power law's was taken from the code of version 0.1.
FINGERPRINTS = {Curve.POWER_LAW: "2d6cbf5a5db382fd", Curve.RATIOS: "cf943903bcb45007"}


@pytest.mark.parametrize("curve", Curve)
def test_a_curve_never_changes(curve):
    assert fingerprint(curve=curve) == FINGERPRINTS[curve]
