from argparse import ArgumentParser
from typing import Any

from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.management.commands._base import PlainCommand
from tournament.operations.set_up import set_up
from tournament.views.venue import staff


class Command(PlainCommand):
    help = "Prints a new API token, alone on the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one = parser.add_mutually_exclusive_group(required=True)
        one.add_argument("name", nargs="?", help="what the log will call its user")
        one.add_argument("--list", action="store_true", help="list the tokens in force")
        one.add_argument("--revoke", type=int, metavar="ID")
        parser.add_argument("--role", choices=["director", "floor", "cashier"], default="director")

    def handle(self, *args: Any, name: str | None, revoke: int | None, role: str, **options: Any) -> None:
        set_up(upgrade=False)
        if options["list"]:
            for token in staff.tokens():
                self.say("{id:>4}  {role:<9} {created_at:.10}  {name}".format(**token))
        elif revoke is not None:
            perform("revoke-token", the_server("Shell"), token=revoke)
            self.say(f"Revoked token {revoke}.")
        else:
            self.say(perform("token", the_server("Shell"), name=name, role=role)["secret"])
