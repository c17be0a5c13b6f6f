"""Selling rebuys and add-ons."""

from django.utils.translation import gettext as _

from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import OfEntry, Sale
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.models import Entry
from tournament.refusal import Refusal


class Buy(OfEntry, Sale):
    pass


@command("rebuy", LIVE)
def rebuy(changes: TournamentChanges, body: Buy) -> None:
    """Sells a rebuy, within its limits."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    _sell(changes, entry, "rebuy", entry.rebuys, body)
    entry.rebuys += 1
    changes.say(_("%(name)s rebuys."), name=entry.name)


@command("add-on", LIVE)
def add_on(changes: TournamentChanges, body: Buy) -> None:
    """Sells an add-on, within its limits."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    _sell(changes, entry, "add_on", entry.add_ons, body)
    entry.add_ons += 1
    changes.say(_("%(name)s takes an add-on."), name=entry.name)


def _sell(changes: TournamentChanges, entry: Entry, kind: str, bought: int, sale: Sale) -> None:
    offer = getattr(changes.tournament, kind)
    if offer is None:
        raise Refusal("not_offered", _("This tournament does not sell that."))
    if offer["limit"] is not None and bought >= offer["limit"]:
        raise Refusal(
            "limit_reached", _("%(name)s has reached the limit of %(limit)d.") % (offer | {"name": entry.name})
        )
    if offer["through_level"] is not None and changes.tournament.level_at(changes.now) > offer["through_level"]:
        raise Refusal("too_late", _("That was sold through level %(through_level)d only.") % offer)
    require_pool_open(changes)
    line = changes.ledger.ring_up(kind, entry, sale.tender, pool=offer["price"], fee=offer["fee"], chips=offer["chips"])
    changes.approve_sale(sale.reason)
    if entry.stack is not None:
        entry.stack += offer["chips"]
    changes.context.reply["receipt"] = line.receipt
