"""wakepy's own switch makes it succeed here, where there is no desktop to ask."""

import pytest
import wakepy

from tests.support.api import levels
from tournament.operations import awake


@pytest.fixture
def is_held(api, time, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")

    def look():
        awake.while_in_play()
        return [mode.active for mode in wakepy.global_modes()] == [True]

    yield look
    time.passes(minutes=10**6)
    assert not look()


def test_the_computer_stays_awake_while_the_clock_runs_and_for_two_hours_after_the_last_action(api, time, is_held):
    assert not is_held()
    event = api.seated(6, levels=levels(200, 200))
    assert is_held()
    time.passes(minutes=180)
    assert is_held()
    event.do("clock", action="pause")
    time.passes(minutes=119)
    assert is_held()
    time.passes(minutes=2)
    assert not is_held()
    event.bust("1-1")
    assert is_held()


def test_a_forgotten_tournament_lets_it_sleep_once_its_levels_have_run_out(api, time, is_held):
    api.seated(6, levels=levels(200, 200))
    time.passes(minutes=399)
    assert is_held()
    time.passes(minutes=2)
    assert not is_held()
