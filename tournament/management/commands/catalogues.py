from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import read_mo
from babel.messages.pofile import PoFileError
from django.conf import settings
from django.core.management import CommandError

from tournament.catalogues import files
from tournament.catalogues.checking import faults_in
from tournament.catalogues.extracting import Unseen, marked_text
from tournament.management.commands._base import PlainCommand

_SHOWN = 30


class Command(PlainCommand):
    help = "In a checkout: adds new text to the catalogues, compiles them, and lists what is missing or wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--add", metavar="CODE", help="begin a new language, such as it")
        parser.add_argument("--check", action="store_true", help="change nothing, and fail if anything would change")

    def handle(self, *args: Any, add: str | None, check: bool, **options: Any) -> None:
        if Path(settings.STATIC_ROOT).parent == files.FOLDER.parent:
            raise CommandError("Run this in a checkout, and then install from that.")
        languages = {path.parent.name for path in files.FOLDER.glob("*/messages.po")} | ({_new(add)} if add else set())
        try:
            marked = marked_text()
        except Unseen as error:
            raise CommandError(error) from error
        faults: list[str] = []
        for language in sorted(languages):
            try:
                catalogue = files.read(language, marked)
            except PoFileError as error:
                raise CommandError(f"{files.path_of(language)}: {error}") from error
            faults += faults_in(catalogue)
            for name, content in {Path("messages.po"): files.as_po(catalogue), **files.compiled(catalogue)}.items():
                path = files.FOLDER / language / name
                if not _has(path, content) and check:
                    faults.insert(0, f"{path} is out of date. Run `make catalogues`.")
                elif not _has(path, content):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        if faults:
            self.stderr.write("\n".join(faults[:_SHOWN]))
            raise CommandError(f"Faults in the catalogues: {len(faults)}.")


def _new(code: str) -> str:
    try:
        Locale.parse(code)
    except (UnknownLocaleError, ValueError) as error:
        raise CommandError(f"{code} is not a language's code. Write one like it or nl.") from error
    return code


def _has(path: Path, content: bytes) -> bool:
    """A compiled file's header names Babel's release, which is no reason to write it again."""
    if not path.exists():
        return False
    return _messages(path.read_bytes()) == _messages(content) if path.suffix == ".mo" else path.read_bytes() == content


def _messages(compiled: bytes) -> object:
    catalogue = read_mo(BytesIO(compiled))
    return catalogue.plural_forms, [(one.context, one.id, one.string) for one in catalogue if one.id]
