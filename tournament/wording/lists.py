"""Lists in a sentence, and the order of names."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from babel.lists import format_list
from django.db.models import Model

from tournament.languages import in_use
from tournament.models.entries import folded

_Row = TypeVar("_Row", bound=Model)


def listed(things: Sequence[object]) -> str:
    language = in_use().partition("-")[0]
    # British English, which has no comma before the "and".
    return format_list([str(thing) for thing in things], locale="en_GB" if language == "en" else language)


def by_name(rows: Iterable[_Row], field: str = "name") -> list[_Row]:
    """Sorts Ä and É with A and E, which SQLite does not."""
    return sorted(rows, key=lambda row: (folded(getattr(row, field)), row.pk))
