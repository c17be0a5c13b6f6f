"""Excluded players who are still in a tournament, for the top of the floor's list."""

from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Entry, Tournament, Venue
from tournament.queries.exclusions import kind_in_force
from tournament.queries.reader import TournamentReader


class ExcludedEntryView(TypedDict):
    """`tournament` is another's id for a bag in a finished flight that has not been gathered."""

    entry: int
    name: str
    status: str
    barred: str
    tournament: int


class _Row(NamedTuple):
    entry: int
    name: str
    status: str
    tournament: int
    barred: str
    barred_until: date | None


def excluded_entries(reader: TournamentReader) -> list[ExcludedEntryView]:
    """It makes no query unless an entrant has been excluded, and follows a lapse with none."""
    if reader.tournament.cancelled or not any(member.has_excluded for member in reader.pool.family):
        return []
    rows, zone = reader.steady(_still_in)
    day = instants.day_of(reader.now, zone)
    return [
        {"entry": row.entry, "name": row.name, "status": row.status, "barred": row.barred, "tournament": row.tournament}
        for row in rows
        if kind_in_force(row, day)
    ]


def _still_in(tournament: Tournament) -> tuple[list[_Row], ZoneInfo]:
    flights = Tournament.objects.filter(Q(pk=tournament.pk, flight_of__isnull=False) | Q(flight_of=tournament))
    waiting = flights.filter(finished_at__isnull=False, gathered=False, cancelled=False)
    entries = Entry.objects.filter(player__barred__gt="").order_by("pk")
    rows = entries.values_list("pk", "name", "status", "tournament", "player__barred", "player__barred_until")
    here = rows.filter(tournament=tournament, status__in=Entry.LIVE) if tournament.finished_at is None else ()
    return list(map(_Row._make, (*here, *rows.filter(tournament__in=waiting, status=Entry.BAGGED)))), Venue.get().zone
