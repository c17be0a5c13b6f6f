"""Surrendering the smaller bags of a player who has several."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.actions.shared.seats import stand_up
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_SURRENDERED = Fact("bag_surrendered", gettext_lazy("%(entry)s surrendered a bag."))


def keep_the_larger(changes: TournamentChanges, seated: Entry, bag: Entry) -> None:
    """Gives a player who is already seated here the bag's stack, if it is larger and play has not begun."""
    has = seated.stack or changes.tournament.starting_stack
    if changes.tournament.started_at is None and (bag.stack or 0) > has:
        changes.ledger.chips("bag", (bag.stack or 0) - has, seated)
        seated.stack = bag.stack


def surrender_a_seat(changes: TournamentChanges, carried: Entry, kept: Entry, pays: int) -> None:
    """Takes back a bag that was gathered under a second record, as if it had been surrendered then."""
    bag_id = carried.carried_from_id or 0
    flight = changes.context.on(Entry.objects.values_list("tournament_id", flat=True).get(pk=bag_id))
    bag = flight.entries.one(bag_id)
    if carried.status == Entry.PLAYING and changes.tournament.seating_open:
        stand_up(changes, changes.tables.table_of(carried.pk), carried.pk)
    changes.ledger.chips("bag", -(carried.stack or 0), carried)
    carried.status = Entry.CANCELLED
    bag.bounty = carried.bounty
    carried.bounty = 0
    if not kept.carried_from_id:
        keep_the_larger(changes, kept, bag)
    pay_for_bags(changes, [bag], pays)
    flight.record(_SURRENDERED(entry=bag.pk))


def pay_for_bags(changes: TournamentChanges, surrendered: list[Entry], amount: int) -> None:
    """Sets `amount` aside from the pool for each surrendered bag. Its player also wins the bounty on it."""
    changes.tournament.set_aside += amount * len(surrendered)
    if changes.before.pool.for_places < 0:
        raise Malformed("more_than_pool", _("That is more for the surrendered bags than the pool holds."))
    for entry in surrendered:
        entry.deal = amount or None
        entry.bounty_won += entry.bounty
        entry.bounty = 0
