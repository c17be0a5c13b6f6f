"""Real processes fail, with sockets connected. A confirmed command is never lost, and never applied twice."""

import asyncio
import resource
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx
import psycopg
import pytest
from websockets.asyncio.client import connect

from tests.support.api import levels, refusal
from tests.support.processes import SET_UP, Socket
from tournament.bench.scratch import until

NO_LOCK = f"""{SET_UP}
from django.db.models import QuerySet
QuerySet.select_for_update = lambda self, **options: self
"""


def test_a_kill_in_a_stream_of_commands_loses_and_repeats_nothing(deadbutton, database):
    room = deadbutton(**database).start()
    event = room.api().seated(6, buy_in=100, levels=levels(60))
    before, confirmed = event.state()["clock"], {}
    room.watch(f"tournaments/{event.id}/floor").next()

    def register(api, n):
        return api.request("POST", f"{event.path}/entries", {"players": [{"name": f"P{n}"}]}, key=f"k{n}").json()

    def stream(numbers):
        api = room.api()
        for n in numbers:
            try:
                confirmed[n] = register(api, n)
            except httpx.TransportError:
                return

    with ThreadPoolExecutor(4) as desks:
        for desk in range(4):
            desks.submit(stream, range(desk, 120, 4))
        until(lambda: len(confirmed) >= 20)
        room.stop(signal.SIGKILL)
    assert len(confirmed) < 120
    event = event.by(room.start().api())
    assert {f"P{n}" for n in confirmed} <= {entry["name"] for entry in event.entries()}
    retried = {n: register(event.api, n) for n in range(120)}
    assert {n: retried[n] for n in confirmed} == confirmed
    assert sorted(entry["name"] for entry in event.entries()[6:]) == sorted(f"P{n}" for n in range(120))
    after = event.state()
    passed = datetime.fromisoformat(after["clock"]["as_of"]) - datetime.fromisoformat(before["as_of"])
    assert before["remaining_ms"] - after["clock"]["remaining_ms"] == round(passed.total_seconds() * 1000)
    assert (after["prize_pool"], after["version"]) == (12_600, 123)


def test_screens_on_one_process_follow_another_while_redis_comes_and_goes(deadbutton, postgresql, redis):
    shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    one, two = deadbutton(**shared).start(), deadbutton(**shared).start()
    event = one.api().seated(9)
    table = two.watch(f"tournaments/{event.id}/tables/1")
    table.next()

    def follows(hand):
        """The news comes before a second heartbeat does, and heartbeats are under five seconds apart."""
        seen, version = len(table.seen), event.do("deal", table=1, hand=hand)["version"]
        assert table.current_at(version)["hand"] == hand
        assert len([message for message in table.seen[seen:] if message["version"] < version]) <= 1

    follows(1)
    until(lambda: any(c["kind"] == "table" for c in event.api.get("/status")["connected"]))
    table.current_at(event.do("message", text="Caught up")["version"])
    redis.stop()
    follows(2), follows(3)
    until(lambda: event.api.get("/status")["redis"] is False)
    table.current_at(event.do("message", text="")["version"])
    redis.start()
    follows(4)
    until(lambda: event.api.get("/status")["redis"] and two.api().get("/status")["redis"])
    assert [server.server.output.count("Redis is") for server in (one, two)] == [2, 2]
    assert "Traceback" not in one.server.output + two.server.output


def test_a_hint_crosses_redis_with_no_look_at_the_database(deadbutton, postgresql, redis):
    shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    never_looks = SET_UP + "from tournament.live import lane; lane._LOOK_EVERY = 3600"
    one, two = deadbutton(**shared).start(), deadbutton(prelude=never_looks, **shared).start()
    until(lambda: all(server.api().get("/status")["redis"] for server in (one, two)))
    event = one.api().seated(9)
    board = two.watch(f"public/tournaments/{event.id}/board")
    board.next()
    assert board.current_at(event.bust("1-1")["version"])["players_left"] == 8


def test_postgresql_restarting_is_a_503_and_the_server_recovers(deadbutton, postgresql):
    room = deadbutton(DATABASE_URL=postgresql.new_database()).start()
    event = room.api().seated(6)
    table = room.watch(f"tournaments/{event.id}/tables/1")
    table.next()
    deal = ("POST", f"{event.path}/deal", {"table": 1, "hand": 1}, "k")
    postgresql.stop()
    try:
        assert refusal(event.api.request(*deal)) == (503, "unavailable")
        assert not room.healthy()
    finally:
        postgresql.start()
    assert table.current_at(event.api.request(*deal).json()["version"])["hand"] == 1
    assert room.healthy()
    assert "Traceback" not in room.server.output


def test_the_first_command_after_postgresql_restarts_gets_past_a_pool_of_dead_connections(deadbutton, postgresql):
    url = postgresql.new_database()
    room = deadbutton(DATABASE_URL=url).start()
    event = room.api().seated(6)

    def connections_after_a_rush():
        race(room, f"{event.path}/message", [{"text": str(n)} for n in range(16)])
        with psycopg.connect(url) as database:
            return database.execute(
                "SELECT numbackends FROM pg_stat_database WHERE datname = current_database()"
            ).fetchone()[0]

    until(lambda: connections_after_a_rush() >= 9)
    postgresql.stop()
    postgresql.start()
    event.do("deal", table=1, hand=1)
    assert event.table(1)["hand"] == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux's limit on another process's files")
