import asyncio
from types import SimpleNamespace

import pytest

from tournament.live import giving_way
from tournament.live.giving_way import GivingWay, serving_a_tap


@pytest.fixture
def clock(monkeypatch):
    """Its `tapping` says whether a new tap has always just begun."""
    clock = SimpleNamespace(ms=0, tapping=lambda: False, turns=0)

    def sleep(seconds):
        clock.ms += round(seconds * 1000)
        clock.turns += 1
        giving_way._taps.pop("steady", None)
        if clock.tapping():
            giving_way._taps["steady"] = clock.ms / 1000

    async def sleep_on_the_loop(seconds):
        sleep(seconds)

    monkeypatch.setattr(giving_way, "_taps", {})
    monkeypatch.setattr(giving_way, "time", SimpleNamespace(perf_counter=lambda: clock.ms / 1000, sleep=sleep))
    monkeypatch.setattr(giving_way, "asyncio", SimpleNamespace(sleep=sleep_on_the_loop))
    return clock


@pytest.mark.parametrize(("busy_for", "waited"), [(0, 0), (5, 5), (3000, 15)])
def test_a_pause_outlasts_a_tap_but_has_an_end(clock, busy_for, waited):
    clock.tapping = lambda: clock.ms < busy_for
    asyncio.run(GivingWay().pause())
    assert clock.ms == waited


def test_a_thread_waits_for_a_tap_but_not_for_a_bulk_job(clock):
    with serving_a_tap():
        GivingWay().pause_the_thread()
        assert clock.ms == 15
        clock.ms = 100
        GivingWay().pause_the_thread()
        assert clock.ms == 100


def test_a_job_lets_other_work_run_after_each_stretch(clock):
    job = GivingWay()
    for _step in range(1000):
        clock.ms += 0.02
        asyncio.run(job.pause())
    assert 38 <= clock.turns <= 40


def test_a_server_that_is_always_busy_delays_a_broadcast_by_its_patience(clock):
    clock.tapping = lambda: True
    broadcast = GivingWay(patience=0.5)
    for _stretch in range(80):
        asyncio.run(broadcast.pause())
        clock.ms += 1
    assert 500 < clock.ms < 560
