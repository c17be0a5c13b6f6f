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
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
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


@venue_command("pair", "/devices/pair")
def pair(context: CommandContext, body: Pair) -> None:
    """Makes a `code` that pairs one tablet to a table within 15 minutes. It is sent this once."""
    room = body.room or find(body.tournament or 0).room_id
    if room and not find_room(room).tables.filter(number=body.table).exists():
        raise Missing("no_such_table", _("The room has no table %(table)d.") % {"table": body.table})
    grants = {"room_id": room, "tournament_id": None if room else body.tournament, "table": body.table}
    secret = context.secrets["code"] = "".join(secrets.choice(READABLE) for _each in range(8))
    expires_at = context.now + _PAIRING_LASTS
    Code.objects.create(purpose="pair", fingerprint=fingerprint(secret), grants=grants, expires_at=expires_at)
    context.reply["expires_at"] = instants.iso(expires_at)


@venue_command("redeem", None)
def redeem(context: CommandContext, body: Redeem) -> None:
    """The new tablet takes the place of any that the table had."""
    code = use_code(context, "pair", body.code.upper().replace(" ", "").replace("-", ""))
    if code is None:
        raise Missing("no_such_code", _("That code is wrong, used or expired. Ask the floor for a new one."))
    if code.grants["room_id"]:
        find_room(code.grants["room_id"])
    Device.objects.filter(revoked_at=None, **code.grants).update(revoked_at=context.now)
    secret = context.secrets["secret"] = secrets.token_urlsafe(32)
    device = Device.objects.create(fingerprint=fingerprint(secret), created_at=context.now, **code.grants)
    _tell_the_table(context, device, paired=True)


@venue_command("revoke-device", "/devices/revoke")
def revoke_device(context: CommandContext, body: OfDevice) -> None:
    """Revokes a tablet, and closes its socket."""
    if not Device.objects.filter(pk=body.device, revoked_at=None).update(revoked_at=context.now):
        raise Missing("no_such_device", _("There is no such tablet."))
    _tell_the_table(context, Device.objects.get(pk=body.device), paired=False)


def _tell_the_table(context: CommandContext, device: Device, *, paired: bool) -> None:
    there = Q(room=device.room_id, finished_at=None) if device.room_id else Q(pk=device.tournament_id)
    for changes in context.lock(list(Tournament.objects.filter(there).values_list("pk", flat=True))):
        if (felt := changes.tables.find(device.table)) and felt.open:
            changes.tables.put(replace(felt, tablet=paired))
            sentence = (
                _("Paired a tablet to table %(table)d.") if paired else _("Revoked the tablet at table %(table)d.")
            )
            changes.say(sentence, table=device.table)
