"""Rooms, with the tournament that is using each table."""

from tables import store
from tournament.models import Room
from tournament.views.shapes import Json


def rooms() -> list[Json]:
    found = []
    for room in Room.objects.order_by("name"):
        held = store.held_in(room.pk)
        tables = room.tables.order_by("number").values("number", "size", "blocked", "section")
        found.append(
            {"id": room.pk, "name": room.name, "tables": [{**t, "tournament": held.get(t["number"])} for t in tables]}
        )
    return found
