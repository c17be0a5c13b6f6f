import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from axes.utils import reset
from django.core.management import CommandError

from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.management.commands._base import PlainCommand
from tournament.models import Staff
from tournament.models.access import lockout_name
from tournament.operations.set_up import set_up


class Command(PlainCommand):
    help = "Sets a new password for a member of staff, and lets them in again. It reads the password from a pipe too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        set_up(upgrade=False)
        member = next(iter(Staff.objects.named(name)), None)
        if member is None:
            names = ", ".join(Staff.objects.values_list("username", flat=True)) or "nobody yet"
            raise CommandError(f"Nobody logs in as {name}. The staff are: {names}.")
        password = getpass("New password: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        if not password:
            raise CommandError("The password is empty. Nothing was changed.")
        perform(
            "staff", the_server("Shell"), staff=member.pk, name=member.username, role=member.role, password=password
        )
        reset(username=lockout_name(member.username))
        self.say(f"{member.username} can log in with the new password.")
