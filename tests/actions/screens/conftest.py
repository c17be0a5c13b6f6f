import pytest

from tournament.access import throttle
from tournament.access.televisions import roll


@pytest.fixture(autouse=True)
def _a_server_that_has_just_started(monkeypatch):
    monkeypatch.setattr(roll, "_here", {})
    throttle._counters.cache_clear()
