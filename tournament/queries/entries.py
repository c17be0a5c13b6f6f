"""Queries for a tournament's entries."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.models import Entry, Line, Tournament
from tournament.refusal import Missing


def shown(tournament: Tournament) -> QuerySet[Entry]:
    """Returns all entries but those that were undone or refunded."""
    return Entry.objects.filter(tournament=tournament).exclude(status=Entry.CANCELLED)


def queue(tournament: Tournament) -> QuerySet[Entry]:
    """Returns the alternates, with the next to be seated first."""
    return Entry.objects.filter(tournament=tournament, status=Entry.ALTERNATE).order_by("queue", "pk")


def no_such_entry() -> Missing:
    return Missing("no_such_entry", _("That player is not in this tournament."))


def unrefunded(tournament: Tournament) -> QuerySet[Line]:
    """Returns the sales that have not been voided or undone, and were not taken before an import."""
    return Line.objects.filter(~Line.IMPORTED, tournament=tournament, kind__in=Line.SALES, reversal=None)
