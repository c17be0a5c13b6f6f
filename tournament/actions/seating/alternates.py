"""The queue of those who have paid and wait for a seat."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access.roles import FLOOR
from tournament.actions.shared.seats import seat_late, where
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.models import Entry
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_SEATED = Fact("alternate_seated", gettext_lazy("%(entry)s goes to table %(table)d, seat %(seat)d."))
_CALLED = Fact("alternate_called", gettext_lazy("Called %(entry)s."))
_SKIPPED = Fact("alternate_skipped", gettext_lazy("%(entry)s goes to the end of the queue."))


@command("seat", FLOOR, LIVE)
def seat(changes: TournamentChanges, body: OfEntry) -> None:
    """Draws a seat for an alternate."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    busted = Entry.objects.filter(tournament=changes.tournament, player=entry.player_id, status=Entry.OUT)
    just_left = busted.order_by("pk").values_list("out_table", flat=True).last()
    unseated = seat_late(changes, [entry], [just_left])
    if unseated:
        raise Refusal("no_free_seat", _("No seat is free. Open a table, or wait for a bust."))
    changes.record(_SEATED(**where(changes, entry)))


@command("call-alternate", FLOOR, LIVE)
def call_alternate(changes: TournamentChanges, body: OfEntry) -> None:
    """Shows on the public screens that this alternate is called."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    entry.called_at = changes.now
    changes.record(_CALLED(entry=entry.pk))


@command("skip-alternate", FLOOR, LIVE)
def skip_alternate(changes: TournamentChanges, body: OfEntry) -> None:
    """Sends an alternate to the end of the queue."""
    entry = changes.entries.one(body.entry, Entry.ALTERNATE)
    entry.queue = changes.version
    entry.called_at = None
    changes.record(_SKIPPED(entry=entry.pk))
