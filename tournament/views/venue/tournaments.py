"""The list of tournaments."""

from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Tournament


class ListedTournamentView(TypedDict):
    id: int
    name: str
    status: str
    created_at: str
    room: int | None
    entry_count: int
    players_left: int
    flight_of: int | None


def tournaments() -> list[ListedTournamentView]:
    return [
        {
            "id": event.pk,
            "name": event.name,
            "status": event.status,
            "created_at": instants.iso(event.created_at),
            "room": event.room_id,
            "entry_count": event.entry_count,
            "players_left": event.players_left,
            "flight_of": event.flight_of_id,
        }
        for event in Tournament.objects.defer("levels", "prizes", "house_table").order_by("-pk")[:200]
    ]
