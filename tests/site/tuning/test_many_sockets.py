"""The loop that Windows has, run here with a `select()` that has the limit of Windows."""

import json

from tests.site.knocking import ADMITTED, ask, hears, knock
from tournament import network

AS_ON_WINDOWS = """
import select, selectors

def at_most_512(readers, writers, _failures, timeout=None):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    if not readers and not writers:
        raise OSError(10022, "An invalid argument was supplied")
    poll = select.poll()  # since the select() of Linux takes no descriptor above 1,023
    for one in {*readers, *writers}:
        poll.register(one, select.POLLIN * (one in readers) | select.POLLOUT * (one in writers))
    ready = dict(poll.poll(None if timeout is None else timeout * 1000))
    readable = [one for one in readers if ready.get(one, 0) & ~select.POLLOUT]
    return readable, [one for one in writers if ready.get(one, 0) & ~select.POLLIN], []

select.select = at_most_512
selectors.SelectSelector._select = staticmethod(at_most_512)
selectors.DefaultSelector = selectors.SelectSelector
"""


def test_1200_phones_and_600_kept_connections_all_work_and_so_does_play(deadbutton):
    network.allow_many_sockets()
    room = deadbutton(prelude=AS_ON_WINDOWS).start()
    event = room.api().seated(6)
    kept = [ask(room, "/t/accent.css") for _browser in range(600)]
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(1200)]
    assert all(hears(connection, "\r\n\r\n") for connection in kept)
    assert {phone.recv(12) for phone in phones} == {ADMITTED}

    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    assert tablet.connection.ping().wait(40)  # its socket is in the last batch
    assert len(tablet.current_at(event.bust("1-1")["version"])["seats"]) == 5
    assert all(hears(phone, json.dumps("players_left") + ":5") for phone in phones)
    for connection in (kept[0], kept[-1]):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert hears(connection, '{"ok":true}')
    for connection in kept + phones:
        connection.close()
    assert room.healthy()
    assert "Traceback" not in room.server.output
