import json
import select
import socket

import httpx

from tests.support.processes import SET_UP
from tournament.bench.scratch import until

# The door lets one in every 50 ms, as if taps never stopped.
SLOW_DOOR = f"""{SET_UP}
from tournament.live import giving_way
giving_way._STRETCH, giving_way._LONGEST_PAUSE, giving_way._is_busy = 0, 0.05, lambda: True
"""


def knock(room, path):
    """Sends a handshake, and does not wait for the answer."""
    connection = socket.create_connection(("127.0.0.1", room.port), timeout=40)
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    key = "Sec-WebSocket-Key: ZGVhZGJ1dHRvbi1iZW5jaA==\r\n"
    connection.sendall(f"GET /ws/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}{key}\r\n".encode())
    return connection


def test_a_tablet_a_tap_and_a_big_screen_pass_the_phones_that_came_first(deadbutton):
    room = deadbutton(prelude=SLOW_DOOR).start()
    event = room.api().seated(6)
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(300)]
    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    version = event.bust("1-1")["version"]
    assert len(tablet.current_at(version)["seats"]) == 5
    assert room.watch(f"public/tournaments/{event.id}/board").next()["data"]["players_left"] == 5
    assert phones[0].recv(12) == b"HTTP/1.1 101"
    assert select.select(phones[-10:], [], [], 0)[0] == []
    for phone in phones:
        phone.close()


def test_a_socket_that_has_waited_too_long_is_told_when_to_come_back(deadbutton):
    full = f"{SET_UP}from tournament.site import door; door._LONGEST_WAIT['phones'] = -1"
    room = deadbutton(prelude=full).start()
    event = room.api().seated(6)
    with knock(room, f"public/tournaments/{event.id}/phone") as phone:
        head, _blank, body = phone.makefile("rb").read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 503")
    assert b"\r\nRetry-After: " in head
    assert json.loads(body)["code"] == "busy"
    assert room.watch(f"public/tournaments/{event.id}/board").first_or_code() == "snapshot"
    assert "Traceback" not in room.server.output


def test_the_public_cannot_take_the_last_open_files(deadbutton):
    room = deadbutton(prelude="import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))").start()
    event = room.api().seated(6)
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(300)]
    assert {phone.recv(12) for phone in phones} == {b"HTTP/1.1 101", b"HTTP/1.1 503"}
    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    assert len(tablet.current_at(event.bust("1-1")["version"])["seats"]) == 5
    for phone in phones:
        phone.close()
    until(lambda: httpx.get(f"{room.url}/t/", trust_env=False).status_code == 200)


def test_an_open_socket_is_heard_before_the_phones_that_wait(deadbutton):
    room = deadbutton(prelude=SLOW_DOOR).start()
    event = room.api().seated(6)
    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(100)]
    assert tablet.connection.ping().wait(40)
    assert select.select(phones[-10:], [], [], 0)[0] == []
    for phone in phones:
        phone.close()
