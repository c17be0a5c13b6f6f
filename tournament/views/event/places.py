"""Finishing places, for the floor and for the public."""

from tournament import instants
from tournament.models import Entry
from tournament.models.entries import public_name
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import Standings, places_in
from tournament.views.shapes import Json


def finishers(reader: TournamentReader) -> list[Json]:
    """Everyone with a place, best first, across a tournament and its flights."""
    standings = Standings(reader.pool)
    entries = Entry.objects.filter(tournament__in=reader.pool.family)
    rows = [
        {
            "entry": pk,
            "name": name,
            "anonymous": anonymous,
            "player": player,
            "card": card,
            "place": place,
            "prize": standings.prizes.get(pk),
        }
        for pk, name, anonymous, player, card in entries.values_list(
            "pk", "name", "anonymous", "player", "player__card"
        )
        if (place := standings.places.get(pk))
    ]
    return sorted(rows, key=lambda row: (row["place"], row["entry"]))


def results(reader: TournamentReader) -> list[Json]:
    """As the public sees them."""
    return [
        {"entry": row["entry"], "name": public_name(row["entry"], row["name"], row["anonymous"])}
        | {"place": row["place"], "prize": row["prize"]}
        for row in finishers(reader)
    ]


_SHOWN = ("tournament", "name", "out_kind", "out_table", "confirmed")


def places_so_far(reader: TournamentReader) -> list[Json]:
    """Best first. A flight has its own list until all are gathered; from then on there is one for the series."""
    standings = Standings(reader.pool)
    places = places_in(reader.tournament) if reader.ranked_by_flight else standings.places
    entries = Entry.objects.filter(tournament__in=reader.pool.family).values_list("pk", "out_at", *_SHOWN)
    rows = [
        dict(zip(_SHOWN, shown, strict=True))
        | {"entry": pk, "place": places[pk], "prize": standings.prizes.get(pk), "out_at": at and instants.iso(at)}
        for pk, at, *shown in entries
        if pk in places
    ]
    return sorted(rows, key=lambda row: (row["place"], row["entry"]))
