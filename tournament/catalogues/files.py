"""A language's one catalogue, and the two files that Django reads: the server's, and the smaller one for pages."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

_WHEN = "2026-12-31 00:00+0000"  # so that the same text always gives the same files
FOLDER = Path(__file__).parents[1] / "locale"


def path_of(language: str) -> Path:
    return FOLDER / language / "messages.po"


def read(language: str, marked: Catalog) -> Catalog:
    """Returns the translations of exactly the marked text. Those of text that has gone are dropped."""
    stored = Catalog(language)
    if path_of(language).exists():
        with path_of(language).open("rb") as file:
            stored = read_po(file, language, abort_invalid=True)
    catalogue = Catalog(language, project="Deadbutton", header_comment="", fuzzy=False, charset="utf-8")
    plurals = {"Plural-Forms": stored.plural_forms, "POT-Creation-Date": _WHEN, "PO-Revision-Date": _WHEN}
    catalogue.mime_headers = [*plurals.items()]
    catalogue.version = catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    for source in marked:
        if source.id:
            known = stored.get(source.id, source.context)
            fits = known is not None and known.pluralizable == source.pluralizable
            message = catalogue.add(source.id, known.string if known and fits else None, context=source.context)
            message.locations, message.auto_comments = source.locations, source.auto_comments
            message.user_comments = known.user_comments if known else []
            message.flags = {"fuzzy"} if known and known.fuzzy else set()
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    out = BytesIO()
    write_po(out, catalogue, width=0, include_lineno=False, sort_output=True)
    return b"".join(line for line in out.getvalue().splitlines(True) if not line.startswith(b'"Generated-By'))


def compiled(catalogue: Catalog) -> dict[Path, bytes]:
    """Returns the files' contents, by their paths under the language's folder."""
    return {
        Path("LC_MESSAGES", f"{domain}.mo"): _as_mo(catalogue, of_scripts=domain == "djangojs")
        for domain in ("django", "djangojs")
    }


def _as_mo(catalogue: Catalog, *, of_scripts: bool) -> bytes:
    part = Catalog(fuzzy=False, charset="utf-8")
    part.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and any(file.endswith(".js") == of_scripts for file, _line in message.locations):
            part.add(message.id, message.string, flags=message.flags, context=message.context)
    out = BytesIO()
    write_mo(out, part)
    return out.getvalue()
