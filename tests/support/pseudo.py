"""A pseudo-language, in which marked text has no plain letter. Any that a page shows was never marked, or is data."""

import re
import string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.processes import SET_UP
from tournament.catalogues import files
from tournament.catalogues.checking import forms
from tournament.catalogues.extracting import marked_text

PSEUDO = "eo"
_ACCENTED = str.maketrans(string.ascii_letters, "áƀçđéƒğĥíĵķľḿñóþʠřšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶĽḾÑÓÞǪŘŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(%(?:\(\w+\))?[-+\d.]*[sdf]|<[^>]*>|&\w+;)")


def pseudo(text):
    return "".join(part if at % 2 else part.translate(_ACCENTED) for at, part in enumerate(_KEPT.split(text)))


@cache
def _compiled():
    catalogue = marked_text()
    for message in catalogue:
        if message.id:
            message.string = tuple(map(pseudo, forms(message.id))) if message.pluralizable else pseudo(message.id)
    folder = TemporaryDirectory(prefix="deadbutton-pseudo-")
    for name, content in files.compiled(catalogue).items():
        path = Path(folder.name, PSEUDO, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder


def offer_it(settings):
    """For the `settings` fixture."""
    settings.LOCALE_PATHS = [_compiled().name, *settings.LOCALE_PATHS]
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, pseudo("Pseudo"))]


def prelude():
    """For a `Deadbutton` that offers it."""
    return f"""{SET_UP}
from django.conf import settings
settings.LOCALE_PATHS.insert(0, {_compiled().name!r})
settings.LANGUAGES.append(({PSEUDO!r}, {pseudo("Pseudo")!r}))
"""
