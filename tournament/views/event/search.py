"""The names that the floor searches."""

from collections.abc import Collection

from typing_extensions import TypedDict

from tournament.models import Entry, Tournament


class NameView(TypedDict):
    id: int
    name: str
    card: str | None
    status: str
    replaced: bool


def search_index(tournament: Tournament, only: Collection[int] | None = None) -> list[NameView]:
    """Returns the names that the floor page searches. Cancelled entries are included, so that the page drops them."""
    entries = Entry.objects.filter(tournament=tournament)
    rows = (entries if only is None else entries.filter(pk__in=only)).order_by("pk")
    return [
        {"id": pk, "name": name, "card": card, "status": status, "replaced": replaced}
        for pk, name, card, status, replaced in rows.values_list("pk", "name", "player__card", "status", "replaced")
    ]
