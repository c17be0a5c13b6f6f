"""A restore through the API, across the server's restart."""

import shutil

import httpx
import psutil
import pytest
from django.test import Client

from tests.support.api import PLAIN_HTTP, refusal
from tests.support.backups import checked, sent
from tests.support.processes import SET_UP
from tournament.access.callers import the_server
from tournament.bench.scratch import until
from tournament.engine.runner import perform
from tournament.operations.uploads import receiving, restarting

AS_ON_WINDOWS = f"""{SET_UP}
from tournament.operations import restarts
restarts._CAN_EXEC = False
"""


def outcome(room, upload):
    def ask():
        try:
            page = httpx.get(f"{room.url}/restored/{upload}", **PLAIN_HTTP)
        except httpx.TransportError:
            return None
        return page.status_code == 200 and page.text

    return until(ask)


def test_on_postgresql_a_restore_waits_for_the_other_servers_and_then_skips_numbers(deadbutton, postgresql):
    url = postgresql.new_database()
    room, other = deadbutton(DATABASE_URL=url).start(), deadbutton(DATABASE_URL=url).start()
    api = room.api()
    event = api.seated(3)
    backup = api.request("GET", "/backup").content
    event.register("Lost"), api.create("Lost too")
    upload = sent(api, backup)
    seen = checked(api, upload)
    assert (seen["contents"]["latest"], seen["replaces"]["tournaments"]) == (["Friday Deepstack"], 2)
    assert api.refused("/restore/confirm", upload=upload) == (409, "other_servers")
    other.stop()
    assert [api.post("/restore/confirm", upload=upload)["stage"] for _tap in range(2)] == ["restoring"] * 2
    assert "The backup is restored" in outcome(room, upload)
    assert api.post("/restore/confirm", upload=upload)["stage"] == "restored"
    assert api.get("/players?q=lost")["players"] == []
    assert event.register("After")["receipts"][0] > 100_000
    assert api.create().id > 1000
    assert len(list(room.home.glob("backups/before-restore-*"))) == 1
    assert not list(room.home.glob("upload-*"))


def test_without_exec_a_new_process_takes_over_and_a_failed_restore_keeps_the_data(deadbutton):
    room = deadbutton(prelude=AS_ON_WINDOWS).start()
    api = room.api()
    backup = api.request("GET", "/backup").content
    event = api.seated(3)
    upload = sent(api, backup)
    assert checked(api, upload)["stage"] == "ready"
    shutil.rmtree(room.home / "backups", ignore_errors=True)
    (room.home / "backups").touch()  # so the current data cannot be saved
    api.post("/restore/confirm", upload=upload)
    try:
        assert "The data is as it was" in outcome(room, upload)
        assert room.server.process.poll() == 0
        assert event.register("After")["receipts"] == [4]
    finally:
        for process in psutil.process_iter(["environ"]):
            if (process.info["environ"] or {}).get("DEADBUTTON_HOME") == str(room.home):
                process.kill()


@pytest.fixture
def home(settings, tmp_path):
    settings.HOME = tmp_path
    return tmp_path


def test_an_upload_keeps_to_its_size_and_its_steps_and_gives_way_to_a_newer_one(api, home, monkeypatch):
    assert api.refused("/restore/begin", sizes=[4 * 10**9, 1]) == (413, "too_large")
    first = api.post("/restore/begin", sizes=[4])["upload"]
    for piece, where in ((b"12345", {}), (b"1", {"offset": 2}), (b"1", {"number": 1})):
        assert refusal(api.upload("/restore/piece", piece, upload=first, **where)) == (422, "wrong_piece")
    assert api.refused("/restore/check", upload=first) == (409, "upload_unfinished")
    assert api.refused("/restore/confirm", upload=first) == (409, "upload_moved_on")
    second = sent(api, b"1234")
    for stale in (first, "../secret-key"):
        assert api.refused("/restore/confirm", upload=stale) == (404, "no_such_upload")
        assert refusal(api.upload("/restore/piece", b"1", upload=stale)) == (404, "no_such_upload")
    receiving.forget_an_old_upload()
    assert [path.name for path in home.glob("upload-*")] == [f"upload-{second}-0"]
    monkeypatch.setattr(receiving, "_KEPT_FOR", -1)
    receiving.forget_an_old_upload()
    assert not list(home.glob("upload-*"))
    monkeypatch.setattr(receiving, "disk_free", lambda: 1000)
    assert api.refused("/restore/begin", sizes=[500]) == (409, "no_room")


def test_a_restore_that_was_confirmed_before_a_crash_is_not_done_by_surprise(api, home):
    upload = sent(api, b"1234")
    receiving.UPLOAD.write({**receiving.find(upload), "stage": "restoring"})
    assert api.refused("/restore/begin", sizes=[1]) == (409, "restoring")
    restarting.finish()
    assert "stopped during the restore" in Client().get(f"/restored/{upload}").text


def test_only_the_welcome_link_restores_on_a_new_install_and_only_until_there_is_a_director(api, home):
    code = perform("welcome", the_server("Set-up"))["code"]

    def status(path, given):
        headers = {"X-Welcome-Code": given}
        body = {"sizes": [1]} if "restore" in path else {"folder": None}
        return Client().post(f"/api/v1{path}", body, "application/json", headers=headers).status_code

    assert [status("/restore/begin", given) for given in (code, "wrong", "")] == [200, 401, 401]
    assert status("/backups/folder", code) == 401
    assert Client().get("/welcome/wrong/restore").status_code == 404
    api.post("/staff/save", name="Dana", role="director", password="river-card-2am")
    assert status("/restore/begin", code) == 401
