"""Deadbutton's own downloads, in whatever language they were made."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournament.imports.sheet.rows import Row
from tournament.languages import in_english, in_every_language
from tournament.wording import headings
from tournament.wording.codes import in_a_cell

_WITH_OUR_WORDS = ("Status", "Consent to publish")


def in_english_if_ours(rows: list[Row]) -> list[Row]:
    """It goes by the whole row of headings, since a language may have one word for two, such as "Nom" or "Platz"."""
    with in_english():
        english, english_words = _vocabulary()
    for headers, words in in_every_language(_vocabulary):
        if rows[0].cells in headers and headers != english:
            header = english[headers.index(rows[0].cells)]
            meanings = dict(zip(words, english_words, strict=True))
            return [replace(rows[0], cells=header), *(_reworded(row, header, meanings) for row in rows[1:])]
    return rows


def _vocabulary() -> tuple[list[tuple[str, ...]], list[str]]:
    results = headings.of_results()
    headers = [results, results[:-1], headings.of_entries(), headings.of_seats(), headings.of_members()]
    return list(map(tuple, headers)), [_("Yes"), _("No"), in_a_cell("out"), in_a_cell("cancelled")]


def _reworded(row: Row, header: tuple[str, ...], meanings: dict[str, str]) -> Row:
    cells = list(row.cells)
    for at, heading in enumerate(header[: len(cells)]):
        if heading in _WITH_OUR_WORDS:
            cells[at] = meanings.get(cells[at], cells[at])
    return replace(row, cells=tuple(cells))
