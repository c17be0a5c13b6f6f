"""What the dealer is told about an unusual hand, and in which order."""

import pytest

from rules.table.hand import ButtonRule
from tests.rules.felts import SIX, change, deal, in_play


@pytest.mark.parametrize(
    ("rule", "seats", "changes", "told"),
    [
        ("dead", SIX, {}, [{}, {}]),
        ("dead", SIX, {"out": [2]}, [{"dead_button": (2,)}, {}]),
        ("dead", SIX, {"out": [2, 3]}, [{"no_small_blind": (3,), "dead_button": (2,)}, {"dead_button": (3,)}]),
        ("dead", SIX, {"out": [3], "moved": [3]}, [{"lone_big_blind": (3,)}, {"button_stays": (2,)}]),
        ("dead", (1, 2, 5, 6), {"late": [3, 4]}, [{"waits": (3, 4)}, {}]),
        ("dead", (1, 2, 3), {"out": [1]}, [{"heads_up": (3, 2)}]),
        ("dead", (1, 5), {"late": [3]}, [{"growing_again": (3,)}, {}]),
        ("dead_advancing", (1, 2, 5, 6), {"out": [2]}, [{"dead_button": (4,), "button_advances": (4,)}, {}]),
        ("moving", SIX, {"out": [2]}, [{"several_big_blinds": (4, 5), "button_posts": (3,)}]),
        (
            "moving",
            SIX,
            {"out": [1, 2, 3]},
            [
                {"no_small_blind": (3,), "several_big_blinds": (4, 5, 6), "button_posts": (4,)},
                {"several_small_blinds": (5, 6), "button_posts": (5,), "big_blind_again": (4,)},
            ],
        ),
    ],
)
def test_each_oddity_is_named_with_its_seats(rule, seats, changes, told):
    felt = change(in_play(seats), **changes)
    for expected in told:
        felt = deal(felt, ButtonRule(rule))
        assert [(reason.kind, reason.seats) for reason in felt.last.reasons] == list(expected.items())
