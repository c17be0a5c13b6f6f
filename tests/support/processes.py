"""Real servers on free loopback ports, each with scratch data."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx
import psycopg
import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.api import PLAIN_HTTP, Api
from tests.support.forking import Fork, run_in_a_fork
from tests.support.replies import check_message
from tournament.bench import scratch
from tournament.bench.scratch import Process, free_port, listening, until


def one_line(result):
    """Returns the one line with which a command failed."""
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


PASSWORD = "river-card-2am"


def cookies_after(server, path, **form):
    """The cookies of a browser that has sent this form."""
    browser = httpx.Client(base_url=server.url, **PLAIN_HTTP)
    browser.get(path)
    assert (
        browser.post(path, data=form | {"csrfmiddlewaretoken": browser.cookies["deadbutton_csrf"]}).status_code == 302
    )
    return dict(browser.cookies)


def signed_in(server, path, **form):
    """The Cookie header of a browser that has sent this form."""
    return "; ".join(f"{name}={value}" for name, value in cookies_after(server, path, **form).items())


ROOT = Path(__file__).resolve().parents[2]
# The start of a prelude that changes the settings or imports a module that needs them.
SET_UP = "import django, os; os.environ['DJANGO_SETTINGS_MODULE'] = 'tournament.site.settings'; django.setup()\n"
# In place of half a second for each log-in. A restart needs it too, or a new hash would end the person's other log-ins.
_FEW_ROUNDS = "from django.contrib.auth import hashers; hashers.PBKDF2PasswordHasher.iterations = 1000\n"


def missing(what):
    """Skips the test for want of a program, or fails it in CI."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"{what} is not installed")


@contextmanager
def installed():
    try:
        yield
    except scratch.NotInstalled as absent:
        missing(absent)


def program(name, *folders):
    with installed():
        return scratch.program(name, *folders)


_DATA = "deadbutton.sqlite3"


@cache
def _new_data():
    """Returns a new database and its one token. Making those anew would double what each test's server costs."""
    with TemporaryDirectory() as folder:
        first = Deadbutton(Path(folder))
        token = first.token
        with closing(sqlite3.connect(first.home / _DATA)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return (first.home / _DATA).read_bytes(), token


class Cluster(scratch.PostgreSQL):
    """A PostgreSQL whose new databases are copies of one that has been set up, since migrating takes seconds."""

    def __init__(self):
        super().__init__()
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")  # or a stop flushes every test's files, one by one
            connection.execute("SELECT pg_reload_conf()")

    def empty_database(self):
        return super().new_database()

    def new_database(self):
        name = f"copy_{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {self._template}")
        return self.url(name)

    @cached_property
    def _template(self):
        url = self.empty_database()
        with TemporaryDirectory() as folder:
            set_up = Deadbutton(Path(folder), DATABASE_URL=url).run("token", "--list")
        assert set_up.returncode == 0, set_up.stderr
        return url.rpartition("/")[2]


class _ForkedServer(Process):
    def __init__(self, prelude, arguments, log, environment):
        self.log = log
        log.touch()
        self.process = Fork(prelude, arguments, environment, os.devnull, log, log)


