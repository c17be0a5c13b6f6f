"""Searching the player file."""

from django.db.models import Q
from typing_extensions import TypedDict

from tournament.models import Entry, Player
from tournament.models.entries import folded

_FOUND = 20


class PlayersEntryView(TypedDict):
    id: int
    status: str


class PlayerView(TypedDict):
    id: int
    name: str
    card: str | None
    barred: str
    anonymous: bool
    exact: bool
    entry: PlayersEntryView | None


def players(query: str, tournament: int | None) -> list[PlayerView]:
    """Returns the holder of that card, then the names that hold every word, each with their entry in `tournament`."""
    on_file = Player.objects.filter(merged_into=None)
    by_card = Player.objects.filter(card=query).select_related("merged_into").first() if query else None
    named = Q(*(Q(folded__contains=word) for word in folded(query).split()[:6]))
    matching = (
        on_file.filter(named | Q(card__istartswith=query)).order_by("folded") if query else on_file.order_by("-pk")
    )
    found = list(matching[:_FOUND])
    holder = by_card and (by_card.merged_into or by_card)
    if holder:
        found = [holder, *(player for player in found if player != holder)]
    entered = Entry.objects.filter(tournament=tournament, player__in=found).exclude(status=Entry.CANCELLED)
    entries: dict[int, PlayersEntryView] = {}
    if tournament:
        entries = {entry.player_id: {"id": entry.pk, "status": entry.status} for entry in entered.order_by("pk")}
    return [
        {
            "id": player.pk,
            "name": player.name,
            "card": player.card,
            "barred": player.barred,
            "anonymous": player.anonymous,
            "exact": player == holder,
            "entry": entries.get(player.pk),
        }
        for player in found
    ]
