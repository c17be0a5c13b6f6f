"""The computer's clock steps, and its disk fills, under real servers."""

import signal
from datetime import datetime

import psycopg
import pytest

from tests.support.api import levels
from tests.support.computer import Computer
from tests.support.processes import SET_UP
from tournament.bench.scratch import until

# SQLite gives the error of a full disk at this limit, so no real disk has to fill.
NO_MORE_PAGES = f"""{SET_UP}
django.conf.settings.DATABASES['default']['OPTIONS']['init_command'] += '; PRAGMA max_page_count=1'
"""
PRINTS_ROUNDS = f"""{SET_UP}
import daphne.server  # it installs the reactor
from twisted.internet import reactor, task
reactor.callWhenRunning(task.LoopingCall(print, "round", flush=True).start, 0.1)
"""
NO_MORE_WRITES = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_room BEFORE UPDATE ON tournament_venue EXECUTE FUNCTION no_room();
CREATE TRIGGER no_room BEFORE INSERT ON tournament_event EXECUTE FUNCTION no_room();
"""


def level_ends(event):
    clock = event.state()["clock"]
    return clock["level"], round(datetime.fromisoformat(clock["as_of"]).timestamp() * 1000) + clock["remaining_ms"]


@pytest.mark.parametrize("hours", [-1, 1])
def test_servers_agree_across_a_step_and_a_kill_and_tell_only_the_staff(deadbutton, postgresql, tmp_path, hours):
    computer, url = Computer(tmp_path), postgresql.new_database()
    one, two = (deadbutton(prelude=computer.prelude, DATABASE_URL=url).start() for _server in range(2))
    event = one.api().seated(6, levels=levels(30, 30, 30), late_registration=1)
    before = level_ends(event)
    floor, board = two.watch(f"tournaments/{event.id}/floor"), two.watch(f"public/tournaments/{event.id}/board")
    assert "alerts" not in floor.next()
    computer.set_clock(hours)
    assert until(lambda: floor.next().get("alerts")) == {"clock_step_seconds": hours * 3600}
    board.current_at(event.bust("1-1")["version"])
    assert "alerts" not in board.seen[-1]
    one.stop(signal.SIGKILL)
    for server, name in ((one.start(), "1-2"), (two, "1-3")):
        there = event.by(server.api(one.token))
        there.bust(name)
        assert (level_ends(there), there.state()["registration_open"]) == (before, True)
    assert f"clock has moved {hours * 3600:+} s" in one.server.output


def test_a_step_back_does_not_stop_twisteds_timers(deadbutton, tmp_path):
    computer = Computer(tmp_path)
    room = deadbutton(prelude=computer.prelude + PRINTS_ROUNDS).start()
    computer.set_clock(hours=-1)
    rounds = room.server.output.count("round")
    until(lambda: room.server.output.count("round") > rounds + 2)


def test_a_full_disk_under_sqlite_is_named(deadbutton):
    api = deadbutton(prelude=NO_MORE_PAGES).start().api()
    players = [{"name": f"Player {n}"} for n in range(2000)]
    refused = api.request("POST", f"{api.create().path}/entries", {"players": players})
    assert (refused.status_code, refused.json()["code"], refused.json()["cause"]) == (503, "unavailable", "disk_full")
    assert "disk is full" in refused.json()["detail"]


def test_a_full_disk_under_postgresql_is_named_and_the_status_shows_it(deadbutton, postgresql):
    url = postgresql.new_database()
    event = deadbutton(DATABASE_URL=url).start().api().seated(6)
    assert event.api.get("/status")["fault"] is None
    with psycopg.connect(url) as database:
        database.execute(NO_MORE_WRITES)
    refused = event.api.request("POST", f"{event.path}/deal", {"table": 1, "hand": 1}).json()
    assert refused["cause"] == "disk_full"
    assert event.api.get("/status")["fault"] == refused


def test_an_automatic_backup_does_not_take_the_last_of_the_disk(deadbutton, tmp_path):
    computer = Computer(tmp_path)
    room = deadbutton(prelude=computer.prelude)
    (room.home / "backups").mkdir()
    (older := room.home / "backups/auto-20200101-100000-000000.sqlite3").write_bytes(bytes(600_000))
    computer.leave_free(megabytes=1)
    room.start().api().seated(3)
    until(lambda: "The disk is nearly full" in room.server.output)
    assert list(older.parent.iterdir()) == [older]
