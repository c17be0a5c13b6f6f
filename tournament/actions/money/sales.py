"""Selling rebuys and add-ons."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import STAFF
from tournament.actions.money.receipts import WithReceipt, with_receipt
from tournament.actions.shared import knockouts
from tournament.actions.shared.exclusions import require_not_excluded
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import OfEntry, Sale
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Id
from tournament.models import Entry
from tournament.models.settings import Purchase
from tournament.queries.cage import checks_at
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_REBOUGHT = Fact("rebought", gettext_lazy("%(entry)s rebuys."))
_ADDED_ON = Fact("added_on", gettext_lazy("%(entry)s takes an add-on."))


class Buy(OfEntry, Sale):
    pass


class Rebuy(Buy):
    by: list[Id] | None = Field(None, min_length=1, max_length=10, description="Who won the player's chips")


@command("rebuy", STAFF, LIVE)
def rebuy(changes: TournamentChanges, body: Rebuy) -> WithReceipt:
    """Sells a rebuy, within its limits. Those named in `by` get a knockout, and no bounty moves."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    sold = _sell(changes, entry, "rebuy", entry.rebuys, body)
    if body.by:
        knockouts.credit(changes, entry, knockouts.winners_over(changes, entry, body.by))
    entry.rebuys += 1
    changes.record(_REBOUGHT(entry=entry.pk))
    return sold


@command("add-on", STAFF, LIVE)
def add_on(changes: TournamentChanges, body: Buy) -> WithReceipt:
    """Sells an add-on, within its limits."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    sold = _sell(changes, entry, "add_on", entry.add_ons, body)
    entry.add_ons += 1
    changes.record(_ADDED_ON(entry=entry.pk))
    return sold


def _sell(changes: TournamentChanges, entry: Entry, kind: str, bought: int, sale: Sale) -> WithReceipt:
    checks = checks_at(changes.now)
    if checks.anyone_excluded:
        require_not_excluded(entry.player, checks.today)
    stored = getattr(changes.tournament, kind)
    if stored is None:
        raise Refusal("not_offered", _("This tournament does not sell that."))
    offer = Purchase(**stored)
    if offer.limit is not None and bought >= offer.limit:
        sentence = _("%(name)s has reached the limit of %(limit)d.")
        raise Refusal("limit_reached", sentence % {"name": entry.name, "limit": offer.limit})
    if offer.through_level is not None and changes.tournament.level_at(changes.now) > offer.through_level:
        raise Refusal("too_late", _("That was sold through level %(level)d only.") % {"level": offer.through_level})
    require_pool_open(changes)
    changes.ledger.ring_up(kind, entry, sale.tender, pool=offer.price, fee=offer.fee, chips=offer.chips)
    changes.approve_sale(sale.reason)
    if entry.stack is not None:
        entry.stack += offer.chips
    return with_receipt(changes, checks.venue)
