import pytest

from tests.support.cases import cases
from tournament.models.entries import folded


@pytest.mark.parametrize("case", cases("folding"), ids=lambda case: case["about"])
def test_a_name_is_folded_for_search(case):
    assert folded(case["name"]) == case["folded"]
