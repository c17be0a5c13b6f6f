"""Records in different flights that may be one person's, for the director to settle before gathering."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q
from typing_extensions import TypedDict

from rules.names import NameIndex
from tournament.models import Entry, Tournament
from tournament.models.entries import folded

_MOST_ALIKE = 12


class _Played(NamedTuple):
    player_id: int
    name: str
    card: str | None
    tournament_id: int
    status: str
    stack: int | None


class PlayedView(TypedDict):
    tournament: int
    event: str
    status: str
    stack: int | None


class RecordView(TypedDict):
    player: int
    name: str
    card: str | None
    entries: list[PlayedView]


class NamesakeView(RecordView):
    earlier: list[RecordView]


def namesakes(main: Tournament) -> list[NamesakeView]:
    """Returns each record that has `earlier` ones of a like name, where either is in a flight not yet gathered.

    Players who went out count too, or one person would get two places.
    """
    flights = list(main.flights.filter(finished_at__isnull=False, cancelled=False))
    due = {flight.pk for flight in flights if not flight.gathered}
    events = {event.pk: event.name for event in (main, *flights)}
    entries = Entry.objects.filter(tournament__in=events, replaced=False, carried_from=None)
    entries = entries.exclude(Q(status=Entry.CANCELLED) | Q(out_kind="no_show")).order_by("pk")
    played: dict[int, list[_Played]] = defaultdict(list)
    for row in entries.values_list("player_id", "name", "player__card", "tournament_id", "status", "stack"):
        played[row[0]].append(_Played._make(row))
    where = {player: {entry.tournament_id for entry in own} for player, own in played.items()}
    names = {player: folded(own[0].name) for player, own in sorted(played.items())}
    index = NameIndex(names.items())

    def may_be_one(player: int, other: int) -> bool:
        """False for two who played in the same flight, since its desk has told them apart."""
        return where[player].isdisjoint(where[other]) and not due.isdisjoint(where[player] | where[other])

    def view(player: int) -> RecordView:
        own = played[player]
        entries: list[PlayedView] = [
            {"tournament": e.tournament_id, "event": events[e.tournament_id], "status": e.status, "stack": e.stack}
            for e in own
        ]
        return {"player": player, "name": own[0].name, "card": own[0].card, "entries": entries}

    found: list[NamesakeView] = []
    for player, name in names.items():
        earlier = [other for other in index.like(name, _MOST_ALIKE) if other < player and may_be_one(player, other)]
        if earlier:
            found.append({**view(player), "earlier": [view(other) for other in earlier]})
    return found
