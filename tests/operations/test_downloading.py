"""A backup's download, by clients that are slow, leave, or come two at once."""

import socket
import sqlite3
from contextlib import closing, suppress

import pytest

from tests.support.computer import Computer
from tests.support.processes import SET_UP, Deadbutton
from tournament.bench.scratch import until
from tournament.operations import backups, downloading

MEGABYTES = 60  # far more than the system's buffers hold
IMPATIENT = f"""{SET_UP}
from tournament.site.tuning import slow_readers
slow_readers._PATIENCE = 3
"""


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    return Computer(tmp_path_factory.mktemp("computer"))


@pytest.fixture(scope="module")
def room(tmp_path_factory, computer):
    room = Deadbutton(tmp_path_factory.mktemp("room") / "data", prelude=computer.prelude + IMPATIENT).start()
    with closing(sqlite3.connect(room.home / "deadbutton.sqlite3")) as data:
        data.execute(f"CREATE TABLE ballast AS SELECT zeroblob({MEGABYTES * 10**6})")
    yield room
    room.stop()
    assert "Traceback" not in room.server.output


def is_tidy(room):
    return not list(room.home.glob(".*"))


def ask(room):
    """Returns a client whose download has begun, and who has read nothing."""
    client = socket.create_connection(("127.0.0.1", room.port), timeout=60)
    client.sendall(f"GET /api/v1/backup HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {room.token}\r\n\r\n".encode())
    assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    return client


def test_a_download_is_one_plain_file_of_a_known_length_and_leaves_nothing(room, tmp_path):
    response = room.api().request("GET", "/backup")
    assert "gzip" in response.request.headers["Accept-Encoding"]
    assert int(response.headers["Content-Length"]) == len(response.content) > MEGABYTES * 10**6
    (path := tmp_path / "downloaded").write_bytes(response.content)
    backups.unseal(path)
    until(lambda: is_tidy(room))


def test_a_second_download_goes_ahead_and_clients_that_leave_leave_nothing(room):
    api = room.api()
    with ask(room):
        assert len(api.request("GET", "/backup").content) > MEGABYTES * 10**6
    until(lambda: is_tidy(room))
    ask(room).close()
    until(lambda: is_tidy(room))


def test_a_client_that_does_not_read_is_sent_little_and_then_dropped(room):
    with ask(room) as client:
        until(lambda: is_tidy(room))
        received = 0
        with suppress(ConnectionResetError):
            while received < MEGABYTES * 10**6 and (part := client.recv(2**20)):
                received += len(part)
    assert received < MEGABYTES * 10**6 / 2


def test_a_download_does_not_take_the_last_of_the_disk(room, computer):
    computer.leave_free(MEGABYTES)
    response = room.api().request("GET", "/backup")
    computer.leave_free(50_000)
    assert (response.status_code, response.json()["cause"]) == (503, "disk_full")
    assert is_tidy(room)


@pytest.mark.django_db(transaction=True)
def test_a_download_that_nobody_begins_to_read_is_removed(settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path
    monkeypatch.setattr(downloading, "_FIRST_READ_WITHIN", 0)
    forgotten = downloading.BackupDownload()
    until(lambda: forgotten.closed and not list(tmp_path.glob(".*")))


@pytest.mark.django_db(transaction=True)
def test_a_flush_that_fails_midway_stops_the_backup_and_does_not_pass_for_damage(settings, tmp_path, monkeypatch):
    def fail(_path):
        raise OSError

    settings.HOME = tmp_path
    monkeypatch.setattr(backups, "_FLUSH_EVERY", 100)
    monkeypatch.setattr(backups, "flush", fail)
    with pytest.raises(OSError, match="interrupted"):
        downloading.BackupDownload()
    assert not list(tmp_path.glob(".*"))
