"""The computer's clock is set, and it sleeps and restarts, under a tournament."""

import sys
import time as real_time

import pytest

from tests.support.api import iso, levels
from tournament import instants, timekeeper
from tournament.operations import alerts, automatic, backups, retention, timekeeping
from tournament.timekeeper import Timekeeper

MINUTE, HOUR, YEAR = 60_000, 3_600_000, 365 * 86_400_000


class Computer:
    def __init__(self):
        self.wall, self.uptime, self.boot = 1_800_000_000_000, HOUR, "first"

    def passes(self, minutes):
        self.wall += minutes * MINUTE
        self.uptime += minutes * MINUTE
        timekeeping.watch_the_time()

    def steps(self, by):
        self.wall += by

    def restarts_the_server(self):
        instants.keeper.cache_clear()
        timekeeping.resume()

    def reboots(self):
        self.uptime, self.boot = MINUTE, self.boot and "second"
        self.restarts_the_server()


@pytest.fixture
def time(db, monkeypatch, settings, tmp_path):
    """In place of the usual one, so that the server reads its time as it does in a room."""
    computer, settings.HOME = Computer(), tmp_path
    monkeypatch.setattr(timekeeper, "wall", lambda: computer.wall)
    monkeypatch.setattr(timekeeper, "uptime", lambda: computer.uptime)
    monkeypatch.setattr(timekeeper, "boot_id", lambda: computer.boot)
    monkeypatch.setattr(backups, "back_up", lambda path: path.touch())  # it cannot run in a transaction
    computer.restarts_the_server()
    yield computer
    instants.keeper.cache_clear()


@pytest.fixture
def event(api, time):
    """Five minutes into the first of its 20-minute levels."""
    event = api.seated(6, levels=levels(*[20] * 12), late_registration=2)
    time.passes(5)
    return event


def clock(event):
    read = event.state()["clock"]
    return read["level"], read["remaining_ms"] / MINUTE


def step():
    return alerts.current().get("clock_step_seconds", 0) * 1000


@pytest.mark.parametrize("by", [-YEAR, -HOUR, -6000, 6000, HOUR, YEAR])
def test_play_goes_on_unmoved_across_a_step(event, time, by):
    event.bust("1-1")
    assert automatic.back_up_if_due()
    tapped = instants.now() + MINUTE
    time.steps(by)
    assert (clock(event), step()) == ((1, 15), by)
    time.passes(10)
    event.bust("1-2")
    event.bust("1-3", at=iso(tapped))
    assert event.places() == {"1-1": 6, "1-3": 5, "1-2": 4}
    event.register("Late")
    assert clock(event) == (1, 5)
    assert automatic.back_up_if_due()


def test_a_step_that_is_put_right_leaves_no_trace(event, time):
    time.steps(HOUR)
    time.passes(1)
    time.steps(-HOUR)
    assert (clock(event), step(), instants.now()) == ((1, 14), 0, time.wall)


def test_small_corrections_are_followed_and_never_add_up_to_a_step(event, time):
    for _correction in range(5):
        time.steps(3000)
        time.passes(1)
    assert (step(), instants.now()) == (0, time.wall)


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's clocks")
def test_sleep_is_no_step(monkeypatch, tmp_path):
    keeper, read, now = Timekeeper(tmp_path / "time.json"), real_time.clock_gettime_ns, real_time.time_ns
    before, slept = keeper.time().now, HOUR * 10**6
    counts_sleep = (real_time.CLOCK_REALTIME, real_time.CLOCK_BOOTTIME)
    monkeypatch.setattr(real_time, "time_ns", lambda: now() + slept)
    monkeypatch.setattr(real_time, "clock_gettime_ns", lambda which: read(which) + slept * (which in counts_sleep))
    assert keeper.time().step == 0
    assert keeper.time().now >= before + HOUR


@pytest.mark.parametrize("by", [-HOUR, HOUR])
@pytest.mark.parametrize("boot", ["first", ""], ids=["linux", "no boot id"])
@pytest.mark.parametrize("restart", [Computer.restarts_the_server, Computer.reboots])
def test_a_step_is_remembered_over_a_restart(event, time, by, boot, restart):
    time.boot = boot
    time.restarts_the_server()
    time.steps(by)
    time.passes(1)
    restart(time)
    assert (clock(event), step()) == ((1, 14), by)


@pytest.mark.parametrize("by", [-HOUR, HOUR])
def test_a_step_while_the_server_is_stopped_is_noticed(event, time, by):
    time.steps(by)
    time.restarts_the_server()
    assert (clock(event), step()) == ((1, 15), by)


def test_the_clock_counts_on_through_a_power_cut(event, time):
    time.wall += 30 * MINUTE
    time.reboots()
    assert (clock(event), step()) == ((2, 5), 0)


def test_a_computer_that_comes_up_in_the_past_plays_on_from_the_last_event(event, time):
    event.bust("1-1")
    time.steps(-YEAR)
    time.reboots()
    assert (clock(event), step()) == ((1, 15), -YEAR)
    event.bust("1-2")


@pytest.mark.parametrize("content", ["", "[]", '{"boot": "first"}'])
def test_a_damaged_record_of_the_time_is_passed_over(event, time, tmp_path, content):
    (tmp_path / "time.json").write_text(content)
    time.restarts_the_server()
    assert clock(event) == (1, 15)


@pytest.mark.parametrize("by", [-HOUR, HOUR])
def test_before_play_the_computers_time_is_taken_up_by_every_process_at_once(api, time, tmp_path, by):
    event, other = api.seated(6, start=False), Timekeeper(tmp_path / "time.json")
    time.steps(by)
    assert other.time().step == by
    timekeeping.watch_the_time()
    assert instants.keeper().time() == other.time() == (time.wall, 0)
    event.do("start")
    event.bust("1-1")


@pytest.mark.parametrize(("by", "minutes"), [(HOUR, 15), (-HOUR, 60)])
def test_a_pause_takes_the_computers_time_up_once_it_is_quiet_and_no_event_lies_ahead(event, time, by, minutes):
    event.do("clock", action="pause")
    time.steps(by)
    time.passes(minutes - 1)
    assert step() == by
    time.passes(1)
    assert (step(), instants.now()) == (0, time.wall)
    event.do("clock", action="resume")
    event.bust("1-1")
    assert clock(event) == (1, 15)


def test_a_running_clock_keeps_its_time_with_no_events_until_its_levels_run_out(event, time):
    time.steps(HOUR)
    time.passes(234)
    assert (clock(event), step()) == ((12, 1), HOUR)
    time.passes(1)
    assert step() == 0


def test_a_last_bust_can_be_undone_on_the_old_time(event, time):
    time.steps(HOUR)
    event.play_down_to(2)
    event.do("registration", open=False)
    last = event.bust(event.state()["tables"][0]["seats"][0]["name"])
    assert event.state()["status"] == "finished"
    time.passes(2)
    event.undo(last)
    assert clock(event) == (1, 13)


def test_backups_dated_by_a_clock_that_was_ahead_neither_stop_nor_push_out_new_ones(api, time, tmp_path):
    event = api.create()
    for turn in range(13):
        time.passes(10)
        event.register(f"P{turn}")
        assert automatic.back_up_if_due()
    time.steps(-YEAR)
    time.passes(1)
    assert not automatic.back_up_if_due()
    event.register("Today")
    assert automatic.back_up_if_due()
    assert retention.latest() == time.wall
    kinds = [path.name.partition("-20")[0] for path in sorted((tmp_path / "backups").iterdir())]
    assert kinds == ["auto"] + ["before-clock-change"] * 12