def test_a_disk_that_takes_no_more_is_a_503_and_the_server_recovers(deadbutton):
    room = deadbutton().start()
    event = room.api().seated(6)
    table = room.watch(f"tournaments/{event.id}/tables/1")
    table.next()
    deal, pid = ("POST", f"{event.path}/deal", {"table": 1, "hand": 1}, "k"), room.server.process.pid
    full = (room.home / "deadbutton.sqlite3-wal").stat().st_size
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
    assert refusal(event.api.request(*deal)) == (503, "unavailable")
    until(lambda: not room.healthy())
    assert event.table(1)["hand"] == 0
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert table.current_at(event.api.request(*deal).json()["version"])["hand"] == 1


def race(room, path, bodies):
    apis, gun = [room.api() for _ in bodies], threading.Barrier(len(bodies))

    def run(api, body):
        gun.wait()
        response = api.request("POST", path, body)
        return {200: "done", 500: "crashed"}.get(response.status_code) or response.json()["code"]

    with ThreadPoolExecutor(len(bodies)) as clients:
        return sorted(clients.map(run, apis, bodies))


def races(room):
    api = room.api()
    seat = api.seated(8)
    assert race(room, f"{seat.path}/entries", [{"players": [{"name": f"P{n}"}]} for n in range(32)]) == ["done"] * 32
    assert (seat.sizes(), seat.state()["alternate_count"]) == ({1: 9}, 31)
    bust = api.seated(5, 5)
    bodies = [{"players": [{"entry": entry}]} for entry in bust.ids("1-1", "2-1")] * 16
    assert race(room, f"{bust.path}/bust", bodies) == ["already_out"] * 30 + ["done"] * 2
    assert sorted(bust.places().values()) == [9, 10]
    broken = api.seated(6, 6, 6)
    assert race(room, f"{broken.path}/break-table", [{"table": 3}] * 32) == ["done"] + ["table_closed"] * 31
    assert broken.sizes() == {1: 9, 2: 9}


def test_32_clients_race_for_one_seat_one_bust_and_one_break(deadbutton, database):
    races(deadbutton(**database).start())


def test_the_races_are_lost_without_the_lock(deadbutton, postgresql):
    room = deadbutton(prelude=NO_LOCK, DATABASE_URL=postgresql.new_database()).start()
    with pytest.raises(AssertionError, match="clash"):
        races(room)


def test_a_client_that_never_reads_is_dropped_and_holds_up_nobody(server):
    long = [level | {"note": "n" * 200} for level in levels(*[20] * 500)]
    event = server.api().seated(6, levels=long)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", server.port))
    deaf.sendall(
        f"GET /ws/v1/public/tournaments/{event.id}/board HTTP/1.1\r\nHost: room\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    board = Socket(f"ws://127.0.0.1:{server.port}/ws/v1/public/tournaments/{event.id}/board", {})

    def watching():
        return sum(one["count"] for one in event.api.get("/status")["connected"] if one["kind"] == "board")

    until(lambda: watching() == 2)
    for turn in range(300):
        assert board.current_at(event.do("message", text=str(turn))["version"])["message"] == str(turn)
        if watching() == 1:
            break
    assert watching() == 1
    deaf.close()


def test_1100_tablets_reconnect_at_once(deadbutton, database):
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    room = deadbutton(**database).start()
    event = room.api().create(tables=1100, table_size=2)
    event.register(*map(str, range(2200)))
    version = event.do("start")["version"]
    headers = {"Authorization": f"Bearer {room.token}"}
    room.stop(signal.SIGKILL)
    room.start()

    async def tablet(number, everyone):
        url = f"ws://127.0.0.1:{room.port}/ws/v1/tournaments/{event.id}/tables/{number}"
        async with connect(url, additional_headers=headers, proxy=None, open_timeout=90) as socket:
            first = await socket.recv()
            await everyone.wait()
            return f'"version":{version}' in first and f'"data":{{"number":{number},' in first

    async def all_of_them():
        everyone = asyncio.Barrier(1100)
        return await asyncio.wait_for(asyncio.gather(*(tablet(n, everyone) for n in range(1, 1101))), 120)

    assert asyncio.run(all_of_them()) == [True] * 1100


ANOTHER_TWISTED = f"""{SET_UP}
from tournament.site.tuning import broadcasts
broadcasts._unsent = lambda transport: transport._a_buffer_that_was_renamed
"""


def test_a_twisted_with_other_insides_is_logged_once_and_screens_still_follow(deadbutton):
    room = deadbutton(prelude=ANOTHER_TWISTED).start()
    event = room.api().seated(6)
    boards = [room.watch(f"public/tournaments/{event.id}/board") for _screen in range(2)]
    assert [board.next()["data"]["players_left"] for board in boards] == [6, 6]
    version = event.bust("1-1")["version"]
    assert [board.current_at(version)["players_left"] for board in boards] == [5, 5]
    assert room.server.output.count("This release of Twisted") == 1