class Deadbutton:
    """One data folder, with ways to run the `deadbutton` command and a server on it."""

    def __init__(self, home, prelude=None, forked=True, **environment):
        """`prelude` is Python that runs in the server's process first, to break something on purpose.

        Unless that begins with `SET_UP`, it may have to run before any library loads. So then, as without `forked`,
        every process is a new interpreter, and hashes passwords in full.
        """
        self._forked = forked and (not prelude or prelude.startswith(SET_UP))
        self._prelude = (_FEW_ROUNDS if self._forked else "") + (prelude or "")
        self.home = home
        self.port = free_port()
        self.server = None
        self._token = None
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [sys.executable, str(ROOT / "manage.py")]
        if self._prelude:
            self._command = [sys.executable, "-c", f"{self._prelude}\nfrom tournament.site.cli import main; main()"]
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
        }
        own = {"DEADBUTTON_HOME": str(home), "PYTHONPATH": str(ROOT), "DEADBUTTON_DISCOVERY": "off"}
        self.environment = inherited | own | environment
        home.mkdir(parents=True, exist_ok=True)

    def run(self, *arguments, timeout=120, input=""):
        arguments = [*map(str, arguments)]
        if self._forked:
            return run_in_a_fork(self._prelude, arguments, self.environment, timeout, input)
        command = [*self._command, *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=timeout, input=input
        )

    def spawn(self, *arguments):
        return Process([*self._command, *arguments], self._log(arguments[-1]), env=self.environment)

    def _log(self, name):
        return self.home.with_name(f"{name.strip('-')}-{self.port}.log")

    def with_data(self):
        """Gives a folder that has no data a copy of `_new_data`."""
        if not ("DATABASE_URL" in self.environment or (self.home / _DATA).exists()):
            data, self._token = _new_data()
            (self.home / _DATA).write_bytes(data)
        return self

    def start(self, *more, from_nothing=False):
        """Serves the folder's data. If it has none, it gets a copy of `_new_data`, unless `serve` is to make it."""
        if not (from_nothing or "--demo" in more):
            self.with_data()
        self.launch("serve", *more, "--port", str(self.port))
        try:
            until(lambda: self.server.process.poll() is not None or self.healthy())
        except TimeoutError:
            self.stop()  # or it would slow every later test
            raise
        assert self.server.process.poll() is None, self.server.output
        return self

    def launch(self, *arguments):
        """Starts a command as this folder's server, and does not wait for it."""
        if self._forked and not self.server:
            self.server = _ForkedServer(self._prelude, [*arguments], self._log(arguments[-1]), self.environment)
        else:  # forks share the seed of Python's hashes, which a real restart changes
            self.server = self.spawn(*arguments)

    def healthy(self):
        try:
            return listening(self.port) and httpx.get(f"{self.url}/healthz", timeout=20, **PLAIN_HTTP).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGTERM):
        if self.server:
            self.server.stop(how)

    def link(self, word):
        return until(lambda: re.findall(rf"http://\S*{word}\S*", self.server.output))[-1]

    @property
    def token(self):
        if self._token is None:
            made = self.run("token", "Tests")
            assert made.returncode == 0, made.stderr
            self._token = made.stdout.splitlines()[-1]
        return self._token

    def api(self, token=None):
        return Api.over_http(self.url, token or self.token)

    def watch(self, path, token=None, **headers):
        if token is not False and not path.startswith("public"):
            headers["Authorization"] = f"Bearer {token or self.token}"
        return Socket(f"ws://127.0.0.1:{self.port}/ws/v1/{path}", headers)


class Socket:
    def __init__(self, url, headers, **options):
        self._open = connect(url, additional_headers=headers, proxy=None, max_queue=None, **options)
        self.connection = self._open.__enter__()
        self.seen = []
        self._url = url

    def next(self):
        self.seen.append(json.loads(self.connection.recv(timeout=40)))
        check_message(self._url, self.seen[-1])
        return self.seen[-1]

    def current_at(self, version):
        """Reads until it has been told of this version, and returns the latest data."""
        deadline = time.monotonic() + 40
        while not self.seen or self.seen[-1]["version"] < version:
            assert time.monotonic() < deadline
            self.next()
        return next(message["data"] for message in reversed(self.seen) if "data" in message)

    def first_or_code(self):
        try:
            return self.next()["type"]
        except ConnectionClosed:
            return self.connection.close_code
        finally:
            self.close()

    def closed_with(self):
        deadline = time.monotonic() + 40
        with suppress(ConnectionClosed):
            while self.next():
                assert time.monotonic() < deadline
        return self.connection.close_code

    def close(self):
        self.connection.close()
