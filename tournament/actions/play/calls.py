"""Calls for the floor, and who has taken which to-do item."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import TournamentChanges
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
def call(changes: TournamentChanges, body: CallFloor) -> None:
    """Calls the floor to a table, which may have just been broken."""
    changes.own_table(body.table)
    felt = changes.tables.find(body.table)
    if not (felt and felt.departures):
        changes.tables.table(body.table)
    reason = {"reason": body.reason}
    Call.objects.update_or_create(reason, reason | {"at": changes.now}, tournament=changes.tournament, table=body.table)
    changes.touched.add(f"t{body.table}")
    changes.reason = body.reason
    changes.say(_("Table %(table)d calls the floor."), table=body.table)


@command("close-call", LIVE, undoable=False)
def close_call(changes: TournamentChanges, body: AtTable) -> None:
    """Closes a table's call."""
    changes.own_table(body.table)
    if not Call.objects.filter(tournament=changes.tournament, table=body.table).delete()[0]:
        raise Refusal("no_call", _("Table %(table)d has no open call.") % {"table": body.table})
    changes.release_claim(f"call:{body.table}")
    changes.touched.add(f"t{body.table}")
    changes.say(_("Closed the call at table %(table)d."), table=body.table)


@command("claim", LIVE, undoable=False)
def claim(changes: TournamentChanges, body: Claim) -> None:
    """Takes a to-do item for ten minutes, so that the rest of the floor can leave it; or gives it back."""
    claims = {item: c for item, c in changes.tournament.claims.items() if changes.now - c["at"] < _CLAIM_LASTS}
    holder = claims.pop(body.item, {}).get("by", changes.caller.name)
    if holder != changes.caller.name:
        raise Refusal("claimed", _("%(name)s has taken that.") % {"name": holder})
    changes.tournament.claims = claims | ({body.item: {"by": holder, "at": changes.now}} if body.on else {})
    changed = {body.item, *(changes.was["claims"].keys() - claims.keys())}  # a tablet shows who is coming
    changes.touched |= {f"t{int(item[5:])}" for item in changed if item.startswith("call:")}
    changes.say(_("%(name)s takes a to-do item.") if body.on else _("%(name)s gives back a to-do item."), name=holder)
