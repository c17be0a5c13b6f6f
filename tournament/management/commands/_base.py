from typing import Any

import psycopg
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from pydantic import ValidationError

from tournament.api.invalid import explain
from tournament.operations.formats import DataError
from tournament.refusal import Refusal


class PlainCommand(BaseCommand):
    """A command that reports any error that its user can put right in one line, with no traceback."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            raise SystemExit(130) from None

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (DataError, Refusal, CommandError) as error:
            line = str(error)
        except ValidationError as error:
            line = explain(error.errors(), "", None)
        except (DatabaseError, psycopg.Error) as error:
            line = "The database cannot be used: " + str(error).partition("\n")[0]
        except OSError as error:
            line = f"{error.strerror or error}: {error.filename}" if error.filename else str(error)
        raise SystemExit(f"deadbutton: {line}")

    def say(self, text: str = "") -> None:
        self.stdout.write(text)
        self.stdout.flush()


def require_a_port(port: int) -> None:
    if not 0 <= port <= 65_535:
        raise CommandError("A port is a number up to 65535.")
