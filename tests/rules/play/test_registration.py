"""When a tournament takes entries."""

import pytest

from rules.play.registration import Registration


@pytest.mark.parametrize(
    ("registration", "is_open", "is_promised"),
    [
        (Registration("by_level", 6, level=6, started=True), True, True),
        (Registration("by_level", 6, level=7, started=True), False, False),
        (Registration("by_level", 0, level=1, started=False), True, False),
        (Registration("by_level", None, level=40, started=True), True, False),
        (Registration("open", 6, level=7, started=True), True, True),
        (Registration("closed", 6, level=1, started=False), False, False),
    ],
)
def test_the_directors_ruling_comes_before_the_level(registration, is_open, is_promised):
    assert (registration.is_open, registration.is_promised) == (is_open, is_promised)
