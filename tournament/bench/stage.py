"""The servers under test, on scratch data."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tournament.bench.scratch import PostgreSQL, Process, Redis, free_port, listening, until
from tournament.operations.interpreter import DEADBUTTON, running

_BASELINES = running("tournament.bench.baselines")


@dataclass
class Stage:
    folder: Path
    environment: dict[str, str]
    token: str = ""
    ports: tuple[int, ...] = ()
    servers: list[Process] = field(default_factory=list)
    database: PostgreSQL | None = None

    def start(self, stack: ExitStack, command: list[str]) -> int:
        port = free_port()
        server = Process([*command, str(port)], self.folder / "log", env=self.environment)
        stack.callback(server.stop)
        self.servers.append(server)
        until(lambda: listening(port) or server.process.poll() is not None)
        if server.process.poll() is not None:
            raise ChildProcessError(server.output)
        return port

    @contextmanager
    def baseline(self, which: str) -> Iterator[int]:
        with ExitStack() as stack:
            yield self.start(stack, [*_BASELINES, which])

    def grow_the_log(self, tournament: int, events: int) -> None:
        subprocess.run(
            [*_BASELINES, "log", str(tournament), str(events)], env=self.environment, check=True, timeout=600
        )


def _environment(folder: Path) -> dict[str, str]:
    own = ("DEADBUTTON_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"DEADBUTTON_HOME": str(folder)}


def _set_up(environment: dict[str, str]) -> str:
    """Creates the data, and returns a token for it."""
    return subprocess.check_output([*DEADBUTTON, "token", "Bench"], env=environment, text=True).split()[-1]


@cache
def _new_sqlite() -> tuple[dict[str, bytes], str]:
    """Returns a new database's files and its token. Migrating takes seconds, so all the cases start from one."""
    with tempfile.TemporaryDirectory(prefix="deadbutton-bench-") as folder:
        token = _set_up(_environment(Path(folder)))
        return {path.name: path.read_bytes() for path in Path(folder).glob("deadbutton.sqlite3*")}, token


def _set_up_sqlite(folder: Path) -> str:
    files, token = _new_sqlite()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return token


def another(stack: ExitStack, within: Path | None = None, /, **environment: str) -> Stage:
    """Returns a stage with an empty folder, and nothing running."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="deadbutton-bench-", dir=within)))
    return Stage(folder, _environment(folder) | environment)


@contextmanager
def staged(*, postgresql: bool) -> Iterator[Stage]:
    """Starts one server on SQLite, or two on PostgreSQL and Redis. They never use the venue's own data."""
    with ExitStack() as stack:
        stage = another(stack)
        folder, environment = stage.folder, stage.environment
        if postgresql:
            database = stage.database = PostgreSQL()
            stack.callback(database.remove)
            redis = Redis(folder)
            stack.callback(redis.stop)
            environment |= {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
        stage.token = _set_up(environment) if postgresql else _set_up_sqlite(folder)
        stage.ports = tuple(stage.start(stack, [*DEADBUTTON, "serve", "--port"]) for _ in range(1 + postgresql))
        yield stage
