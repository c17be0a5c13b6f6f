"""Surrendering the smaller bags of a player who has several."""

from django.utils.translation import gettext as _

from rules.play.flights import Bag
from tournament.actions.shared.seats import stand_up
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.refusal import Malformed


def keep_the_larger(changes: TournamentChanges, seated: Entry, bag: Entry) -> Bag:
    """For someone who has a seat here already, from an earlier gather. Once play has begun, that stack stands."""
    has = seated.stack or changes.tournament.starting_stack
    if changes.tournament.started_at is None and (bag.stack or 0) > has:
        changes.ledger.chips("bag", (bag.stack or 0) - has, seated)
        seated.stack = bag.stack
    return Bag(bag.pk, bag.player_id, bag.stack or 0)


def surrender_a_seat(changes: TournamentChanges, carried: Entry, kept: Entry, pays: int) -> None:
    """Takes back a bag that was gathered under a second record, as if it had been surrendered then."""
    flight = changes.context.on(
        Entry.objects.values_list("tournament_id", flat=True).get(pk=carried.carried_from_id or 0)
    )
    bag = flight.entries.one(carried.carried_from_id or 0)
    if carried.status == Entry.PLAYING:
        stand_up(changes, changes.tables.table_of(carried.pk), carried.pk)
    changes.ledger.chips("bag", -(carried.stack or 0), carried)
    carried.status = Entry.CANCELLED
    bag.bounty, carried.bounty = carried.bounty, 0
    if not kept.carried_from_id:
        keep_the_larger(changes, kept, bag)
    pay_for_bags(changes, [bag], pays)
    flight.say(_("%(name)s surrendered a bag."), name=bag.name)


def pay_for_bags(changes: TournamentChanges, surrendered: list[Entry], amount: int) -> None:
    changes.tournament.set_aside += amount * len(surrendered)
    if changes.before.pool.for_places < 0:
        raise Malformed("more_than_pool", _("That is more for the surrendered bags than the pool holds."))
    for entry in surrendered:
        entry.deal = amount or None
        entry.bounty_won, entry.bounty = entry.bounty_won + entry.bounty, 0
