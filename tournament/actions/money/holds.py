"""Releasing what is held because its winner is excluded."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, OVER, command
from tournament.inputs import Name, Positive, Reason
from tournament.refusal import Refusal
from tournament.views.event.entries import Entries
from tournament.wording.facts import Fact

_TO_THE_PLAYER = Fact("prize_released", gettext_lazy("Released %(amount)s, to be paid to %(entry)s."))
_TO_ANOTHER = Fact(
    "prize_redirected", gettext_lazy("Released %(amount)s won by %(entry)s, to be paid to someone else.")
)


class ReleasePrize(OfEntry):
    reason: Reason
    pay_to: Name | None = Field(None, description="Who gets it in the player's place, such as a state's fund")
    amount: Positive | None = Field(None, description="A guard")


@command("release-prize", DIRECTOR, LIVE + OVER, on_board=False)
def release_prize(changes: TournamentChanges, body: ReleasePrize) -> None:
    """Lets the cage pay what is held now. Anything that is won later is held again."""
    entry = changes.entries.one(body.entry)
    (view,) = Entries(changes.before, [entry.pk]).for_staff()
    if not (view["held"] or (view["pay_to"] and view["owed"] > 0)):
        raise Refusal("not_held", _("Nothing of %(name)s's is held.") % {"name": entry.name})
    if body.amount not in (None, view["owed"]):
        raise stale(_("The amount owed has changed to %(amount)s.") % {"amount": changes.money(view["owed"])})
    entry.released = entry.paid + view["owed"]
    entry.released_to = body.pay_to
    changes.reason = body.reason
    changes.record((_TO_ANOTHER if body.pay_to else _TO_THE_PLAYER)(amount=view["owed"], entry=entry.pk))
