"""Dealers' tablets, and where they are."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tables import store
from tournament import instants
from tournament.access.callers import Caller, of_device
from tournament.models import Device, Tournament


class DeviceView(TypedDict):
    id: int
    room: int | None
    tournament: int | None
    table: int
    paired_at: str


class WhereaboutsView(TypedDict, total=False):
    device: str
    table: int | None
    room: int | None
    tournament: int | None


def devices() -> list[DeviceView]:
    return [
        {
            "id": device.pk,
            "room": device.room_id,
            "tournament": device.tournament_id,
            "table": device.table,
            "paired_at": instants.iso(device.created_at),
        }
        for device in Device.objects.filter(revoked_at=None).order_by("room", "tournament", "table")
    ]


def whereabouts(tablet: Caller) -> WhereaboutsView:
    """Returns a tablet's table and tournament. A room's tablet works for whichever tournament is using its table."""
    tournament = store.holder(tablet.room, tablet.table or 0) if tablet.room else tablet.tournament
    return {"device": tablet.key, "table": tablet.table, "room": tablet.room, "tournament": tournament}


def tablets_in_play(but: Collection[str]) -> list[str]:
    """Names the tables of live tournaments that have a tablet, leaving out the tablets with these caller keys."""
    paired = Device.objects.filter(revoked_at=None).order_by("table")
    missing = [device for device in paired if f"device:{device.pk}" not in but]
    found = []
    at_tables = Tournament.objects.filter(finished_at=None, seating_open=True).only("name", "room")
    for tournament in at_tables if missing else ():
        tables = {count.number for count in store.counts(tournament.pk)}
        found += [
            _("%(name)s, table %(table)d") % {"name": tournament.name, "table": device.table}
            for device in missing
            if device.table in tables and of_device(device).works_at(tournament)
        ]
    return found
