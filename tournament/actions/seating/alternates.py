"""The queue of those who have paid and wait for a seat."""

from django.utils.translation import gettext as _

from tournament.actions.shared.seats import seat_late, where
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.models import Entry
from tournament.refusal import Refusal


@command("seat", LIVE)
def seat(changes: TournamentChanges, body: OfEntry) -> None:
    """Draws a seat for an alternate."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    busted = Entry.objects.filter(tournament=changes.tournament, player=entry.player_id, status=Entry.OUT)
    if seat_late(changes, [entry], [busted.order_by("pk").values_list("out_table", flat=True).last()]):
        raise Refusal("no_free_seat", _("No seat is free. Open a table, or wait for a bust."))
    changes.say(_("%(name)s goes to table %(table)d, seat %(seat)d."), **where(changes, entry))


@command("call-alternate", LIVE)
def call_alternate(changes: TournamentChanges, body: OfEntry) -> None:
    """Shows on the public screens that this alternate is called."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    entry.called_at = changes.now
    changes.say(_("Called %(name)s."), name=entry.name)


@command("skip-alternate", LIVE)
def skip_alternate(changes: TournamentChanges, body: OfEntry) -> None:
    """Sends an alternate to the end of the queue."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    entry.queue, entry.called_at = changes.version, None
    changes.say(_("%(name)s goes to the end of the queue."), name=entry.name)
