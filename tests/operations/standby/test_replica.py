"""A standby on PostgreSQL, set up as the manual says. Each computer is a network namespace."""

import shutil
import signal
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp

import psycopg

from tests.support.processes import one_line, program
from tests.support.standby import (
    become_the_standby,
    caught_up,
    duty_of,
    follow,
    left_behind,
    overview,
    serve,
    take_over,
    until,
)
from tests.support.streams import Stream
from tournament.bench.scratch import Process

URL = "postgres://deadbutton:secret@127.0.0.1/deadbutton"
ACCESS = """
local all postgres trust
host deadbutton deadbutton 127.0.0.1/32 scram-sha-256
host replication replicator 192.168.1.0/24 scram-sha-256
"""


def _program(name):
    return program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class PostgreSQL:
    """One computer's. Deadbutton's role has only the rights that the manual names."""

    def __init__(self, computer):
        self._computer = computer
        self._folder = Path(mkdtemp(prefix="deadbutton-pg-"))
        shutil.chown(self._folder, "postgres")
        self._as_its_user = {"user": "postgres", "cwd": self._folder}
        self._running = None

    def _run(self, name, *arguments, **options):
        with self._computer.at_the_keyboard():
            done = subprocess.run([_program(name), *arguments], capture_output=True, **self._as_its_user, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def set_up(self, dump):
        self._run("initdb", "-D", "data", "-E", "UTF8", "--no-sync")
        (self._folder / "data" / "pg_hba.conf").write_text(ACCESS)
        self.start()
        self.execute("CREATE ROLE deadbutton LOGIN PASSWORD 'secret'", "postgres")
        self.execute("CREATE DATABASE deadbutton OWNER deadbutton", "postgres")
        self.execute("CREATE ROLE replicator LOGIN REPLICATION PASSWORD 'secret'")
        self.execute("ALTER SYSTEM SET max_slot_wal_keep_size = '10GB'")
        self.execute("SELECT pg_reload_conf()")
        self._run("psql", URL, input=dump)

    def copy(self, other):
        self.stop()
        shutil.rmtree(self._folder / "data", ignore_errors=True)
        source = f"host={other._computer.address} user=replicator password=secret"
        self._run("pg_basebackup", "-d", source, "-D", "data", "-R", "-C", "-S", "standby", "-c", "fast", "--no-sync")
        self.start()

    def start(self):
        command = [_program("postgres"), "-D", "data", "-h", "*", "-p", "5432", "-k", self._folder, "-F"]
        with self._computer.at_the_keyboard():
            self._running = Process(command, self._folder / "log", **self._as_its_user)
        until(self._answers)

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return self.execute("SELECT 1", "postgres")
        return False

    def execute(self, statement, database="deadbutton"):
        with psycopg.connect(host=str(self._folder), user="postgres", dbname=database, autocommit=True) as connection:
            return connection.execute(statement)

    def stop(self, how=signal.SIGINT):
        if self._running:
            self._running.stop(how)

    def close(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)


def test_a_replica_is_followed_and_promoted_and_the_old_server_is_fenced_listed_and_the_next_standby(lan, postgresql):
    first, second, device = (lan.computer(f"192.168.1.{last}") for last in (20, 21, 99))
    migrated = postgresql.new_database()
    dump = subprocess.check_output([_program("pg_dump"), "--no-owner", migrated])  # migrating takes seconds
    with closing(PostgreSQL(first)) as ones, closing(PostgreSQL(second)) as twos, device.at_the_keyboard():
        ones.set_up(dump)
        one, beside_it = (serve(first.forking("one", DATABASE_URL=URL)) for _process in range(2))
        beside_it._token = one.token
        two = second.forking("two", DATABASE_URL=URL, DEADBUTTON_TOKEN=one.token)
        twos.copy(ones)
        _refusals(one, two, ones, twos)
        caught_up(follow(two, one))
        _a_cut(one, beside_it, two, lan.cut_between(first, second))

        beside_it.stop()
        listed = left_behind(one)
        ones.copy(twos)
        become_the_standby(one, two)
        assert left_behind(one) == listed
        _a_plan(two, one, ones)

        twos.copy(ones)
        become_the_standby(two, one)
        _a_kill(one, two, ones)
        assert "Traceback" not in one.server.output + beside_it.server.output + two.server.output


def _refusals(server, standby, primary, replica):
    assert "is not a replica" in one_line(server.run("standby", server.url))  # on the server's own database
    assert "may not call pg_promote" in one_line(standby.run("standby", server.url))
    replica.execute("SELECT pg_promote()")
    assert "is not a replica of the server’s database" in one_line(standby.run("standby", server.url))
    primary.execute("GRANT EXECUTE ON FUNCTION pg_promote TO deadbutton")
    until(lambda: primary.execute("SELECT FROM pg_replication_slots WHERE NOT active").rowcount)
    primary.execute("SELECT pg_drop_replication_slot('standby')")
    replica.copy(primary)


def _a_cut(old, beside_it, new, cut):
    stream = Stream(old)
    caught_up(new)
    with cut:
        with stream.playing(old):
            take_over(new)
        with stream.playing(beside_it):
            stream.goes_on()
        assert stream.refusals == []
    until(lambda: duty_of(old) == "replaced")
    for process in (old, beside_it):
        assert process.api().refused(f"{stream.event.path}/deal", table=3, hand=1) == (503, "replaced")
    print("Cut:", tally := stream.tally(new, left_behind(old)["actions"]))
    assert tally.lost == tally.confirmed


def _a_plan(old, new, replica):
    stream = Stream(old)
    with stream.playing(old):
        replica.execute("SELECT pg_wal_replay_pause()")
        until(lambda: all(overview(one)["copy"]["behind_ms"] > 3000 for one in (old, new)))
        replica.execute("SELECT pg_wal_replay_resume()")
        take_over(new)
    stream.send_again(new)
    with stream.playing(new):
        stream.goes_on()
    print("Planned:", tally := stream.tally(new, left_behind(old)["actions"]))
    assert tally.lost == 0


def _a_kill(old, new, primary):
    stream = Stream(old)
    with stream.playing(old):
        caught_up(new)
        stream.goes_on()
        primary.stop(signal.SIGQUIT)  # as in a crash, with nothing more sent or saved
        old.stop(signal.SIGKILL)
    take_over(new)
    stream.send_again(new)
    primary.start()
    print("Killed:", stream.tally(new, left_behind(serve(old))["actions"]))
