from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from tournament.management.commands._base import PlainCommand
from tournament.operations.set_up import set_up
from tournament.operations.worker import app, is_alive


class Command(PlainCommand):
    help = "Runs a Celery worker for backups and large reports, or the beat that schedules the backups."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beat", action="store_true", help="be the scheduler, of which a venue runs one")
        parser.add_argument("--check", action="store_true", help="only say whether a worker is running")

    def handle(self, *args: Any, beat: bool, check: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without it, the server does this work itself.")
        if check:
            if not is_alive():
                raise CommandError("No worker is running.")
            self.say("A worker is running.")
        elif beat:
            app.start(["--quiet", "beat", "--schedule", str(settings.HOME / "beat-schedule")])
        else:
            set_up(upgrade=False)
            connection.close()
            # Threads, since a forked child would share the parent's pool of database connections.
            app.start(
                ["--quiet", "worker", "--pool", "threads", "--concurrency", "2", "--without-gossip", "--without-mingle"]
            )
