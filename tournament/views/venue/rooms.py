"""Rooms, with the tournament that is using each table."""

from typing_extensions import TypedDict

from tables import store
from tournament.models import Room
from tournament.wording.lists import by_name


class RoomTableView(TypedDict):
    number: int
    size: int
    blocked: list[int]
    section: str
    tournament: int | None


class RoomView(TypedDict):
    id: int
    name: str
    tables: list[RoomTableView]


def rooms() -> list[RoomView]:
    return [{"id": room.pk, "name": room.name, "tables": _tables(room)} for room in by_name(Room.objects.all())]


def _tables(room: Room) -> list[RoomTableView]:
    held = store.held_in(room.pk)
    rows = room.tables.order_by("number").values_list("number", "size", "blocked", "section")
    return [
        {"number": number, "size": size, "blocked": blocked, "section": section, "tournament": held.get(number)}
        for number, size, blocked, section in rows
    ]
