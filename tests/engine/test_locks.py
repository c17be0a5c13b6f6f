"""A lock that is left open stops only what needs it, is named, and shows in the health check."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psycopg
import pytest
from django.db import connection

from tests.support.processes import SET_UP
from tournament.bench.scratch import until
from tournament.queries.snapshot import snapshot

SHOW = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')")
    print(*cursor.fetchone())
"""
FREEZES_IN_A_COMMAND = f"""{SET_UP}
import os
from django.db.backends.utils import CursorWrapper
from tournament.bench.scratch import until
execute = CursorWrapper.execute
def freeze(self, sql, params=None):
    if "Never stored" in str(params):
        print("frozen", flush=True)
        until(lambda: os.path.exists(os.environ["DEADBUTTON_HOME"] + "/thaw"))
    return execute(self, sql, params)
CursorWrapper.execute = freeze
"""


def outcome(response):
    return response.status_code, response.json().get("cause")


def deals(room, event, times):
    """Sends the same deal many times at once, and returns the different outcomes."""
    apis = [room.api() for _tablet in range(16)]
    with ThreadPoolExecutor(48) as tablets:
        body = {"table": 1, "hand": 1}
        return set(
            tablets.map(lambda n: outcome(apis[n % 16].request("POST", f"{event.path}/deal", body)), range(times))
        )


def test_a_row_lock_left_open_stops_one_tournament_and_fails_the_health_check(deadbutton, postgresql):
    url = postgresql.new_database()
    room = deadbutton(DATABASE_URL=url).start()
    stuck, other = room.api().seated(6), room.api().seated(6)
    with psycopg.connect(url) as stranger:
        stranger.execute("SELECT 1 FROM tournament_tournament WHERE id = %s FOR UPDATE", [stuck.id])
        until(lambda: not room.healthy())
        assert outcome(httpx.get(f"{room.url}/healthz", trust_env=False)) == (503, "locked")
        # If each waited its full time, most would find no connection left, and be refused with no cause.
        assert deals(room, stuck, 200) == {(503, "locked")}
        other.deal()
        assert stuck.state()["players_left"] == 6
    assert room.healthy()
    stuck.deal()
    assert "Traceback" not in room.server.output


def test_a_process_that_freezes_in_a_command_loses_its_lock(deadbutton, postgresql):
    url = postgresql.new_database()
    frozen = deadbutton(
        prelude=FREEZES_IN_A_COMMAND, DATABASE_URL=url, PGOPTIONS="-c idle_in_transaction_session_timeout=2s"
    ).start()
    event = deadbutton(DATABASE_URL=url).start().api().seated(6)
    with ThreadPoolExecutor(1) as floor:
        late = floor.submit(frozen.api().request, "POST", f"{event.path}/message", {"text": "Never stored"})
        until(lambda: "frozen" in frozen.server.output)
        try:
            event.deal()
        finally:
            (frozen.home / "thaw").touch()
        assert late.result().status_code == 503
    assert not event.public("board")["message"]


def test_postgresqls_time_outs_are_set_unless_the_venue_sets_its_own(deadbutton, postgresql):
    url = postgresql.new_database()
    for query, shown in {"": "5s 30s", "?options=-c%20lock_timeout%3D9s": "9s 30s"}.items():
        assert deadbutton(DATABASE_URL=url + query).run("shell", "-v0", "-c", SHOW).stdout.strip() == shown


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_inside_another_is_part_of_it():
    with snapshot():
        with snapshot():
            assert connection.connection.in_transaction
        assert connection.connection.in_transaction
    assert not connection.connection.in_transaction


def test_a_long_read_may_stand_idle(deadbutton, postgresql):
    room = deadbutton(DATABASE_URL=postgresql.new_database())
    reads = f"from tournament.queries.snapshot import snapshot\nwith snapshot(): exec({SHOW!r})\n{SHOW}"
    assert room.run("shell", "-v0", "-c", reads).stdout.splitlines() == ["5s 0", "5s 30s"]


def test_set_up_waits_for_another_process_for_longer_than_a_command_would(deadbutton, postgresql):
    url = postgresql.empty_database()
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND waitstart < clock_timestamp() - interval '0.5 s'"
    with psycopg.connect(url, autocommit=True) as upgrader:
        upgrader.execute("SELECT pg_advisory_lock(%s)", [0xDEADB0771])
        token = deadbutton(DATABASE_URL=url, PGOPTIONS="-c lock_timeout=100ms").spawn("token", "Patient")
        until(lambda: token.process.poll() is not None or upgrader.execute(waiting).fetchone())
    assert token.process.wait() == 0, token.output


def test_sqlites_lock_left_open_is_named_and_retries_do_not_queue_behind_it(deadbutton):
    room = deadbutton(prelude=SET_UP + "django.conf.settings.DATABASES['default']['OPTIONS']['timeout'] = 3").start()
    event = room.api().seated(6)
    with closing(sqlite3.connect(room.home / "deadbutton.sqlite3")) as stranger:
        stranger.execute("BEGIN IMMEDIATE")
        assert deals(room, event, 100) == {(503, "locked")}
        assert not room.healthy()
    event.deal()
