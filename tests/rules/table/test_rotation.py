"""The tablet's script is held to the same cases."""

import json
from pathlib import Path

import pytest

from rules.table.ring import Ring
from rules.table.rotation import By, Rotation, Turn

CASES = json.loads((Path(__file__).parents[2] / "support/cases/rotation.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_the_next_turn(case):
    by, hands = case["rotation"]
    rotation = Rotation(tuple(case.get("games", ["limit_holdem", "razz", "stud"])), By(by), hands)
    last, stated, expected = (case.get(name) and Turn(*case[name]) for name in ("last", "stated", "next"))
    turn = rotation.next(last, stated, Ring(tuple(case.get("seats", [2, 3, 5, 6, 7, 8]))))
    assert (turn, turn and rotation.length(turn)) == (expected, case["of"])
