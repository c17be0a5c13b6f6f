"""The standby is killed, off, out of room, or of another release. Each computer is a network namespace."""

import shutil
import signal
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.support.processes import ROOT
from tests.support.standby import (
    alerts,
    become_the_standby,
    caught_up,
    follow,
    left_behind,
    level_ends,
    litestreams,
    overview,
    serve,
    take_over,
    until,
)
from tests.support.streams import Stream

IMPATIENT = """
import time, types
from django.conf import settings
from tournament.operations.standby import watching
from tournament.operations.standby.copies import outbox, syncing
watching._WARN_AFTER, outbox._REST_AFTER_A_FAILURE, syncing.LONG_LOG = 3000, 1, 100
later = lambda: time.monotonic() + 3600 * (settings.HOME / "an-hour-later").exists()
outbox.time = types.SimpleNamespace(monotonic=later, sleep=time.sleep)
"""
KILLS_ITSELF = """
import shutil
import signal
from django.conf import settings
from tournament import duty
from tournament.operations.standby.copies import inbox

def dies_before(owner, name):
    usual = getattr(owner, name)
    def perhaps(*arguments):
        if (trap := settings.HOME / name).exists():
            trap.unlink()
            signal.raise_signal(signal.SIGKILL)
        return usual(*arguments)
    setattr(owner, name, perhaps)

dies_before(inbox.Inbox, "has"), dies_before(inbox, "remove_the_data"), dies_before(duty, "signed")
"""


def clock_ahead(seconds):
    return f"import time; true = time.time_ns; time.time_ns = lambda: true() + {seconds} * 10**9\n"


def assert_the_clock_is_right(event, was):
    (ends, doubt), (ended, doubted) = level_ends(event), was
    assert ends == pytest.approx(ended, abs=doubt + doubted + 0.5)


def killed(computer):
    until(lambda: computer.server.process.poll() == -signal.SIGKILL)
    until(lambda: not litestreams(computer))


def test_a_standby_outlasts_kills_full_disks_a_restore_and_a_long_absence_and_then_takes_over(lan):
    first, second, device = (lan.computer(f"192.168.1.{last}") for last in (20, 21, 99))
    servers_disk, standbys_disk = lan.disk("server", 120), lan.disk("standby", 120)
    server = first.serve(server=first.forking("server", IMPATIENT))
    standby = second.forking("standby", KILLS_ITSELF + clock_ahead(3))
    with device.at_the_keyboard():
        _killed_in_its_first_copy(server, standby)
        _a_restore(server, standby)
        stream = Stream(server)
        with stream.playing(server):
            _off_for_long(server, standby, stream)
            _the_standbys_disk_fills(server, standby, stream, standbys_disk)
            assert stream.refusals == []
            _the_servers_disk_fills(server, standby, stream, servers_disk)
        _a_take_over_with_an_old_copy(server, standby, stream, standbys_disk)
    assert "Traceback" not in server.server.output + standby.server.output


def _killed_in_its_first_copy(server, standby):
    (standby.home / "has").touch()
    standby._token = standby.environment["DEADBUTTON_TOKEN"] = server.token
    standby.launch("standby", server.url, "--port", str(standby.port))
    killed(standby)
    caught_up(serve(standby))


def _a_restore(server, standby):
    (backup := server.home.with_name("backup")).write_bytes(server.api().request("GET", "/backup").content)
    server.api().create("After the backup")
    caught_up(standby)
    server.stop()
    assert litestreams(server) == []
    until(lambda: "Nothing answers" in (overview(standby)["problem"] or ""))
    assert server.run("restore", backup).returncode == 0
    serve(server)
    caught_up(standby)
    (saved,) = standby.home.glob("backups/before-new-copy*")
    with closing(sqlite3.connect(saved)) as data:
        assert data.execute("SELECT name FROM tournament_tournament").fetchall() == [("After the backup",)]
    assert len(list(standby.home.glob("standby/*"))) == 1


def _kill_with_files_unapplied(standby):
    (applying,) = litestreams(standby)
    applying.suspend()
    until(lambda: len(list(standby.home.glob("standby/*/ltx/0/*"))) >= 2)
    standby.stop(signal.SIGKILL)
    killed(standby)


def _off_for_long(server, standby, stream):
    log = server.home / "deadbutton.sqlite3-wal"
    stream.goes_on()
    _kill_with_files_unapplied(standby)
    until(lambda: "standby_behind_seconds" in alerts(server))
    restarts = _restarts_of(log)
    until(lambda: _restarts_of(log) != restarts)
    assert litestreams(server)
    (server.home / "an-hour-later").touch()
    until(lambda: not litestreams(server) and not (server.home / "for-the-standby").exists())
    restarts = _restarts_of(log)
    until(lambda: _restarts_of(log) != restarts)
    assert log.stat().st_size < 10**7

    caught_up(serve(standby))
    until(lambda: "standby_behind_seconds" not in alerts(server))


