"""Searching the player file."""

from typing_extensions import TypedDict

from tables.prepared import prepared_objects
from tournament.models import Entry, Player
from tournament.queries.exclusions import kind_in_force, today
from tournament.views.players.search import search

_FOUND = 20
_by_id = prepared_objects(Player, lambda ids: Player.objects.filter(pk__in=ids, erased_at=None))


class PlayersEntryView(TypedDict):
    id: int
    status: str


class PlayerView(TypedDict):
    id: int
    name: str
    card: str | None
    barred: str
    barred_until: str | None
    anonymous: bool
    exact: bool
    entry: PlayersEntryView | None


def players(query: str, tournament: int | None) -> list[PlayerView]:
    """Returns the holder of that card, then the names that hold every word, each with their entry in `tournament`."""
    on_file = Player.objects.filter(merged_into=None, erased_at=None)
    by_card = Player.objects.filter(card=query).select_related("merged_into").first() if query else None
    found = _in_order(search(query, _FOUND)) if query else list(on_file.order_by("-pk")[:_FOUND])
    holder = by_card and (by_card.merged_into or by_card)
    if holder:
        found = [holder, *(player for player in found if player != holder)]
    entered = Entry.objects.filter(tournament=tournament, player__in=found).exclude(status=Entry.CANCELLED)
    entries: dict[int, PlayersEntryView] = {}
    if tournament:
        entries = {entry.player_id: {"id": entry.pk, "status": entry.status} for entry in entered.order_by("pk")}
    day = today() if any(player.barred_until for player in found) else None
    return [
        {
            "id": player.pk,
            "name": player.name,
            "card": player.card,
            "barred": (kind := kind_in_force(player, day)),
            "barred_until": player.barred_until.isoformat() if kind and player.barred_until else None,
            "anonymous": player.anonymous,
            "exact": player == holder,
            "entry": entries.get(player.pk),
        }
        for player in found
    ]


def _in_order(ids: list[int]) -> list[Player]:
    stored = {player.pk: player for player in _by_id(ids)} if ids else {}
    return [stored[pk] for pk in ids if pk in stored]
