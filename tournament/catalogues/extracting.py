"""Finds the marked text in a checkout's Python, templates and scripts."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

_ROOT = Path(__file__).parents[2]
_CALLS: dict[str, Any] = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}
_CALL = re.compile(rf"""\b(?:{"|".join(_CALLS)})\(\s*u?["'`]""".encode())
_OPTIONS: Any = {"parse_template_string": True, "jsx": False}


class Unseen(Exception):
    pass


def _sources() -> Iterator[tuple[Path, str, bytes]]:
    for path in sorted(_ROOT.glob("tournament/**/*.py")):
        yield path, "python", path.read_bytes()
    for path in sorted(_ROOT.glob("templates/**/*.html")):
        as_python = templatize(path.read_text("utf-8"), origin=str(path))
        yield path, "python", "\n".join(map(str.strip, as_python.splitlines())).encode()
    for path in sorted(_ROOT.glob("static/js/**/*.js")):
        yield path, "javascript", path.read_bytes()


def marked_text() -> Catalog:
    """Each message names its files, without the lines, so that a catalogue changes only when the text does."""
    found = Catalog(project="Deadbutton", header_comment="", fuzzy=False, charset="utf-8")
    for path, method, source in _sources():
        file = path.relative_to(_ROOT).as_posix()
        calls = len(_CALL.findall(source))
        messages = list(extract(method, BytesIO(source), _CALLS, ["Translators:"], _OPTIONS, True)) if calls else []
        if len(messages) < calls:
            raise Unseen(f"Babel misses marked text in {file}. Take it out of any f-string or other marked call.")
        for _line, text, notes, context in messages:
            if (known := found.get(text, context)) and known.id != text:  # a catalogue can hold only one of them
                raise Unseen(f"{text!r} in {file} is also marked with another plural, or none. Give one a context.")
            found.add(text, None, [(file, 0)], auto_comments=notes, context=context)
    return found
