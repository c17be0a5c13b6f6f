"""Which backups are kept, and what a crash or a reader meanwhile finds."""

import gzip
import os
import random
import subprocess
import sys

import pytest

from tests.support.processes import SET_UP
from tournament.operations import drafts, retention
from tournament.operations.removing import remove_gently

DAY = 24 * 60


@pytest.fixture
def save(settings, tmp_path, time):
    """Lets some minutes pass, and saves a stand-in for a backup: 100 kB, of which a share does not compress."""
    settings.HOME = tmp_path

    def save(minutes=10, occasion="auto", share=0.19):
        time.passes(minutes)
        path = retention.new_path(occasion)
        path.write_bytes(random.randbytes(int(100_000 * share)).ljust(100_000, b"\0"))
        return path

    return save


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(retention, "_ALWAYS_ALLOWED", 0)


def packed(path):
    return path.with_name(f"{path.name}.gz")


@pytest.mark.parametrize("as_they_come", [True, False], ids=["day by day", "left by an older release"])
def test_a_large_venues_backups_fit_in_three_times_the_newest_and_span_minutes_and_days(save, large, as_they_come):
    days = []
    for _day in range(8):
        days.append([])
        for turn in range(7):
            days[-1].append(save(10 if turn else DAY - 60))
            if as_they_come:
                retention.thin()
    retention.thin()
    *today, newest = days[-1]
    kept = set(newest.parent.iterdir())
    assert kept == {newest, *map(packed, today[-5:]), *(packed(day[-1]) for day in days[-6:-1])}
    assert sum(path.stat().st_size for path in kept) <= 300_000


def test_seven_are_kept_however_badly_they_compress(save, large):
    made = [save(share=1) for _turn in range(9)]
    retention.thin()
    assert retention.automatic() == [*map(packed, made[2:-1]), made[-1]]


def test_a_compressed_backup_is_the_same_file_as_private_and_as_old(save):
    older, _newest = save(), save()
    os.utime(older, (1000, 1000))
    data = older.read_bytes()
    retention.thin()
    assert gzip.decompress(packed(older).read_bytes()) == data
    assert (packed(older).stat().st_mtime, packed(older).stat().st_mode & 0o777) == (1000, 0o600)


def test_other_backups_are_compressed_after_a_week_and_an_owners_files_are_left(save, large):
    old, damaged = save(occasion="before-upgrade"), save(occasion="before-restore")
    others = {damaged.with_name(f"{damaged.name}-wal"), old.with_name("auto-mine.sqlite3"), old.with_name("x.sqlite3")}
    for path in others:
        path.touch()
    recent, newest = save(2 * DAY, "before-upgrade"), save(6 * DAY)
    retention.thin()
    assert set(old.parent.iterdir()) == {packed(old), damaged, recent, newest, *others}


@pytest.mark.parametrize("dies_in", ["put_in_place", "remove_gently"])
def test_a_crash_while_compressing_loses_nothing_and_is_tidied_up(save, time, deadbutton, settings, dies_in):
    room = deadbutton()
    settings.HOME = room.home
    time.now = 1_600_000_000_000  # in the other process's past
    older, newest = save(), save()
    data = older.read_bytes()
    dying = f"from tournament.operations import retention as r; r.{dies_in} = lambda *_: os._exit(9); r.thin()"
    assert subprocess.run([sys.executable, "-c", SET_UP + dying], env=room.environment).returncode == 9
    assert len(list(older.parent.iterdir())) == 3
    retention.thin()
    assert set(older.parent.iterdir()) == {packed(older), newest}
    assert gzip.decompress(packed(older).read_bytes()) == data
    assert not list(room.home.glob(".*"))


def test_a_draft_in_use_is_not_taken_for_abandoned(save):
    with drafts.draft_beside(save()) as draft:
        drafts.clear_the_abandoned()
        assert draft.exists()


def test_removing_a_backup_does_not_harm_a_copy_under_way_or_another_link(tmp_path):
    data = b"x" * 9 * 2**20
    for name in ("read", "linked", "alone"):
        (tmp_path / name).write_bytes(data)
    (link := tmp_path / "link").hardlink_to(tmp_path / "linked")
    with (tmp_path / "read").open("rb") as copying:
        for name in ("read", "linked", "alone", "absent"):
            remove_gently(tmp_path / name)
        assert len(copying.read()) == link.stat().st_size == len(data)
    assert list(tmp_path.iterdir()) == [link]
