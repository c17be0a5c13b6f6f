"""Deleting a tournament, which callers allow only where no receipt of a sale would be lost."""

from django.utils.translation import gettext_lazy

from tables.models import Hand, Seat, Table
from tournament.engine.context import CommandContext
from tournament.models import Adjustment, Call, Device, Entry, Event, Line, Tournament
from tournament.wording.facts import Fact

_DELETED = Fact("tournament_deleted", gettext_lazy("Deleted the tournament %(name)s."))


def delete_tournament(context: CommandContext, tournament: Tournament) -> None:
    """Deletes a tournament that the command has locked, with all that is its own."""
    Line.objects.filter(tournament=tournament).exclude(reverses=None).delete()  # they protect what they reverse
    for model in (Adjustment, Call, Device, Event, Hand, Line, Seat, Table, Entry):
        model.objects.filter(tournament=tournament).delete()
    del context.changes[tournament.pk]
    context.record(_DELETED(name=tournament.name))
    tournament.delete()
