"""Finishing places, for the floor and the downloads."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from rules.play.knockouts import winners_at
from tournament import instants
from tournament.models import Entry
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import Standings, places_in
from tournament.views.event.shown import Shown


class Finisher(NamedTuple):
    place: int
    entry: int
    name: str
    player: int
    card: str | None
    prize: int | None


class ResultView(Shown):
    entry: int
    place: int
    prize: int | None


class PlaceView(ResultView):
    tournament: int
    out_kind: str
    out_table: int | None
    out_at: str | None
    confirmed: bool
    knocked_out_by: list[str]  # names


def finishers(reader: TournamentReader) -> list[Finisher]:
    """Returns everyone with a place, best first, across a tournament and its flights."""
    standings = Standings(reader.pool)
    entries = Entry.objects.filter(tournament__in=reader.pool.family)
    rows = entries.values_list("pk", "name", "player", "player__card")
    return sorted(
        Finisher(place, pk, name, player, card, standings.prizes.get(pk))
        for pk, name, player, card in rows
        if (place := standings.places.get(pk))
    )


def places_so_far(reader: TournamentReader) -> list[PlaceView]:
    """Returns the places, best first. A flight has its own until all flights are gathered, and then the series'."""
    standings = Standings(reader.pool)
    places = places_in(reader.tournament) if reader.ranked_by_flight else standings.places
    entries = Entry.objects.filter(tournament__in=reader.pool.family)
    rows = entries.values_list("pk", "tournament", "name", "out_kind", "out_table", "out_at", "confirmed")
    winners = _winners(entries)
    views: list[PlaceView] = [
        {
            "tournament": tournament,
            "name": name,
            "out_kind": out_kind,
            "out_table": out_table,
            "confirmed": confirmed,
            "knocked_out_by": winners.get(pk, []),
            "entry": pk,
            "place": places[pk],
            "prize": standings.prizes.get(pk),
            "out_at": None if out_at is None else instants.iso(out_at),
        }
        for pk, tournament, name, out_kind, out_table, out_at, confirmed in rows
        if pk in places
    ]
    return sorted(views, key=lambda view: (view["place"], view["entry"]))


def _winners(entries: QuerySet[Entry]) -> dict[int, list[str]]:
    """Returns the names of those who knocked each entry out, where that is known."""
    known = entries.filter(Q(knocked_out_by__isnull=False) | Q(awarded__isnull=False), out_kind="bust")
    busts = known.only("knocked_out_by", "awarded", "rebuys")
    winners = {entry.pk: winners_at(entry.knockout_turns, entry.rebuys) for entry in busts}
    names = dict(entries.exclude(status=Entry.CANCELLED).values_list("pk", "name")) if winners else {}
    return {entry: [names[pk] for pk in by if pk in names] for entry, by in winners.items()}
