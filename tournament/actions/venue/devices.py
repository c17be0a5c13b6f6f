"""Pairing and revoking dealers' tablets."""

import secrets
from dataclasses import replace
from typing import NotRequired, Self

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from tournament import instants
from tournament.access.roles import DIRECTOR, FLOOR
from tournament.actions.shared.codes import readable_code, use_code
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, TableNumber, Word
from tournament.models import Code, Device, Tournament
from tournament.models.access import fingerprint
from tournament.queries.reader import find
from tournament.queries.rooms import find_room
from tournament.refusal import Missing
from tournament.wording.facts import Fact

_PAIRING_LASTS = 15 * 60_000
_CODE_MADE = Fact("pairing_code_made", gettext_lazy("Made a pairing code for table %(table)d."))
_PAIRED = Fact("tablet_paired", gettext_lazy("Paired a tablet to table %(table)d."))
_REVOKED = Fact("tablet_revoked", gettext_lazy("Revoked the tablet at table %(table)d."))
_IN = Fact("tablet_place", gettext_lazy("The table belongs to %(name)s."))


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


class PairingCode(TypedDict):
    expires_at: str
    code: NotRequired[str]


class Redeemed(TypedDict):
    secret: str


@venue_command("pair", FLOOR, "/devices/pair", secret="code")
def pair(context: CommandContext, body: Pair) -> PairingCode:
    """Makes a `code` that pairs one tablet to a table within 15 minutes. It is sent this once."""
    room = body.room or find(body.tournament or 0).room_id
    if room and not find_room(room).tables.filter(number=body.table).exists():
        raise Missing("no_such_table", _("The room has no table %(table)d.") % {"table": body.table})
    tournament = None if room else body.tournament
    grants = {"room_id": room, "tournament_id": tournament, "table": body.table}
    code = readable_code(8)
    expires_at = context.now + _PAIRING_LASTS
    Code.objects.create(purpose="pair", fingerprint=fingerprint(code), grants=grants, expires_at=expires_at)
    context.record(_CODE_MADE(table=body.table))
    _record_the_place(context, room, tournament)
    return {"expires_at": instants.iso(expires_at), "code": code}


@venue_command("redeem", DIRECTOR, None, secret="secret")
def redeem(context: CommandContext, body: Redeem) -> Redeemed:
    """Pairs a tablet by its code, in place of any that the table had."""
    code = use_code(context, "pair", body.code.upper().replace(" ", "").replace("-", ""))
    if code is None:
        raise Missing("no_such_code", _("That code is wrong, used or expired. Ask the floor for a new one."))
    if code.grants["room_id"]:
        find_room(code.grants["room_id"])
    else:
        find(code.grants["tournament_id"])  # it may have been deleted since
    Device.objects.filter(revoked_at=None, **code.grants).update(revoked_at=context.now)
    secret = secrets.token_urlsafe(32)
    device = Device.objects.create(fingerprint=fingerprint(secret), created_at=context.now, **code.grants)
    _tell_the_table(context, device, paired=True)
    return {"secret": secret}


@venue_command("revoke-device", FLOOR, "/devices/revoke")
def revoke_device(context: CommandContext, body: OfDevice) -> None:
    """Revokes a tablet, and closes its socket."""
    if not Device.objects.filter(pk=body.device, revoked_at=None).update(revoked_at=context.now):
        raise Missing("no_such_device", _("There is no such tablet."))
    _tell_the_table(context, Device.objects.get(pk=body.device), paired=False)


def _tell_the_table(context: CommandContext, device: Device, *, paired: bool) -> None:
    """Logs the change, and notes it on the table in whichever tournament has that table open."""
    fact = (_PAIRED if paired else _REVOKED)(table=device.table, device=device.pk)
    context.record(fact)
    _record_the_place(context, device.room_id, device.tournament_id)
    there = Q(room=device.room_id, finished_at=None) if device.room_id else Q(pk=device.tournament_id)
    for changes in context.lock(list(Tournament.objects.filter(there).values_list("pk", flat=True))):
        felt = changes.tables.find(device.table)
        if felt and felt.open:
            changes.tables.put(replace(felt, tablet=paired))
            changes.record(fact)


def _record_the_place(context: CommandContext, room: int | None, tournament: int | None) -> None:
    name = find_room(room).name if room else find(tournament or 0).name
    context.record(_IN(name=name, room=room, tournament=tournament))
