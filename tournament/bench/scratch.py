"""Throwaway processes on free loopback ports. The tests use them too."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from psycopg import sql

_T = TypeVar("_T")
_AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


class NotInstalled(Exception):
    pass


def program(name: str, *folders: Path | str) -> str:
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if found is None:
        raise NotInstalled(name)
    return found


def yielding() -> list[str]:
    """Returns the start of a command that gets only processor time which nothing else wants, where the system can."""
    return ["chrt", "--idle", "0"] if shutil.which("chrt") else ["nice", "-n", "19"] if shutil.which("nice") else []


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def until(condition: Callable[[], _T], seconds: float = 60) -> _T:
    """Polls a condition until it returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        time.sleep(0.05)
    return found


class Process:
    def __init__(self, command: Sequence[str | Path], log: Path, **options: Any) -> None:
        self.log = log
        with log.open("ab") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, stdin=subprocess.DEVNULL, **options)

    @property
    def output(self) -> str:
        return self.log.read_text()

    def stop(self, how: int = signal.SIGTERM) -> None:
        if self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(15)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()


class Redis:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self) -> None:
        command = [program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._process = Process(command, self._folder / "redis.log", cwd=self._folder)
        until(lambda: listening(self.port))

    def stop(self) -> None:
        self._process.stop()


class PostgreSQL:
    def __init__(
        self, replica_of: "PostgreSQL | None" = None, *, within: Path | None = None, under: Sequence[str] = ()
    ) -> None:
        """Its folder is made `within` another, and its programs run `under` a command."""
        self._under = under
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._bin = Path(program("initdb", *debian)).parent
        self._folder = Path(tempfile.mkdtemp(prefix="deadbutton-pg-", dir=within))
        self.port = free_port()
        self._made = 0
        # PostgreSQL refuses to run as root.
        self._user: dict[str, Any] = {"user": "postgres", "cwd": self._folder} if _AS_ROOT else {}
        if _AS_ROOT:
            shutil.chown(self._folder, "postgres")
        maker, *options = ["initdb", "-U", "deadbutton", "-A", "trust", "-E", "UTF8"]
        if replica_of:
            maker, *options = ["pg_basebackup", "-d", replica_of.url("postgres"), "-R", "-c", "fast"]
        options += ["-D", str(self._folder / "data"), "-N"]
        subprocess.run([*under, program(maker, *debian), *options], check=True, capture_output=True, **self._user)
        self.start()

    def start(self) -> None:
        options = ["-D", str(self._folder / "data"), "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        self.process = Process([*self._under, self._bin / "postgres", *options], self._folder / "log", **self._user)
        until(self._answers)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database: str) -> str:
        return f"postgres://deadbutton@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        self._made += 1
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE room{self._made}")
        return self.url(f"room{self._made}")

    def stream_from(self, server: "PostgreSQL | None") -> None:
        """Connects a replica to its server, or cuts it off, and waits until that is so."""
        source = server.url("postgres") if server else ""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL("ALTER SYSTEM SET primary_conninfo = {}").format(source))
            connection.execute("SELECT pg_reload_conf()")
            until(lambda: connection.execute("SELECT FROM pg_stat_wal_receiver").rowcount == bool(server))

    def stop(self) -> None:
        self.process.stop(signal.SIGINT)

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self._folder)
