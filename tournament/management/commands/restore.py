import sys
from argparse import ArgumentParser
from functools import cache
from getpass import getpass
from pathlib import Path
from typing import Any

from tournament.management.commands._base import PlainCommand
from tournament.operations.restoring import restore
from tournament.operations.second_folder.folder import changes_to


class Command(PlainCommand):
    help = "Puts a backup in the place of the current data, which it saves first. Stop the servers before."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or a second folder")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved = restore(file, cache(_passphrase))
        self.say(f"Restored {file}." + (f" The data from before is in {saved}" if saved else ""))
        if changes_to(file):
            self.say("Later changes lie beside that file. To have those too, restore its folder.")


def _passphrase() -> str:
    return getpass("The backup's passphrase: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
