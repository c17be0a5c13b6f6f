"""One port that speaks both TLS and plain HTTP."""

import ssl
import subprocess

import httpx
import pytest

from tests.site.knocking import ADMITTED, LIMITED, is_open, knock
from tests.support.processes import SET_UP, Socket, program
from tournament.bench.scratch import until


def issue(pem):
    """Writes a new key and certificate, and returns a client that trusts only that one."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-"]
    names = ["-subj", "/CN=room", "-addext", "subjectAltName=IP:127.0.0.1"]
    made = subprocess.run([program("openssl"), "req", "-x509", *key, *names], check=True, capture_output=True).stdout
    pem.write_bytes(made)
    return ssl.create_default_context(cafile=pem)


@pytest.fixture
def serving(deadbutton, tmp_path):
    def start(first=""):
        pem = tmp_path / "server.pem"
        trust = issue(pem)
        given = f"""{first}\n{SET_UP}
import pathlib
from tournament.site import server
serve = server.serve
server.serve = lambda *args, **options: serve(*args[:4], pathlib.Path({str(pem)!r}))
"""
        room = deadbutton(prelude=given.lstrip()).start()
        room.pem, room.trust, room.secure = pem, trust, f"https://127.0.0.1:{room.port}"
        return room

    return start


def get(room, trust, path="/healthz", **options):
    return httpx.get(room.secure + path, verify=trust, trust_env=False, timeout=40, **options)


def test_an_encrypted_tablet_and_a_plain_screen_hear_the_same_bust(serving):
    room = serving()
    event = room.api().seated(6)
    token = {"Authorization": f"Bearer {room.token}"}
    tablet = Socket(f"wss://127.0.0.1:{room.port}/ws/v1/tournaments/{event.id}/tables/1", token, ssl=room.trust)
    screen = room.watch(f"public/tournaments/{event.id}/board")
    version = event.bust("1-1")["version"]
    assert len(tablet.current_at(version)["seats"]) == screen.current_at(version)["players_left"] == 5
    assert tablet.connection.ping().wait(40)
    tablet.close()
    until(lambda: [one["kind"] for one in room.api().get("/status")["connected"]] == ["board"])
    assert get(room, room.trust, "/api/v1/backup", headers=token).content.startswith(b"SQLite format 3")
    assert "Traceback" not in room.server.output


def test_a_new_certificate_is_served_at_once_and_a_broken_one_never(serving):
    room = serving()
    renewed = issue(room.pem)
    assert get(room, renewed).status_code == 200
    with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        get(room, room.trust)
    room.pem.write_bytes(room.pem.read_bytes()[:400])
    assert [get(room, renewed).status_code for _twice in range(2)] == [200, 200]
    assert room.server.output.count("the certificate from before stays in use") == 1


def test_encrypted_phones_are_spectators_too_when_the_room_is_full(serving):
    room = serving(LIMITED)
    event = room.api().seated(6)
    phones = []
    for _phone in range(130):
        phones.append(knock(room, f"public/tournaments/{event.id}/phone", tls=room.trust))
    until(lambda: sum(map(is_open, phones)) < 100)
    with knock(room, f"tournaments/{event.id}/tables/1", room.token, room.trust) as tablet:
        assert tablet.recv(12) == ADMITTED
    for phone in phones:
        phone.close()


def test_without_a_certificate_a_browser_that_tries_tls_first_is_not_kept_waiting(deadbutton):
    room = deadbutton().start()
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"https://127.0.0.1:{room.port}/t/", trust_env=False, timeout=40)
    assert room.healthy()
