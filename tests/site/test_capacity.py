"""A server at its computer's limit on open files."""

import httpx
import pytest

from tests.site.knocking import ADMITTED, LIMITED, TURNED_AWAY, ask, is_open, knock
from tournament.bench.scratch import until

UNAWARE = f"{LIMITED}; from tournament import network; network.most_open_files = lambda: 65_536"


@pytest.fixture
def crowd():
    """Opens connections one at a time, and returns those that were answered as asked."""
    opened = []

    def gather(count, connect, answer=ADMITTED):
        found = []
        for _one in range(count):
            opened.append(connect())
            if (start := opened[-1].recv(12)) == answer:
                found.append(opened[-1])
            else:
                assert start == TURNED_AWAY
        return found

    gather.leave = lambda: [connection.close() for connection in opened]
    yield gather
    gather.leave()


def still_open(connections):
    return sum(map(is_open, connections))


@pytest.mark.parametrize("prelude", [LIMITED, UNAWARE], ids=["known", "met by surprise"])
def test_spectators_are_turned_away_the_director_is_told_and_play_goes_on(deadbutton, crowd, prelude):
    room = deadbutton(prelude=prelude).start()
    event, api = room.api().seated(6), room.api()
    assert "connection_limit" not in api.get("/status")["alerts"]
    phones = [knock(room, f"public/tournaments/{event.id}/phone") for _phone in range(300)]
    answers = [phone.recv(12) for phone in phones]
    assert 80 < answers.count(ADMITTED) < 307
    assert answers.count(ADMITTED) + answers.count(TURNED_AWAY) == 300
    tablet = room.watch(f"tournaments/{event.id}/tables/1")
    assert len(tablet.current_at(event.bust("1-1")["version"])["seats"]) == 5
    assert 80 < api.get("/status")["alerts"]["connection_limit"] < 307
    assert "spectators are being turned away" in room.server.output
    for phone in phones:
        phone.close()
    until(lambda: httpx.get(f"{room.url}/t/{event.id}", trust_env=False).status_code == 200)
    if prelude == LIMITED:
        room.stop(), room.start()
        assert "connection_limit" not in room.api().get("/status")["alerts"]


def test_phones_make_room_for_big_screens_and_both_for_tablets(deadbutton, crowd):
    room = deadbutton(prelude=LIMITED).start()
    event = room.api().seated(6)
    phones = crowd(110, lambda: knock(room, f"public/tournaments/{event.id}/phone"))
    screens = crowd(30, lambda: knock(room, f"public/tournaments/{event.id}/board"))
    assert len(screens) == 30
    until(lambda: still_open(phones) <= 69)

    def tablets(count):
        return crowd(count, lambda: knock(room, f"tournaments/{event.id}/tables/1", room.token))

    first = tablets(40)
    until(lambda: still_open(phones) <= 29)
    assert still_open(screens) == 30
    second = tablets(80)  # more than all the spectators had
    until(lambda: still_open(phones + screens) == 0)
    assert still_open(first + second) == 120


def test_the_staffs_pages_load_whole_in_a_full_room(deadbutton, crowd):
    room = deadbutton(prelude=LIMITED).start()
    event = room.api().seated(6)
    crowd(110, lambda: knock(room, f"public/tournaments/{event.id}/phone"))
    refused = httpx.get(f"{room.url}/t/{event.id}", trust_env=False)
    assert refused.status_code == 503
    assert "<h1>The server is busy." in refused.text
    assert 'http-equiv="refresh"' in refused.text
    page = httpx.get(f"{room.url}/login", trust_env=False).text
    files = {part.partition('"')[0] for part in page.split('="/')[1:] if part.startswith(("static/", "t/words"))}
    assert len(files) > 3
    assert {httpx.get(f"{room.url}/{file}", trust_env=False).status_code for file in files} == {200}


def test_connections_that_browsers_keep_for_pages_go_first_and_alarm_nobody(deadbutton, crowd):
    room = deadbutton(prelude=LIMITED).start()
    event = room.api().seated(6)
    phones = []
    for _phone in range(60):
        assert len(crowd(6, lambda: ask(room, "/t/words.js"), b"HTTP/1.1 200")) == 6
        phones += crowd(1, lambda: knock(room, f"public/tournaments/{event.id}/phone"))
    assert still_open(phones) == 60
    assert "connection_limit" not in room.api().get("/status")["alerts"]
