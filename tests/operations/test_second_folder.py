"""The copy in a second folder, made by real processes."""

import gzip
import shutil
import signal
import subprocess

import psutil
import pytest
from filelock import FileLock

from tests.support.api import refusal
from tests.support.backups import EAGER, alerts, copied, files_on, rows_of, standing
from tests.support.processes import ROOT, missing, one_line, signed_in
from tournament.bench.scratch import until
from tournament.models.access import fingerprint
from tournament.operations import backups, outside, restoring
from tournament.operations.encryption import Unlocker
from tournament.operations.formats import DataError
from tournament.operations.second_folder import copier, folder


@pytest.fixture
def stick(tmp_path):
    (path := tmp_path / "stick").mkdir()
    return path


@pytest.fixture
def opened(django_db_blocker, tmp_path):
    """Returns the rows that these files restore to."""

    def rows(files):
        with django_db_blocker.unblock():
            restoring.prepare(files, tmp_path / "opened", Unlocker(str))
        return rows_of(tmp_path / "opened")

    return rows


def test_the_whole_backup_and_its_changes_hold_every_row(deadbutton, database, stick, opened, tmp_path):
    room = deadbutton(prelude=EAGER, DEADBUTTON_BACKUP_FOLDER=str(stick), **database).start()
    api = room.api()
    event, doomed = api.seated(6, 6, buy_in=10_000), api.create("Doomed")
    api.post("/staff/save", name="Dana", role="director", password="river-card-2am")
    signed_in(room, "/login", username="Dana", password="river-card-2am")
    first = copied(api)
    assert api.refused("/backups/folder", folder=None) == (409, "folder_fixed")

    with FileLock(room.home / "second-copy.lock"):  # so that one file of changes has all of this
        event.deal(1), event.bust("1-3"), event.register("Łate")
        api.post("/tournaments/delete", tournament=doomed.id)
        event.do("swap-seats", entry=event.id_of("1-1"), other=event.id_of("2-1"), reason="Draught")
        signed_in(room, "/login", username="Dana", password="river-card-2am")
    copied(api, first)
    whole, *changes = files_on(stick)
    unchanged = fingerprint(room.token).encode()
    assert [unchanged in gzip.decompress(path.read_bytes()) for path in (whole, changes[-1])] == [True, False]
    assert room.run("backup", tmp_path / "plain").returncode == 0
    assert opened(folder.newest_in(stick)) == rows_of(tmp_path / "plain") != opened([whole])
    with pytest.raises(DataError, match="only changes"):
        opened(changes[-1:])
    with pytest.raises(DataError, match="do not belong together"):
        opened([tmp_path / "plain", changes[-1]])
    changes[-1].write_bytes(changes[-1].read_bytes()[:-9])
    with pytest.raises(DataError, match="changes is damaged"):
        opened(folder.newest_in(stick))


@pytest.fixture
def small_stick(stick):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", stick], capture_output=True).returncode:
        missing("The right to mount a small disk")
    yield stick
    subprocess.run(["umount", "--lazy", stick], capture_output=True)


def test_a_stick_that_fills_or_is_pulled_is_reported_and_keeps_its_copy(deadbutton, small_stick, opened):
    stick, api = small_stick, deadbutton(prelude=EAGER).start().api()
    event = api.seated(3)
    api.post("/backups/folder", folder=str(stick))
    first = copied(api)
    assert not standing(api)["same_disk"]
    good = opened(files_on(stick))

    (stick / "holiday.mp4").write_bytes(bytes(shutil.disk_usage(stick).free))
    event.deal(1)
    until(lambda: alerts(api) == {"second_folder_full": 1})
    assert opened(folder.newest_in(stick)) == good
    (stick / "holiday.mp4").unlink()
    copied(api, first)
    assert (alerts(api), len(opened(folder.newest_in(stick))["tables_hand"])) == ({}, 1)

    subprocess.run(["umount", "--lazy", stick], check=True)
    event.deal(1)
    until(lambda: alerts(api) == {"second_folder_gone": 1})
    assert list(stick.iterdir()) == []


# The copies' own process, on a stick that stalls while it has a file called "slow".
_STALLING = """
import os, pathlib, time
fsync = os.fsync
def stalling(file):
    path = pathlib.Path(getattr(file, "name", ""))
    while path.name == "unfinished" and (path.parents[1] / "slow").exists():
        time.sleep(0.05)
    fsync(file)
os.fsync = stalling
"""
STALLS = f"{EAGER}in_each_child += {_STALLING!r}"


