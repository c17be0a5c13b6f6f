"""All that is held about one player, for when they ask."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db.models import Q
from typing_extensions import TypedDict

from tournament import instants
from tournament.engine import keys
from tournament.models import Entry, Line, Player, Tournament, Venue, VenueEvent
from tournament.queries.log import Stored, worded
from tournament.queries.players import reservations_of
from tournament.views.money.winners import WinnerView, winner_records_of
from tournament.views.players.profile import ProfileView, profile_view
from tournament.wording.facts import ids_in

_Row = dict[str, Any]
_OF_AN_ENTRY = ("id", "tournament", "name", "anonymous", "status", "out_kind", "out_at", "rebuys", "add_ons", "paid")
_OF_A_LINE = ("tournament", "entry", "receipt", "at", "kind", "tender", "ticket", *Line.PARTS, "chips", "reason")


class DossierView(TypedDict):
    """For a person to read, so its rows can gain fields. Amounts are in minor units. It names no member of staff."""

    held_by: str
    made_at: str
    profile: ProfileView
    tournaments: list[_Row]
    entries: list[_Row]
    ledger: list[_Row]
    reservations: list[_Row]
    tax_records: list[WinnerView]
    tournament_logs: list[_Row]
    venue_log: list[_Row]


def dossier(player: Player, pause: Callable[[], None]) -> DossierView:
    profile = profile_view(player, (), pause)
    entries = list(Entry.objects.filter(player=player).order_by("pk").values(*_OF_AN_ENTRY))
    lines = Line.objects.filter(entry__player=player).order_by("pk").values(*_OF_A_LINE)
    events = Tournament.objects.filter(pk__in=Entry.objects.filter(player=player).values("tournament")).order_by("pk")
    reservations = reservations_of(player, [player.name, *profile["former_names"]]).order_by("pk")
    reserved = reservations.values("tournament", "name", "made_at", "state")
    return {
        "held_by": Venue.get().name,
        "made_at": instants.iso(instants.now()),
        "profile": {**profile, "namesakes": []},
        "tournaments": [dict(row) for row in events.values("id", "name", "currency", "digits")],
        "entries": [_dated(row, "out_at") for row in entries],
        "ledger": [_dated(row, "at") for row in lines],
        "reservations": [_dated(row, "made_at") for row in reserved],
        "tax_records": winner_records_of(player.pk),
        "tournament_logs": [line for event in events for line in _logged(event, entries, pause)],
        "venue_log": _in_the_venues_log({player.pk, *(record["id"] for record in profile["merged"])}),
    }


def _dated(row: Mapping[str, Any], column: str) -> _Row:
    return {**row, column: row[column] and instants.iso(row[column])}


def _logged(tournament: Tournament, entries: Sequence[Mapping[str, Any]], pause: Callable[[], None]) -> list[_Row]:
    pause()
    own = [keys.within(keys.touches_entry(entry["id"])) for entry in entries if entry["tournament"] == tournament.pk]
    events = tournament.events.filter(Q(*(("touched__contains", key) for key in own), _connector=Q.OR))
    rows = list(events.exclude(command="deal").order_by("version").values_list("at", "reason", *Stored._fields))
    words = worded([Stored(*row[2:]) for row in rows], tournament)
    return [
        {"tournament": tournament.pk, "at": instants.iso(row[0]), "what": line.summary, "reason": row[1]}
        for row, line in zip(rows, words, strict=True)
    ]


def _in_the_venues_log(records: set[int]) -> list[_Row]:
    likely = Q(*(("facts__icontains", str(pk)) for pk in records), _connector=Q.OR)
    events = [
        event
        for event in VenueEvent.objects.filter(likely).order_by("pk")
        if records & ids_in(event.facts or ()).get("player", set())
    ]
    words = worded([Stored(event.caller, event.who, event.device, event.facts) for event in events], None)
    return [{"at": instants.iso(event.at), "what": line.summary} for event, line in zip(events, words, strict=True)]
