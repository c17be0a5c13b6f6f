"""Dealers' tablets, and where they are."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tables import store
from tournament import instants
from tournament.access.callers import Caller, of_device
from tournament.models import Device, Tournament
from tournament.views.shapes import Json


def devices() -> list[Json]:
    paired = Device.objects.filter(revoked_at=None).order_by("room", "tournament", "table")
    return [
        {"id": d.pk, "room": d.room_id, "tournament": d.tournament_id, "table": d.table}
        | {"paired_at": instants.iso(d.created_at)}
        for d in paired
    ]


def whereabouts(tablet: Caller) -> Json:
    """A room's tablet works for whichever tournament is using its table."""
    tournament = store.holder(tablet.room, tablet.table or 0) if tablet.room else tablet.tournament
    return {"device": tablet.key, "table": tablet.table, "room": tablet.room, "tournament": tournament}


def tablets_in_play(but: Collection[str]) -> list[str]:
    """The tables of live tournaments that have a tablet, other than these callers'."""
    paired = Device.objects.filter(revoked_at=None).order_by("table")
    missing = [device for device in paired if f"device:{device.pk}" not in but]
    found = []
    for tournament in Tournament.objects.filter(finished_at=None).only("name", "room") if missing else ():
        tables = {count.number for count in store.counts(tournament.pk)}
        found += [
            _("%(name)s, table %(table)d") % {"name": tournament.name, "table": device.table}
            for device in missing
            if device.table in tables and of_device(device).works_at(tournament)
        ]
    return found
