"""The list of tournaments."""

from tournament import instants
from tournament.models import Tournament
from tournament.views.shapes import Json


def tournaments() -> list[Json]:
    latest = Tournament.objects.defer("levels", "prizes", "house_table").order_by("-pk")[:200]
    return [
        {"id": t.pk, "name": t.name, "status": t.status, "created_at": instants.iso(t.created_at), "room": t.room_id}
        | {"entry_count": t.entry_count, "players_left": t.players_left, "flight_of": t.flight_of_id}
        for t in latest
    ]
