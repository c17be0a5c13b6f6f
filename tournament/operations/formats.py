"""Compares the migrations that a database has with those that this code knows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps
from django.utils.translation import gettext as _


class DataError(Exception):
    """The data cannot be set up, saved or restored. The message is one line for whoever runs the server."""


class Damaged(DataError):
    def __init__(self) -> None:
        super().__init__(_("That backup is damaged. Nothing was changed."))


class NotABackup(DataError):
    def __init__(self) -> None:
        super().__init__(_("That is not a Deadbutton backup. Nothing was changed."))


class Format:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
        loader = self._executor.loader
        self.applied = set(loader.applied_migrations)
        self.newer = bool(self.applied - set(loader.disk_migrations))
        self.behind = bool(set(loader.graph.nodes) - self.applied)

    @property
    def models(self) -> StateApps:
        """The models as they were when the data was stored."""
        return self._executor.loader.project_state(sorted(self.applied)).apps

    def upgrade(self, to: "Format | None" = None) -> None:
        graph = self._executor.loader.graph
        if to is None:
            self._executor.migrate(graph.leaf_nodes())
        else:  # in an app's straight line of numbered migrations, the last one applied stands for the rest
            self._executor.migrate(list(dict(sorted(to.applied)).items()))


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens a SQLite file as a second Django database."""
    alias = f"file-{path.name}"
    settings = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    database = connections[alias] = DatabaseWrapper(
        connections.configure_settings({"default": settings})["default"], alias
    )
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
