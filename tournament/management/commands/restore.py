from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tournament.management.commands._base import PlainCommand
from tournament.operations.restoring import restore


class Command(PlainCommand):
    help = "Puts a backup in the place of the current data, which it saves first. Stop the servers before."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved = restore(file)
        self.say(f"Restored {file}." + (f" The data from before is in {saved}" if saved else ""))
