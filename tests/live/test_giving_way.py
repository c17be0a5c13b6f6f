import asyncio
from types import SimpleNamespace

import pytest

from tournament.live import giving_way
from tournament.live.giving_way import GivingWay


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(ms=0)

    async def sleep(seconds):
        clock.ms += round(seconds * 1000)

    monkeypatch.setattr(giving_way, "time", SimpleNamespace(monotonic=lambda: clock.ms / 1000))
    monkeypatch.setattr(giving_way, "asyncio", SimpleNamespace(sleep=sleep))
    return clock


@pytest.mark.parametrize(("busy_for", "waited"), [(0, 0), (5, 6), (3000, 16)])
def test_a_pause_outlasts_a_tap_but_not_a_bulk_job(clock, busy_for, waited):
    asyncio.run(GivingWay(lambda: clock.ms < busy_for).pause())
    assert clock.ms == waited


def test_a_server_that_is_always_busy_delays_a_broadcast_by_half_a_second_in_all(clock):
    broadcast = GivingWay(lambda: True)
    for _stretch in range(80):
        asyncio.run(broadcast.pause())
    assert clock.ms == 500
