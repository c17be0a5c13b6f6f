import json
import select

from tests.site.knocking import knock
from tests.support.processes import SET_UP

# The door lets one in every 50 ms, as if taps never stopped.
SLOW_DOOR = f"""{SET_UP}
from tournament.live import giving_way
giving_way._STRETCH, giving_way._LONGEST_PAUSE, giving_way._is_busy = 0, 0.05, lambda: True
"""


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


def test_an_open_socket_is_heard_before_the_phones_that_wait(deadbutton):
    room = deadbutton(prelude=SLOW_DOOR).start()
    event = room.api().seated(6)
    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(100)]
    assert tablet.connection.ping().wait(40)
    assert select.select(phones[-10:], [], [], 0)[0] == []
    for phone in phones:
        phone.close()
