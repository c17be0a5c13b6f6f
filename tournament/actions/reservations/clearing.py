"""Clearing reservations at the desk."""

from typing import Literal

from django.utils.translation import ngettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import STAFF
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, InLog, command
from tournament.engine.reservation_changes import ReservationChanges
from tournament.inputs import Id
from tournament.wording.facts import Fact

_CLEARED = Fact(
    "reservations_cleared", ngettext_lazy("Cleared %(count)s reservation.", "Cleared %(count)s reservations.", "count")
)


class Clear(Body):
    which: Literal["all", "expired", "chosen"]
    chosen: list[Id] = Field([], max_length=10_000)


class Cleared(TypedDict):
    cleared: int


@command("clear-reservations", STAFF, ALWAYS, undoable=False, on_board=False, in_log=InLog.LOG_PAGE)
def clear(changes: TournamentChanges, body: Clear) -> Cleared:
    """Withdraws unpaid reservations, and gives their places to the waiting list. Paid ones are passed over."""
    reservations = ReservationChanges(changes)
    unpaid = {pk: claim for pk, claim in reservations.claims.items() if not claim.paid}
    if body.which == "chosen":
        going = unpaid.keys() & body.chosen
    else:
        going = {pk for pk, claim in unpaid.items() if body.which in ("all", claim.state)}
    reservations.withdraw(going, "cleared")
    reservations.save()
    changes.record(_CLEARED(count=len(going)))
    return {"cleared": len(going)}
