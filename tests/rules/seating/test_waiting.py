import pytest

from rules.seating.waiting import pace_of_busts

MINUTE = 60_000


@pytest.mark.parametrize(
    ("minutes", "pace"),
    [
        ([], None),
        ([0, 12], None),
        ([20, 0, 12], 10),
        ([0, 9, 9, 12], 4),  # two in one hand free two seats
        ([0, 6, 900, 904], 5),  # overnight
    ],
)
def test_the_pace_of_busts(minutes, pace):
    assert pace_of_busts([minute * MINUTE for minute in minutes]) == (pace and pace * MINUTE)
