"""What is confirmed must outlast a power cut. The call that macOS needs can only be watched for here."""

import os
from types import SimpleNamespace

import pytest
from django.db import connection

from tournament import flushing
from tournament.operations import backups


def test_sqlite_is_told_to_flush_every_commit_fully(db):
    with connection.cursor() as cursor:
        asked = [
            cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert asked == ["wal", 2, 1]


@pytest.mark.django_db(transaction=True)
def test_on_macos_a_backup_is_flushed_fully_before_it_gets_its_name_and_its_folder_after(monkeypatch, tmp_path):
    path, flushed = tmp_path / "night.sqlite3", []

    def note(descriptor, call):
        flushed.append((call, os.fstat(descriptor).st_ino, path.exists()))

    monkeypatch.setattr(flushing, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(flushing, "fcntl", SimpleNamespace(fcntl=note, F_FULLFSYNC="full"), raising=False)
    backups.back_up(path)
    assert flushed == [("full", path.stat().st_ino, False), ("full", tmp_path.stat().st_ino, True)]
