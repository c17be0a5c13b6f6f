"""Calls for the floor, and who has taken which to-do item."""

from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DEALERS, STAFF
from tournament.engine import keys
from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, InLog, command
from tournament.inputs import Note
from tournament.models import Call
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_CLAIM_LASTS = 10 * 60_000
_CALLED = Fact("floor_called", gettext_lazy("Table %(table)d calls the floor."))
_CLOSED = Fact("call_closed", gettext_lazy("Closed the call at table %(table)d."))
_CLAIMED = Fact("claimed", gettext_lazy("%(who)s takes a to-do item."))
_GIVEN_BACK = Fact("claim_given_back", gettext_lazy("%(who)s gives back a to-do item."))


class CallFloor(AtTable):
    reason: Note = ""


class Claim(Body):
    item: Annotated[str, Field(pattern=r"^[a-z-]{1,20}(:[0-9]{1,16})?$", description="Such as call:4 or break:7")]
    on: bool = True


@command("call", DEALERS, LIVE, undoable=False, on_board=False)
def call(changes: TournamentChanges, body: CallFloor) -> None:
    """Calls the floor to a table, which may have just been broken."""
    changes.require_own_table(body.table)
    felt = changes.tables.find(body.table)
    if not (felt and felt.departures):
        changes.tables.table(body.table)  # refuses one that is closed or unknown
    Call.objects.update_or_create(
        tournament=changes.tournament,
        table=body.table,
        defaults={"reason": body.reason},
        create_defaults={"reason": body.reason, "at": changes.now},
    )
    changes.touched.add(keys.touches_table(body.table))
    changes.reason = body.reason
    changes.record(_CALLED(table=body.table))


@command("close-call", DEALERS, LIVE, undoable=False, on_board=False)
def close_call(changes: TournamentChanges, body: AtTable) -> None:
    """Closes a table's call."""
    changes.require_own_table(body.table)
    deleted, _by_model = Call.objects.filter(tournament=changes.tournament, table=body.table).delete()
    if not deleted:
        raise Refusal("no_call", _("Table %(table)d has no open call.") % {"table": body.table})
    changes.release_claim(f"call:{body.table}")
    changes.touched.add(keys.touches_table(body.table))
    changes.record(_CLOSED(table=body.table))


@command("claim", STAFF, LIVE, undoable=False, on_board=False, in_log=InLog.LOG_PAGE)
def claim(changes: TournamentChanges, body: Claim) -> None:
    """Takes a to-do item for ten minutes, so that the rest of the floor can leave it; or gives it back."""
    before = changes.tournament.claims
    me = changes.caller.name
    claims = {item: held for item, held in before.items() if changes.now - held["at"] < _CLAIM_LASTS}
    held = claims.pop(body.item, None)
    if held and held["by"] != me:
        raise Refusal("claimed", _("%(name)s has taken that.") % {"name": held["by"]})
    for item in {body.item, *(before.keys() - claims.keys())}:
        if item.startswith("call:"):  # that table's tablet shows who is coming
            changes.touched.add(keys.touches_table(int(item.removeprefix("call:"))))
    if body.on:
        claims[body.item] = {"by": me, "at": changes.now}
    changes.tournament.claims = claims
    changes.record((_CLAIMED if body.on else _GIVEN_BACK)(item=body.item))
