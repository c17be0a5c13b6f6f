"""Refunding a receipt."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from rules.money.refunds import chips_handed_back
from tournament.access.roles import DIRECTOR
from tournament.actions.money.receipts import OfReceipt, WithReceipt, note_a_refund, receipt_of, with_receipt
from tournament.actions.shared.busts import earlier_bust_stands, require_a_survivor
from tournament.actions.shared.knockouts import forget_the_rebuy
from tournament.actions.shared.pool import require_pool_open
from tournament.actions.shared.seats import stand_up
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Amount, Reason, Word
from tournament.models import Entry, Line, Venue
from tournament.refusal import Malformed, Missing, Refusal
from tournament.views.money import drawers
from tournament.wording import amounts
from tournament.wording.facts import Fact

_VOIDED = Fact("voided", gettext_lazy("Voided receipt %(receipt)d of %(entry)s, for %(amount)s."))


class Void(OfReceipt):
    reason: Reason
    drawer: Word | None = Field(None, description="One of the money's `drawers`. Left out: that of the receipt")
    chips: Amount | None = Field(None, description="Those that leave play. Left out: the line's `chips_if_voided`")


@command("void", DIRECTOR, ALWAYS, undoable=False)
def void(changes: TournamentChanges, body: Void) -> WithReceipt:
    """Refunds a receipt by an opposite line. Voiding an entry takes the player out of the tournament."""
    line = receipt_of(changes, body.receipt)
    if line.reverses_id or Line.objects.filter(reverses=line).exists():
        raise Refusal(
            "already_void", _("Receipt %(receipt)d is void, or is itself a void.") % {"receipt": body.receipt}
        )
    entry = changes.entries.one(line.entry_id or 0)
    if line.kind == "payout":
        entry.paid += line.payout
    elif changes.tournament.cancelled:  # there is no play to take anything out of
        note_a_refund(changes, entry)
    else:
        require_pool_open(changes)
        _take_back(changes, entry, line, body.chips)
    refund = changes.ledger.reverse(line, body.reason)
    if body.drawer not in (None, line.drawer):
        refund.drawer, refund.cashier = _drawer(changes, body.drawer)
    changes.reason = body.reason
    changes.record(_VOIDED(receipt=body.receipt, entry=entry.pk, amount=abs(line.amount)))
    return with_receipt(changes, Venue.get())


def _drawer(changes: TournamentChanges, key: str | None) -> tuple[str, str]:
    """Returns the key and the cashier's name of a drawer that a refund may come from."""
    for drawer in drawers.in_use(changes.before.pool, changes.caller):
        if drawer["key"] == key:
            return drawer["key"], drawer["cashier"]
    raise Missing("no_such_drawer", _("That drawer has not been used in this tournament."))


def _take_back(changes: TournamentChanges, entry: Entry, line: Line, leaving: int | None) -> None:
    """Takes back what a sale gave. `leaving` is the chips that leave play, if the director has counted them."""
    if changes.tournament.gathered:
        raise Refusal("gathered", _("This flight has been gathered, so its field cannot change."))
    in_play = changes.tournament.chips
    if leaving is None:
        usual = chips_handed_back(line.chips, entry.stack, whole=line.kind == "entry", out=entry.status == Entry.OUT)
        leaving = min(usual, in_play)
    elif leaving > in_play:
        raise Malformed(
            "more_than_in_play",
            ngettext("Only %(chips)s chip is in play.", "Only %(chips)s chips are in play.", in_play)
            % {"chips": amounts.number(in_play)},
        )
    if leaving != line.chips:  # the opposite line takes away all that were sold
        changes.ledger.chips("void", line.chips - leaving, entry)
    if line.kind == "entry":
        _cancel(changes, entry, line)
        return
    if line.kind == "rebuy":
        forget_the_rebuy(entry, line)
        entry.rebuys -= 1
    if line.kind == "add_on":
        entry.add_ons -= 1
    if entry.stack is not None:
        entry.stack = max(0, entry.stack - leaving)


def _cancel(changes: TournamentChanges, entry: Entry, line: Line) -> None:
    who = {"name": entry.name}
    if entry.rebuys or entry.add_ons or entry.paid:
        raise Refusal("more_receipts", _("Void the rebuys, add-ons and payouts of %(name)s first.") % who)
    if changes.tournament.bounty_kind == "mystery":
        bounty_moved = bool(changes.main.envelopes)
    else:
        bounty_moved = entry.bounty != line.bounty
    if bounty_moved or entry.bounty_won:
        raise Refusal(
            "bounty_moved", _("The bounty money of %(name)s has changed hands, and cannot be refunded.") % who
        )
    if entry.status in Entry.LIVE:
        require_a_survivor(changes, 1)
    if entry.status == Entry.PLAYING and changes.tournament.seating_open:
        stand_up(changes, changes.tables.table_of(entry.pk), entry.pk)
    earlier_bust_stands(changes, entry)
    entry.status = Entry.CANCELLED
    entry.bounty = 0
