"""The list of tournaments."""

from django.db.models import Q
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Tournament


class ListedTournamentView(TypedDict):
    id: int
    name: str
    status: str
    created_at: str
    starts_at: str | None
    room: int | None
    entry_count: int
    players_left: int
    flight_of: int | None


def tournaments() -> list[ListedTournamentView]:
    """Returns the latest 200, and any earlier one that is not over."""
    latest = Tournament.objects.order_by("-pk").values("pk")[:200]
    listed = Tournament.objects.filter(Q(pk__in=latest) | Q(finished_at=None)).defer("levels", "prizes", "house_table")
    return [
        {
            "id": event.pk,
            "name": event.name,
            "status": event.status,
            "created_at": instants.iso(event.created_at),
            "starts_at": None if event.starts_at is None else instants.iso(event.starts_at),
            "room": event.room_id,
            "entry_count": event.entry_count,
            "players_left": event.players_left,
            "flight_of": event.flight_of_id,
        }
        for event in sorted(listed, key=lambda event: -event.pk)
    ]
