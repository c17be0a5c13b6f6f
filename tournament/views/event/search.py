"""Finding entries by name."""

from collections.abc import Collection
from functools import lru_cache

from typing_extensions import TypedDict

from tournament.models import Entry, Tournament
from tournament.models.entries import folded, public_name
from tournament.queries.entries import shown


class NameView(TypedDict):
    id: int
    name: str
    card: str | None
    status: str
    replaced: bool


def public_matches(tournament: Tournament, query: str) -> list[int]:
    """Returns up to 20 entries. It matches display names only, so that a search cannot unmask an anonymous player."""
    words = folded(query).split()
    rows = shown(tournament).filter(replaced=False).order_by("name").values_list("pk", "name", "anonymous")
    return [row[0] for row in rows if all(word in _searched_as(public_name(*row)) for word in words)][:20]


_searched_as = lru_cache(maxsize=50_000)(folded)


def search_index(tournament: Tournament, only: Collection[int] | None = None) -> list[NameView]:
    """Returns the names that the floor page searches. Cancelled entries are included, so that the page drops them."""
    entries = Entry.objects.filter(tournament=tournament)
    rows = (entries if only is None else entries.filter(pk__in=only)).order_by("pk")
    return [
        {"id": pk, "name": name, "card": card, "status": status, "replaced": replaced}
        for pk, name, card, status, replaced in rows.values_list("pk", "name", "player__card", "status", "replaced")
    ]
