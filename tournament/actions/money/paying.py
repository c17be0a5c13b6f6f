"""Confirming places, and paying out."""

from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import CASHIERS, FLOOR
from tournament.actions.money.receipts import WithReceipt, note_a_refund, with_receipt
from tournament.actions.money.winners import Identity, record_the_winner
from tournament.actions.shared.codes import readable_code
from tournament.actions.shared.pool import require_a_whole_ladder
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import ALWAYS, LIVE, OVER, command
from tournament.inputs import LARGEST_TOTAL, Amount, Tender
from tournament.languages import as_the_venue
from tournament.models import Entry, Line
from tournament.queries.cage import checks_at
from tournament.queries.entries import unrefunded
from tournament.refusal import Malformed, Refusal
from tournament.views.event.entries import Entries, bounties_of
from tournament.wording.facts import Fact

_CONFIRMED = Fact("place_confirmed", gettext_lazy("Confirmed the place of %(entry)s."))
_PAID = Fact("paid", gettext_lazy("Paid %(amount)s to %(entry)s."))
_HANDED_OVER = Fact("prize_handed_over", gettext_lazy("Paid %(amount)s won by %(entry)s to someone else."))
_WITHHELD = Fact("tax_withheld", gettext_lazy("Of that, %(amount)s is tax withheld."))
_REFUNDED = Fact("refunded", gettext_lazy("Refunded %(amount)s to %(entry)s."))
_TAKEN_BACK = Fact("taken_back", gettext_lazy("Took %(amount)s back from %(entry)s."))


class Pay(OfEntry):
    tender: Tender = "cash"
    amount: Annotated[int, Field(ge=-LARGEST_TOTAL, le=LARGEST_TOTAL)] | None = Field(None, description="A guard")
    winner: Identity | None = Field(None, description="Required once the net win meets the venue's threshold")
    withheld: Amount = Field(0, description="Tax kept back from the amount. With a take-back, tax that is given back")


class Paid(WithReceipt):
    """`amount` is before tax, so what changes hands is `amount` less `withheld`."""

    amount: int
    withheld: int
    ticket: str | None


@command("confirm", FLOOR, LIVE + OVER)
def confirm(changes: TournamentChanges, body: OfEntry) -> None:
    """The floor confirms a place, so that the cashier can pay it."""
    entry = changes.entries.one(body.entry)
    (view,) = Entries(changes.before, [entry.pk]).for_staff()
    if view["place"] is None and view["prize"] is None:
        raise Refusal("no_place", _("%(name)s has no place yet.") % {"name": entry.name})
    entry.confirmed = True
    changes.record(_CONFIRMED(entry=entry.pk))


@command("pay", CASHIERS, ALWAYS)
def pay(changes: TournamentChanges, body: Pay) -> Paid:
    """Pays what is owed, or takes back what a correction has made too much. A satellite's seat is paid as a ticket.

    In a cancelled tournament it refunds the entry's receipts, each in its own tender, and that cannot be undone.
    """
    entry = changes.entries.one(body.entry)
    (view,) = Entries(changes.before, [entry.pk]).for_staff()
    amount = view["owed"]
    who = {"name": entry.name}
    if not amount:
        raise Refusal("nothing_owed", _("Nothing is owed to %(name)s.") % who)
    if view["held"]:
        raise Refusal("prize_held", _("%(name)s is excluded, so their winnings are held for a director.") % who)
    if view["place"] and view["prize"]:
        require_a_whole_ladder(changes)
    if amount > 0 and view["prize"] and not entry.confirmed:
        raise Refusal("not_confirmed", _("The floor must confirm the place of %(name)s first.") % who)
    if body.amount not in (None, amount):
        raise stale(_("The amount owed has changed to %(amount)s.") % {"amount": changes.money(amount)})
    checks = checks_at(changes.now)
    if changes.tournament.cancelled:
        if body.winner or body.withheld:
            raise Malformed("not_to_the_winner", _("A refund is not a win, so it has no winner and no tax."))
        _refund(changes, entry, amount)
        return {**with_receipt(changes, checks.venue), "amount": amount, "withheld": 0, "ticket": None}
    ticket = ""
    if body.tender == "ticket":
        if not changes.main.seat_value or amount < changes.main.seat_value:
            raise Refusal("no_seat_won", _("%(name)s is not owed a seat.") % who)
        amount = changes.main.seat_value
        ticket = readable_code(10)
    withheld = body.withheld if amount > 0 else -body.withheld
    line = changes.ledger.ring_up("payout", entry, body.tender, ticket, payout=-amount, withheld=withheld)
    line.for_bounties = 0 if ticket else _bounties_unpaid(entry, bounties_of(view))
    line.handed_to = view["pay_to"]
    record_the_winner(changes, checks, entry, line, body.winner)
    entry.paid += amount
    paid = _HANDED_OVER if line.handed_to else _PAID
    changes.record((paid if amount > 0 else _TAKEN_BACK)(amount=abs(amount), entry=entry.pk))
    if withheld:
        changes.record(_WITHHELD(amount=body.withheld))
    return {**with_receipt(changes, checks.venue), "amount": amount, "withheld": withheld, "ticket": ticket or None}


def _refund(changes: TournamentChanges, entry: Entry, amount: int) -> None:
    """The money leaves the drawer of whoever hands it over, which may be days after the sale."""
    for sale in unrefunded(changes.tournament).filter(entry=entry).order_by("pk"):
        line = changes.ledger.reverse(sale, _why_refunded())
        line.drawer, line.cashier = changes.caller.key, changes.caller.name
    changes.final = True
    note_a_refund(changes, entry)
    changes.record(_REFUNDED(amount=amount, entry=entry.pk))


def _bounties_unpaid(entry: Entry, won: int) -> int | None:
    """Returns the bounties won and not yet paid, or None if an earlier payout was stored without its parts."""
    earlier = list(
        Line.objects.filter(entry=entry, kind="payout", reversal=None).values_list("for_bounties", flat=True)
    )
    return None if None in earlier else won - sum(filter(None, earlier))


@as_the_venue()
def _why_refunded() -> str:
    return _("The tournament was cancelled")
