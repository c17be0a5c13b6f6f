"""Rooms and their physical tables."""

from dataclasses import replace
from typing import Annotated, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from rules.table.felt import Felt
from tables import store
from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import venue_command
from tournament.inputs import MOST_TABLES, Counting, Id, Label, Name, Strict, TableNumber
from tournament.models import Device, Room, RoomTable, Schedule, Tournament
from tournament.queries.rooms import find_room
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_ADDED = Fact(
    "room_added",
    ngettext_lazy(
        "Added the room %(name)s, with %(count)s table.", "Added the room %(name)s, with %(count)s tables.", "count"
    ),
)
_SAVED = Fact("room_saved", gettext_lazy("Saved the room %(name)s."))
_RENAMED = Fact("room_renamed", gettext_lazy("Its name was %(old_name)s."))
_TABLES_ADDED = Fact("room_tables_added", gettext_lazy("Tables added: %(table_ranges)s."))
_TABLES_CHANGED = Fact("room_tables_changed", gettext_lazy("Tables changed: %(table_ranges)s."))
_TABLES_REMOVED = Fact("room_tables_removed", gettext_lazy("Tables removed: %(table_ranges)s."))
_DELETED = Fact("room_deleted", gettext_lazy("Deleted the room %(name)s."))
_REFURNISHED = Fact("tables_refurnished", gettext_lazy("Changed tables under Rooms: %(table_list)s."))


class PhysicalTable(Strict):
    number: TableNumber
    size: Annotated[int, Field(ge=2, le=11)] = 10
    blocked: list[Counting] = Field([], max_length=9)
    section: Label = ""

    @model_validator(mode="after")
    def _seats_two(self) -> Self:
        self.blocked = sorted(set(self.blocked))
        if max(self.blocked, default=0) > self.size or self.size - len(self.blocked) < 2:
            raise ValueError(_("Block only seats that the table has, and leave two"))
        return self


class SaveRoom(Body):
    room: Id | None = Field(None, description="Left out: a new room")
    name: Name
    tables: list[PhysicalTable] = Field(min_length=1, max_length=MOST_TABLES)


class OfRoom(Body):
    room: Id


class RoomSaved(TypedDict):
    room: int


@venue_command("room", DIRECTOR, "/rooms/save")
def save_room(context: CommandContext, body: SaveRoom) -> RoomSaved:
    """Describes a room. A table that is in use changes at once, so that nobody is drawn into a blocked chair."""
    room = find_room(body.room) if body.room else Room()
    numbers = {table.number for table in body.tables}
    if len(numbers) < len(body.tables):
        raise Malformed("listed_twice", _("A table number is listed twice."))
    if Room.objects.filter(name=body.name).exclude(pk=room.pk).exists():
        raise Refusal("name_taken", _("Another room is called %(name)s.") % {"name": body.name})
    if room.pk:
        context.lock(list(Tournament.objects.filter(room=room, finished_at=None).values_list("pk", flat=True)))
    held = store.held_in(room.pk) if room.pk else {}
    if in_use := held.keys() - numbers:
        raise Refusal("table_in_use", _("Table %(table)d is in use.") % {"table": min(in_use)})
    for tournament in set(held.values()):
        _refurnish(context.on(tournament), [table for table in body.tables if held.get(table.number) == tournament])
    if body.room:
        _record_the_edit(context, room, body)
    room.name = body.name
    room.save()
    room.tables.all().delete()
    RoomTable.objects.bulk_create([RoomTable(room=room, **table.model_dump()) for table in body.tables], batch_size=500)
    if not body.room:
        context.record(_ADDED(name=room.name, count=len(body.tables), room=room.pk))
    return {"room": room.pk}


def _record_the_edit(context: CommandContext, room: Room, body: SaveRoom) -> None:
    context.record(_SAVED(name=body.name, room=room.pk))
    if body.name != room.name:
        context.record(_RENAMED(old_name=room.name))
    was = {table["number"]: table for table in room.tables.values(*PhysicalTable.model_fields)}
    now = {table.number: table.model_dump() for table in body.tables}
    changed = {number for number in was.keys() & now.keys() if was[number] != now[number]}
    for fact, numbers in (
        (_TABLES_ADDED, now.keys() - was.keys()),
        (_TABLES_CHANGED, changed),
        (_TABLES_REMOVED, was.keys() - now.keys()),
    ):
        if numbers:
            context.record(fact(table_ranges=sorted(numbers)))


def _refurnish(changes: TournamentChanges, tables: list[PhysicalTable]) -> None:
    """Gives the tables that a tournament is using their new chairs and sections."""
    changes.tables.load([table.number for table in tables])
    for table in tables:
        felt = changes.tables.table(table.number)
        blocked = tuple(table.blocked)
        if (felt.chairs, felt.blocked) != (table.size, blocked):
            felt = felt.refurnished(table.size, blocked, changes.tournament.table_size)
            _require_everyone_seated(felt)
        changes.tables.put(replace(felt, section=table.section))
    if changed := [felt.number for felt in changes.tables.changed()]:
        changes.record(_REFURNISHED(table_list=changed))


def _require_everyone_seated(felt: Felt) -> None:
    where = {"table": felt.number}
    if seats := [p.seat for p in felt.players if p.seat and (p.seat in felt.blocked or p.seat > felt.chairs)]:
        sentence = _("Move the player out of seat %(seat)d at table %(table)d first.")
        raise Refusal("seat_taken", sentence % (where | {"seat": seats[0]}))
    if felt.size > felt.chairs:
        sentence = _("The button or a blind is at that chair of table %(table)d. Take it away after the next hand.")
        raise Refusal("button_there", sentence % where)
    if len(felt.players) > len(felt.ring.seats):
        raise Refusal("table_full", _("Table %(table)d needs all its seats for players on their way.") % where)


@venue_command("delete-room", DIRECTOR, "/rooms/delete")
def delete_room(context: CommandContext, body: OfRoom) -> None:
    """Deletes a room that has never been used."""
    room = find_room(body.room)
    if Tournament.objects.filter(room=room).exists() or Device.objects.filter(room=room, revoked_at=None).exists():
        raise Refusal("room_in_use", _("Tournaments or tablets belong to this room."))
    if weekly := Schedule.objects.filter(room=room).first():
        raise Refusal("room_in_use", _("The weekly event %(name)s is played in this room.") % {"name": weekly.name})
    Device.objects.filter(room=room).update(room=None)
    room.delete()
    context.record(_DELETED(name=room.name))
