"""The cage's records of large wins. Only its roles may see them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from typing_extensions import TypedDict

from rules.money.net_win import Payout, Reported, reported
from tables.batches import batches
from tournament import instants
from tournament.models import Entry, Line, Profile, Venue, Winner
from tournament.queries.cage import checks_at
from tournament.queries.exclusions import today
from tournament.queries.gaming_days import gaming_span
from tournament.queries.reader import TournamentReader
from tournament.queries.winners import standing_payouts, winnings
from tournament.views.event.entries import Entries

_FAMILY = Coalesce("tournament__flight_of", "tournament")
_OF_THE_TOURNAMENT = ("tournament__name", "tournament__currency", "tournament__digits")


class IdentityView(TypedDict):
    name: str
    address: str
    country: str
    identification: str
    tax_number_end: str


class WinnerView(IdentityView):
    """`won`, `buy_in` and `net` are what this payout adds, so a person's rows add up. A `void` one adds nothing.

    After `kept_until` the identity is blank.
    """

    player: int
    tournament: int
    tournament_name: str
    receipt: int
    at: str
    tender: str
    currency: str
    digits: int
    won: int
    buy_in: int
    net: int
    withheld: int
    void: bool
    kept_until: str


class WinningsView(TypedDict):
    """A person's win in the tournament, once this entry is paid what it is owed. `withheld` is the tax so far."""

    won: int
    buy_in: int
    net: int
    withheld: int
    needs_identity: bool
    identity: IdentityView


def identity_in(record: Winner, day: date) -> IdentityView:
    kept = record if day <= record.kept_until else Winner()
    return {
        "name": kept.name,
        "address": kept.address,
        "country": kept.country,
        "identification": kept.identification,
        "tax_number_end": kept.tax_number_end,
    }


def winnings_view(reader: TournamentReader, entry: Entry) -> WinningsView:
    (view,) = Entries(reader, [entry.pk]).for_staff()
    owed = view["owed"]
    checks = checks_at(reader.now)
    threshold = checks.threshold(reader.tournament.currency)
    so_far = winnings(reader.pool.family, entry)
    over = owed > 0 and threshold is not None and threshold.is_met_by(so_far.net(owed))
    return {
        "won": so_far.paid + owed,
        "buy_in": so_far.buy_in,
        "net": so_far.net(owed),
        "withheld": so_far.withheld,
        "needs_identity": over or so_far.record is not None,
        "identity": identity_in(_to_start_from(entry, so_far.record or _voided(entry, checks.today)), checks.today),
    }


def _voided(entry: Entry, day: date) -> Winner | None:
    """A wrong tax is put right by a void and a new payout, which should not need the identity typed again."""
    return Winner.objects.filter(entry=entry, kept_until__gte=day).order_by("pk").last()


def _to_start_from(entry: Entry, record: Winner | None) -> Winner:
    """Returns what was recorded for this win, or else the profile. Documents must be shown again for a new win."""
    if entry.player.erased_at is not None:
        return Winner(kept_until=date.max)
    profile = Profile.objects.filter(player=entry.player).first() or Profile()
    name = (
        f"{profile.first_name} {profile.last_name}" if profile.first_name and profile.last_name else entry.player.name
    )
    return record or Winner(name=name, address=profile.address, country=profile.country, kept_until=date.max)


def winners_in(first: date, last: date, venue: Venue) -> list[WinnerView]:
    """Returns the records of these gaming days, oldest first."""
    start, end = gaming_span(first, last, venue)
    return _views(Winner.objects.filter(at__gte=start, at__lt=end))


def winner_records_of(player: int) -> list[WinnerView]:
    """Returns none for an erased player, whose records are only in the cage's list."""
    return _views(Winner.objects.filter(entry__player=player, entry__player__erased_at=None))


def _views(records: QuerySet[Winner]) -> list[WinnerView]:
    payout = Line.objects.filter(tournament=OuterRef("tournament"), receipt=OuterRef("receipt"))
    found = list(records.annotate(line=Subquery(payout.values("pk"))).select_related("entry").order_by("pk"))
    if not found:
        return []
    lines = Line.objects.select_related("tournament").only("tender", "withheld", *_OF_THE_TOURNAMENT)
    payouts = lines.in_bulk([record.line for record in found])
    parts = _parts(sorted({record.entry.player_id for record in found}))
    day = today()
    return [_view(record, payouts[record.line], parts.get(record.line), day) for record in found]


def _parts(players: Sequence[int]) -> dict[int, Reported]:
    """Works the amounts out from the ledger, so that no later void or merge leaves them wrong."""
    record = Winner.objects.filter(tournament=OuterRef("tournament"), receipt=OuterRef("receipt"))
    lines = standing_payouts().annotate(family=_FAMILY, buy_in=Subquery(record.values("buy_in"))).order_by("pk")
    wins = defaultdict(list)
    for batch in batches(players):
        rows = lines.filter(entry__player__in=batch).values_list("entry__player", "family", "pk", "payout", "buy_in")
        for player, family, pk, payout, buy_in in rows:
            wins[player, family].append(Payout(pk, -payout, buy_in))
    return {pk: part for payouts in wins.values() for pk, part in reported(payouts)}


def _view(record: Winner, line: Line, part: Reported | None, day: date) -> WinnerView:
    won, buy_in = part or (0, 0)
    return {
        **identity_in(record, day),
        "player": record.entry.player_id,
        "tournament": record.tournament_id,
        "tournament_name": line.tournament.name,
        "receipt": record.receipt,
        "at": instants.iso(record.at),
        "tender": line.tender,
        "currency": line.tournament.currency,
        "digits": line.tournament.digits,
        "won": won,
        "buy_in": buy_in,
        "net": won - buy_in,
        "withheld": line.withheld if part else 0,
        "void": part is None,
        "kept_until": record.kept_until.isoformat(),
    }
