from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from tournament import instants
from tournament.management.commands._base import PlainCommand
from tournament.operations import encryption, outside
from tournament.operations.backups import back_up, back_up_encrypted
from tournament.operations.formats import Format


class Command(PlainCommand):
    help = "Copies all data to one file, encrypted if a passphrase is set. Play can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--plain", action="store_true", help="do not encrypt it")

    def handle(self, *args: Any, file: Path, plain: bool, **options: Any) -> None:
        file = file.resolve()
        stored = Format(connection)
        if not stored.applied:
            raise CommandError(f"There is no data to back up yet. The data folder is {settings.HOME}.")
        if stored.newer:
            raise CommandError("This data was stored by a newer Deadbutton. Back it up with that release.")
        if file.is_dir() or not file.parent.is_dir():
            raise CommandError(f"Name a file in a folder that exists, not {file}.")
        if file.parent == settings.HOME.resolve() and file.name.startswith(("deadbutton.sqlite3", "secret-key")):
            raise CommandError("That file is the live data. Name another.")
        begun = instants.now()
        key = None if plain else encryption.KEY.read()
        if key:
            back_up_encrypted(file, key)
        else:
            back_up(file)
        if outside.is_outside(file):
            outside.note_a_copy(begun)
        self.say(f"Saved {file}" + (", encrypted with the passphrase" if key else ""))
