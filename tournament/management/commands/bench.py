import asyncio
import gc
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from tournament import network
from tournament.bench import books, bulk, crowds, history, members, play, rows, saves, ten_events
from tournament.bench.client import Failed
from tournament.bench.scratch import NotInstalled
from tournament.bench.stage import staged
from tournament.bench.standby import cost, take_over
from tournament.management.commands._base import PlainCommand

_CASES = {
    "play": play.run,
    "crowds": crowds.run,
    "ten-events": ten_events.run,
    "bulk": bulk.run,
    "members": members.run,
    "history": history.run,
    "books": books.run,
    "saves": saves.run,
    "standby": cost.run,
    "take-over": take_over.run,
}
_RANGES = {
    "entries": (200, 30_000),
    "boards": (1, 5000),
    "seconds": (1, 1800),
    "events": (1, 2_000_000),
    "phones": (18, 25_000),
    "past": (1, 5000),
    "year": (1, 20_000),
}
_BESIDES_THE_LOAD = 1800  # seconds
_OF_A_STANDBY = ("standby", "take-over")
_QUICK = 10  # seconds of load; with fewer, the standby's many starts would take most of the run


class Command(PlainCommand):
    help = "Measures this machine with servers of its own, on scratch data and loopback. Allow it an hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--postgresql", action="store_true", help="start PostgreSQL and Redis, under two servers")
        parser.add_argument("--entries", type=int, default=10_112)
        parser.add_argument("--boards", type=int, default=2000, help="spectators' sockets")
        parser.add_argument("--seconds", type=int, default=60, help="of full load; 600 for a soak")
        parser.add_argument("--events", type=int, default=500_000, help="in the long log")
        parser.add_argument("--phones", type=int, default=18_000, help="in the largest crowd; the others are in scale")
        parser.add_argument("--past", type=int, default=1500, help="finished events in the backups and the take-over")
        parser.add_argument("--year", type=int, default=2000, help="events in a year's books")
        parser.add_argument("--only", nargs="+", choices=_CASES, help="run just these cases")

    def handle(self, *args: Any, postgresql: bool, only: list[str] | None, **options: Any) -> None:
        for name, (least, most) in _RANGES.items():
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} is from {least:,} to {most:,}.")
        size = rows.Size(**{name: options[name] for name in _RANGES})
        network.allow_many_sockets()
        gc.set_threshold(200_000, 50, 1000)  # so that this process's garbage collection is not timed as the server's
        found = []
        try:
            for case in only or [case for case in _CASES if case not in _OF_A_STANDBY or size.seconds >= _QUICK]:
                with staged(postgresql=postgresql) as stage:
                    measuring = _CASES[case](stage, size, lambda step: self.say(f"{step}…"))
                    found += asyncio.run(asyncio.wait_for(measuring, size.seconds + _BESIDES_THE_LOAD))
        except NotInstalled as absent:
            raise CommandError(f"--postgresql needs {absent} to be installed.") from absent
        except (Failed, TimeoutError) as error:
            raise CommandError(f"The benchmark stopped: {str(error) or 'it ran out of time.'}") from error
        self.say(f"\n{'PostgreSQL and Redis, two processes' if postgresql else 'SQLite, one process'}\n")
        self.say(rows.table(found))
