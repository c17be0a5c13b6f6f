"""Who is owed what. Every page and download gets it from here, so that they agree."""

from functools import cached_property

from typing_extensions import TypedDict

from rules.money.pool import unpaid
from tournament.access.callers import Caller
from tournament.models import Entry
from tournament.queries.cage import checks_at
from tournament.queries.pool import PrizePool
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import Standings
from tournament.views.event.entries import Entries, EntryView, bounties_of
from tournament.views.money import drawers, gaps
from tournament.views.money.accounts import AccountsView, accounts
from tournament.views.money.ladder import BandView, band_views


class DueView(EntryView):
    """An entry with what it has won. `unawarded` is a bounty that is still on the head of a player who is out.

    With `refund`, its tournament was cancelled, and what it is `owed` is what it paid.
    """

    tournament: int
    tournament_name: str
    in_a_flight: bool
    bounties: int
    unawarded: int
    refund: bool


class TotalsView(AccountsView):
    """The pool and the bounties are `paid`, `owed` or `still_to_win`. Once play is over, nothing can be won."""

    owed: int
    unassigned: int
    still_to_win: int


class DealPartyView(TypedDict):
    entry: int
    name: str
    amount: int
    out: bool


class OtherLedgerView(TypedDict):
    id: int
    name: str


class MoneyView(TotalsView):
    ladder: list[BandView]
    ladder_fixed: bool
    for_places: int
    problem: str | None
    to_play_for: int | None
    deal: list[DealPartyView]
    payouts: list[DueView]
    payouts_elsewhere: list[DueView]
    unawarded: list[DueView]
    drawers: list[drawers.DrawerView]
    other_ledgers: list[OtherLedgerView]
    has_threshold: bool
    skipped: list[gaps.GapView]


class Dues:
    """What is paid and owed in a tournament and its flights."""

    def __init__(self, reader: TournamentReader) -> None:
        self._reader = reader
        self._pool = reader.pool

    @cached_property
    def entries(self) -> list[DueView]:
        ranking = Standings(self._pool)
        return [
            {
                **entry,
                "tournament": member.pk,
                "tournament_name": member.name,
                "in_a_flight": bool(member.flight_of_id),
                "bounties": 0 if member.cancelled else bounties_of(entry),
                "unawarded": entry["bounty"] if entry["status"] == Entry.OUT and not member.cancelled else 0,
                "refund": member.cancelled,
            }
            for member in self._pool.family
            for entry in Entries(TournamentReader(member, self._reader.now), ranking=ranking).for_staff()
        ]

    @property
    def payouts(self) -> list[DueView]:
        due = [entry for entry in self.entries if entry["owed"] or entry["paid"]]
        return sorted(due, key=lambda entry: (entry["place"] is None, entry["place"], entry["id"]))

    @property
    def unawarded(self) -> list[DueView]:
        return [entry for entry in self.entries if entry["unawarded"]]

    @cached_property
    def totals(self) -> TotalsView:
        money = accounts(self._reader)
        owed = sum(entry["owed"] + entry["unawarded"] for entry in self.entries)
        rest = unpaid(money["prize_pool"], money["bounties"], money["paid"]) + money["refunds_due"] - owed
        if self._pool.main.is_history:  # its prizes need not add up to its pool
            rest = 0
        unassigned = 0 if self._pool.main.finished_at is None else rest
        return {**money, "owed": owed + unassigned, "unassigned": unassigned, "still_to_win": rest - unassigned}


def deal_of(pool: PrizePool) -> list[DealPartyView]:
    """Returns what each party to the deal agreed to take, largest first."""
    if pool.main.to_play_for is None or pool.main.cancelled:
        return []
    parties = Entry.objects.filter(tournament=pool.main, deal__isnull=False).order_by("-deal", "pk")
    return [
        {"entry": pk, "name": name, "amount": amount or 0, "out": status == Entry.OUT}
        for pk, name, amount, status in parties.values_list("pk", "name", "deal", "status")
    ]


def money_view(reader: TournamentReader, caller: Caller) -> MoneyView:
    """Returns the Money page. `payouts` lists only this tournament's entries, since a flight pays its own."""
    pool = reader.pool
    dues = Dues(reader)
    here = reader.tournament.pk
    return {
        **dues.totals,
        "ladder": band_views(pool.ladder),
        "ladder_fixed": pool.main.prizes is not None,
        "for_places": pool.for_places,
        "problem": pool.problem,
        "to_play_for": pool.main.to_play_for,
        "deal": deal_of(pool),
        "payouts": [entry for entry in dues.payouts if entry["tournament"] == here],
        "payouts_elsewhere": [entry for entry in dues.payouts if entry["tournament"] != here],
        "unawarded": dues.unawarded,
        "drawers": drawers.in_use(pool, caller),
        "other_ledgers": [{"id": member.pk, "name": member.name} for member in pool.family if member.pk != here],
        "has_threshold": checks_at(reader.now).threshold(pool.main.currency) is not None,
        "skipped": gaps.of_tournaments(pool.family),
    }
