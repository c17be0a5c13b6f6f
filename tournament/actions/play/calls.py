"""Calls for the floor, and who has taken which to-do item."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import Work
from tournament.engine.registry import LIVE, command
from tournament.inputs import Note
from tournament.models import Call
from tournament.refusal import Refusal

_CLAIM_LASTS = 10 * 60_000


class CallFloor(AtTable):
    reason: Note = ""


class Claim(Body):
    item: Annotated[str, Field(pattern=r"^[a-z-]{1,20}(:[0-9]{1,9})?$", description="Such as call:4 or break:7")]
    on: bool = True


@command("call", LIVE, undoable=False)
def call(work: Work, body: CallFloor) -> None:
    """Calls the floor to a table, which may have just been broken."""
    work.own_table(body.table)
    felt = work.floor.find(body.table)
    if not (felt and felt.departures):
        work.floor.table(body.table)
    reason = {"reason": body.reason}
    Call.objects.update_or_create(reason, reason | {"at": work.now}, tournament=work.tournament, table=body.table)
    work.touched.add(f"t{body.table}")
    work.reason = body.reason
    work.say(_("Table %(table)d calls the floor."), table=body.table)


@command("close-call", LIVE, undoable=False)
def close_call(work: Work, body: AtTable) -> None:
    """Closes a table's call."""
    work.own_table(body.table)
    if not Call.objects.filter(tournament=work.tournament, table=body.table).delete()[0]:
        raise Refusal("no_call", _("Table %(table)d has no open call.") % {"table": body.table})
    work.release_claim(f"call:{body.table}")
    work.touched.add(f"t{body.table}")
    work.say(_("Closed the call at table %(table)d."), table=body.table)


@command("claim", LIVE, undoable=False)
def claim(work: Work, body: Claim) -> None:
    """Takes a to-do item for ten minutes, so that the rest of the floor can leave it; or gives it back."""
    claims = {item: c for item, c in work.tournament.claims.items() if work.now - c["at"] < _CLAIM_LASTS}
    holder = claims.pop(body.item, {}).get("by", work.caller.name)
    if holder != work.caller.name:
        raise Refusal("claimed", _("%(name)s has taken that.") % {"name": holder})
    work.tournament.claims = claims | ({body.item: {"by": holder, "at": work.now}} if body.on else {})
    changed = {body.item, *(work.was["claims"].keys() - claims.keys())}  # a tablet shows who is coming
    work.touched |= {f"t{int(item[5:])}" for item in changed if item.startswith("call:")}
    work.say(_("%(name)s takes a to-do item.") if body.on else _("%(name)s gives back a to-do item."), name=holder)
