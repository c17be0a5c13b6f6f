"""Confirming places, and paying out."""

import secrets
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.actions.shared.codes import READABLE
from tournament.actions.shared.pool import require_a_whole_ladder
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import LARGEST_TOTAL, Tender
from tournament.models import Entry, Line
from tournament.refusal import Refusal
from tournament.views.event.entries import Entries, bounties_of


class Pay(OfEntry):
    tender: Tender = "cash"
    amount: Annotated[int, Field(ge=-LARGEST_TOTAL, le=LARGEST_TOTAL)] | None = Field(None, description="A guard")


@command("confirm", ALWAYS)
def confirm(changes: TournamentChanges, body: OfEntry) -> None:
    """The floor confirms a place, so that the cashier can pay it."""
    entry = changes.entries.one(body.entry)
    (view,) = Entries(changes.before, [entry.pk]).for_staff()
    if view["place"] is None and view["prize"] is None:
        raise Refusal("no_place", _("%(name)s has no place yet.") % {"name": entry.name})
    entry.confirmed = True
    changes.say(_("Confirmed the place of %(name)s."), name=entry.name)


@command("pay", ALWAYS)
def pay(changes: TournamentChanges, body: Pay) -> None:
    """Pays what is owed, or takes back what a correction has made too much. A satellite's seat is paid as a ticket."""
    entry = changes.entries.one(body.entry)
    (view,) = Entries(changes.before, [entry.pk]).for_staff()
    amount, who = view["owed"], {"name": entry.name}
    if not amount:
        raise Refusal("nothing_owed", _("Nothing is owed to %(name)s.") % who)
    if view["place"] and view["prize"]:
        require_a_whole_ladder(changes)
    if amount > 0 and view["prize"] and not entry.confirmed:
        raise Refusal("not_confirmed", _("The floor must confirm the place of %(name)s first.") % who)
    if body.amount not in (None, amount):
        raise stale(_("The amount owed has changed to %(amount)s.") % {"amount": changes.money(amount)})
    ticket = ""
    if body.tender == "ticket":
        if not changes.main.seat_value or amount < changes.main.seat_value:
            raise Refusal("no_seat_won", _("%(name)s is not owed a seat.") % who)
        amount, ticket = changes.main.seat_value, "".join(secrets.choice(READABLE) for _each in range(10))
    line = changes.ledger.ring_up("payout", entry, body.tender, ticket, payout=-amount)
    line.for_bounties = 0 if ticket else _bounties_unpaid(entry, bounties_of(view))
    entry.paid += amount
    changes.context.reply |= {"receipt": line.receipt, "amount": amount, "ticket": ticket or None}
    sentence = _("Paid %(amount)s to %(name)s.") if amount > 0 else _("Took %(amount)s back from %(name)s.")
    changes.say(sentence, amount=changes.money(abs(amount)), **who)


def _bounties_unpaid(entry: Entry, won: int) -> int | None:
    """Unknown after a payout that was stored without its parts."""
    earlier = list(
        Line.objects.filter(entry=entry, kind="payout", reversal=None).values_list("for_bounties", flat=True)
    )
    return None if None in earlier else won - sum(filter(None, earlier))