def _restarts_of(log):
    """Returns the salt in its header, which changes whenever SQLite writes it from the start again."""
    with log.open("rb") as file:
        return file.read(24)[16:]


def _both_say(words, *computers):
    until(lambda: all(words in (overview(one)["problem"] or "") for one in computers))


def _both_are_well(server, standby):
    caught_up(standby)
    until(lambda: not any(overview(one)["problem"] for one in (server, standby)))


def _the_standbys_disk_fills(server, standby, stream, disk):
    disk.fill()
    _both_say("standby’s disk is full", server, standby)
    assert standby.api().refused("/standby/take-over") == (503, "take_over_failed")
    disk.fill(but_megabytes=10)
    assert standby.api().refused("/standby/take-over") == (503, "standby_disk_full")
    stream.goes_on()
    until(lambda: {"standby_problem", "standby_behind_seconds"} & set(alerts(server)))
    disk.free()
    _both_are_well(server, standby)


def _the_servers_disk_fills(server, standby, stream, disk):
    disk.fill(but_megabytes=20)
    caught_up(standby)
    assert stream.refusals == []
    disk.fill()
    _both_say("server’s disk is nearly full", server, standby)
    disk.free()
    stream.goes_on()
    _both_are_well(server, standby)
    assert set(stream.refusals) <= {"unavailable"}


def _a_take_over_with_an_old_copy(server, standby, stream, disk):
    with stream.playing(server):
        _kill_with_files_unapplied(standby)
        stream.goes_on(20)
        clock = level_ends(stream.event)
        server.stop(signal.SIGKILL)
    assert overview(serve(standby))["can_take_over"]
    disk.fill()
    assert standby.api().refused("/standby/take-over") == (503, "take_over_failed")
    disk.free()
    for step in ("remove_the_data", "signed"):
        (standby.home / step).touch()
        with pytest.raises(httpx.TransportError):
            take_over(standby)
        killed(standby)
        assert "take over again" in overview(serve(standby))["problem"]
    take_over(standby)
    assert_the_clock_is_right(stream.event.by(standby.api()), clock)
    stream.send_again(standby)
    print("An old copy:", tally := stream.tally(standby, left_behind(serve(server))["actions"]))
    assert tally.lost >= 20


ONE_MORE_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("tournament", {last!r})]
    operations = [migrations.RunSQL("CREATE TABLE of_a_newer_release (id integer)")]
"""
OWN_RELEASE = """
import sys
from django.conf import settings
if (settings.HOME / "release").exists():
    sys.path.append(str(settings.HOME / "release"))
    settings.MIGRATION_MODULES = {"tournament": "newer"}
"""


def upgrade(computer):
    own = shutil.copytree(ROOT / "tournament" / "migrations", computer.home / "release" / "newer")
    last = max(path.stem for path in own.glob("0*.py"))
    (own / "9999_newer.py").write_text(ONE_MORE_MIGRATION.format(last=last))


def test_a_newer_standby_upgrades_its_copy_an_older_one_waits_and_an_hours_error_moves_no_clock(lan):
    first, second, device = (lan.computer(f"192.168.1.{last}") for last in (20, 21, 99))
    older = first.serve(server=first.forking("older", OWN_RELEASE))
    newer = second.forking("newer", OWN_RELEASE + clock_ahead(-3600))
    upgrade(newer)
    with device.at_the_keyboard():
        stream = Stream(older)
        clock = level_ends(stream.event)
        caught_up(follow(newer, older))
        with stream.playing(older):
            stream.goes_on()
            take_over(newer)
        with closing(sqlite3.connect(newer.home / "deadbutton.sqlite3")) as data:
            data.execute("SELECT * FROM of_a_newer_release")
        assert_the_clock_is_right(stream.event.by(newer.api()), clock)

        become_the_standby(older, newer)
        _both_say("release is older", older, newer)
        assert not overview(older)["can_take_over"]
        assert older.api().refused("/standby/take-over") == (409, "older_standby")
        with stream.playing(newer):
            stream.goes_on()
        caught_up(older)
        newer.stop(signal.SIGKILL)
        older.stop()
        upgrade(older)
        take_over(serve(older))
        assert_the_clock_is_right(stream.event.by(older.api()), clock)
        print("Other releases:", stream.tally(older))
    assert "Traceback" not in older.server.output + newer.server.output