def test_a_copy_that_is_killed_leaves_the_last_and_other_data_gets_another_folder(deadbutton, stick, opened):
    room = deadbutton(prelude=STALLS).start()
    api = room.api()
    event = api.seated(3)
    api.post("/backups/folder", folder=str(stick))
    copied(api)
    (whole,) = files_on(stick)
    good = whole.read_bytes()

    # An erasure makes a new whole backup due. The copy is killed, with its server, halfway through its file.
    (stick / "slow").touch()
    with FileLock(room.home / "second-copy.lock"):
        api.post("/players/erase", player=api.post("/players/save", name="Zed Gone")["player"])
    until(whole.with_name("unfinished").exists)
    (child,) = psutil.Process(room.server.process.pid).children()
    room.stop(signal.SIGKILL), child.kill()
    (stick / "slow").unlink()
    assert whole.read_bytes() == good
    assert len(opened(folder.newest_in(stick))["tournament_entry"]) == 3

    room.start()
    until(lambda: not whole.exists())
    copied(api)
    (whole,) = whole.parent.iterdir()
    good = whole.read_bytes()
    room.stop()
    assert room.run("restore", stick).returncode == 0
    assert event.by(room.start().api()).sizes() == {1: 3}
    until(lambda: len(files_on(stick)) == 2)
    assert whole.read_bytes() == good
    room.stop()
    assert "several servers" in one_line(room.run("restore", stick))


HANGS = f"""{EAGER}
import pathlib, time
exists = pathlib.Path.exists
def hanging(path, **more):
    while path.name == "deadbutton-backups.txt" and exists(path.with_name("hang")):
        time.sleep(0.05)
    return exists(path, **more)
pathlib.Path.exists = hanging
"""


def test_a_share_that_hangs_holds_nothing_up(deadbutton, stick):
    (stick / "hang").touch()
    room = deadbutton(prelude=HANGS).start()
    api = room.api()
    event = api.seated(3)
    api.post("/backups/folder", folder=str(stick))
    until(lambda: alerts(api) == {"second_folder_silent": 1})
    event.deal(1)
    assert room.watch(f"tournaments/{event.id}/floor").next()["type"] == "snapshot"
    api.post("/backups/folder", folder=None)
    until(lambda: alerts(api) == {})


def test_the_folder_setting_changes_and_reads_nothing_that_is_there(api, settings, stick, tmp_path):
    settings.HOME = tmp_path / "home"
    (settings.HOME / "backups").mkdir(parents=True)
    (precious := tmp_path / "precious").write_text("kept")
    (tmp_path / "link").symlink_to(settings.HOME)
    for path in (
        "stick",
        "",
        precious,
        tmp_path / "absent",
        settings.HOME / "backups",
        tmp_path / "link",
        ROOT / "static",
    ):
        assert refusal(api.request("POST", "/backups/folder", {"folder": str(path)})) == (422, "unusable_folder"), path
    (stick / folder.MARKER).symlink_to(precious)
    assert api.post("/backups/folder", folder=f'"{stick}"')["second_folder"]["path"] == str(stick)
    assert precious.read_text() == "kept"
    assert api.get("/venue/log")["events"][0]["summary"] == "Chose the second folder for backups."


def test_nobody_is_warned_until_receipts_have_been_uncopied_for_a_night(api, time, settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path
    monkeypatch.setattr(backups, "back_up", lambda path: path.write_text("data"))  # it cannot run in a transaction
    event = api.create()
    time.passes(7 * 24 * 60)
    event.register("Ana")
    time.passes(11 * 60)
    assert outside.hours_at_risk() == 0
    time.passes(9 * 60)
    assert outside.hours_at_risk() == 20
    download = api.request("GET", "/backup")
    assert outside.hours_at_risk() == 20
    assert download.getvalue() == b"data"
    time.passes(30 * 24 * 60)
    assert outside.hours_at_risk() == 0


@pytest.mark.parametrize(
    ("megabytes", "times", "minutes_quiet", "worn"),
    [(1, 3, 0, False), (1, 5, 0, True), (100, 5, 0, False), (100, 5, 20, True), (100, 21, 0, True)],
)
def test_a_large_whole_backup_waits_for_a_pause(db, tmp_path, megabytes, times, minutes_quiet, worn):
    last = {"whole": {"size": megabytes * 10**6}, "written": times * megabytes * 10**6, "begun": 0}
    assert copier._is_worn(last, tmp_path, minutes_quiet * 60_000) == worn
