"""Pairing and revoking dealers' tablets."""

import secrets
from dataclasses import replace
from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from tournament import instants
from tournament.actions.shared.codes import READABLE, use_code
from tournament.engine.bodies import Body
from tournament.engine.context import Job
from tournament.engine.registry import house_command
from tournament.inputs import Id, TableNumber, Word
from tournament.models import Code, Device, Tournament
from tournament.models.access import fingerprint
from tournament.queries.reader import find
from tournament.queries.rooms import find_room
from tournament.refusal import Missing

_PAIRING_LASTS = 15 * 60_000


class Pair(Body):
    tournament: Id | None = Field(None, description="If it is played in a room, the tablet is paired to the room")
    room: Id | None = None
    table: TableNumber

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if (self.tournament is None) == (self.room is None):
            raise ValueError(_("Give either a tournament or a room"))
        return self


class Redeem(Body):
    code: Word


class OfDevice(Body):
    device: Id


@house_command("pair", "/devices/pair")
def pair(job: Job, body: Pair) -> None:
    """Makes a `code` that pairs one tablet to a table within 15 minutes. It is sent this once."""
    room = body.room or find(body.tournament or 0).room_id
    if room and not find_room(room).tables.filter(number=body.table).exists():
        raise Missing("no_such_table", _("The room has no table %(table)d.") % {"table": body.table})
    grants = {"room_id": room, "tournament_id": None if room else body.tournament, "table": body.table}
    secret = job.secrets["code"] = "".join(secrets.choice(READABLE) for _each in range(8))
    expires_at = job.now + _PAIRING_LASTS
    Code.objects.create(purpose="pair", fingerprint=fingerprint(secret), grants=grants, expires_at=expires_at)
    job.reply["expires_at"] = instants.iso(expires_at)


@house_command("redeem", None)
def redeem(job: Job, body: Redeem) -> None:
    """The new tablet takes the place of any that the table had."""
    code = use_code(job, "pair", body.code.upper().replace(" ", "").replace("-", ""))
    if code is None:
        raise Missing("no_such_code", _("That code is wrong, used or expired. Ask the floor for a new one."))
    if code.grants["room_id"]:
        find_room(code.grants["room_id"])
    Device.objects.filter(revoked_at=None, **code.grants).update(revoked_at=job.now)
    secret = job.secrets["secret"] = secrets.token_urlsafe(32)
    device = Device.objects.create(fingerprint=fingerprint(secret), created_at=job.now, **code.grants)
    _tell_the_table(job, device, paired=True)


@house_command("revoke-device", "/devices/revoke")
def revoke_device(job: Job, body: OfDevice) -> None:
    """Revokes a tablet, and closes its socket."""
    if not Device.objects.filter(pk=body.device, revoked_at=None).update(revoked_at=job.now):
        raise Missing("no_such_device", _("There is no such tablet."))
    _tell_the_table(job, Device.objects.get(pk=body.device), paired=False)


def _tell_the_table(job: Job, device: Device, *, paired: bool) -> None:
    there = Q(room=device.room_id, finished_at=None) if device.room_id else Q(pk=device.tournament_id)
    for work in job.lock(list(Tournament.objects.filter(there).values_list("pk", flat=True))):
        if (felt := work.floor.find(device.table)) and felt.open:
            work.floor.put(replace(felt, tablet=paired))
            sentence = (
                _("Paired a tablet to table %(table)d.") if paired else _("Revoked the tablet at table %(table)d.")
            )
            work.say(sentence, table=device.table)
