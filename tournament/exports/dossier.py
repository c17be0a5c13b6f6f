"""All that is held about one player, for when they ask."""

from collections.abc import Callable, Iterator, Sequence

from django.db.models import Q
from typing_extensions import TypedDict

from tournament import instants
from tournament.engine import keys
from tournament.models import Adjustment, Entry, Line, Player, Tournament, Venue, VenueEvent
from tournament.queries.log import Stored, worded
from tournament.queries.players import reservations_of
from tournament.views.money.winners import WinnerView, winner_records_of
from tournament.views.players.profile import ProfileView, profile_view
from tournament.wording.facts import ids_in


class HeldEntryView(TypedDict):
    id: int
    tournament: int
    tournament_name: str
    currency: str
    digits: int
    name: str
    status: str
    out_kind: str


class HeldLineView(TypedDict):
    entry: int | None
    receipt: int | None
    at: str
    kind: str
    tender: str
    amount: int
    withheld: int
    chips: int
    reason: str


class HeldReservationView(TypedDict):
    tournament: int
    name: str
    at: str


class HeldAdjustmentView(TypedDict):
    league: str
    at: str
    points: float
    reason: str


class HeldLogView(TypedDict):
    """`tournament` is null for a line of the venue's log."""

    tournament: int | None
    at: str
    what: str
    reason: str


class DossierView(TypedDict):
    """Amounts are in minor units. It does not say which member of staff did what."""

    held_by: str
    made_at: str
    profile: ProfileView
    entries: list[HeldEntryView]
    ledger: list[HeldLineView]
    reservations: list[HeldReservationView]
    tax_records: list[WinnerView]
    league_adjustments: list[HeldAdjustmentView]
    log: list[HeldLogView]


def dossier(player: Player, pause: Callable[[], None]) -> DossierView:
    profile = profile_view(player, (), pause)
    entries = list(Entry.objects.filter(player=player).prefetch_related("tournament").order_by("pk"))
    reservations = reservations_of(player, [player.name, *profile["former_names"]]).order_by("pk")
    log = list(_in_the_venues_log({player.pk, *(record["id"] for record in profile["merged"])}))
    for tournament in dict.fromkeys(entry.tournament for entry in entries):
        pause()
        log += _in_the_log_of(tournament, [entry.pk for entry in entries if entry.tournament_id == tournament.pk])
    return {
        "held_by": Venue.get().name,
        "made_at": instants.iso(instants.now()),
        "profile": {**profile, "namesakes": []},
        "entries": [_entry(entry) for entry in entries],
        "ledger": [_line(line) for line in Line.objects.filter(entry__player=player).order_by("pk")],
        "reservations": [
            {"tournament": one.tournament_id, "name": one.name, "at": instants.iso(one.made_at)} for one in reservations
        ],
        "tax_records": winner_records_of(player.pk),
        "league_adjustments": [
            {"league": one.league.name, "at": instants.iso(one.at), "points": one.points / 100, "reason": one.reason}
            for one in Adjustment.objects.filter(player=player).select_related("league").order_by("pk")
        ],
        "log": sorted(log, key=lambda line: line["at"]),
    }


def _entry(entry: Entry) -> HeldEntryView:
    return {
        "id": entry.pk,
        "tournament": entry.tournament_id,
        "tournament_name": entry.tournament.name,
        "currency": entry.tournament.currency,
        "digits": entry.tournament.digits,
        "name": entry.name,
        "status": entry.status,
        "out_kind": entry.out_kind,
    }


def _line(line: Line) -> HeldLineView:
    return {
        "entry": line.entry_id,
        "receipt": line.receipt,
        "at": instants.iso(line.at),
        "kind": line.kind,
        "tender": line.tender,
        "amount": line.amount,
        "withheld": line.withheld,
        "chips": line.chips,
        "reason": line.reason,
    }


def _in_the_log_of(tournament: Tournament, entries: Sequence[int]) -> Iterator[HeldLogView]:
    theirs = Q(*(("touched__contains", keys.within(keys.touches_entry(pk))) for pk in entries), _connector=Q.OR)
    events = tournament.events.filter(theirs).exclude(command="deal").order_by("version")
    rows = list(events.values_list("at", "reason", *Stored._fields))
    for row, line in zip(rows, worded([Stored(*row[2:]) for row in rows], tournament), strict=True):
        yield {"tournament": tournament.pk, "at": instants.iso(row[0]), "what": line.summary, "reason": row[1]}


def _in_the_venues_log(records: set[int]) -> Iterator[HeldLogView]:
    likely = VenueEvent.objects.filter(Q(*(("facts__icontains", str(pk)) for pk in records), _connector=Q.OR))
    events = [event for event in likely.order_by("pk") if records & ids_in(event.facts or ()).get("player", set())]
    words = worded([Stored(event.caller, event.who, event.device, event.facts) for event in events], None)
    for event, line in zip(events, words, strict=True):
        yield {"tournament": None, "at": instants.iso(event.at), "what": line.summary, "reason": ""}
