"""What the venue held for others at one instant."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Min, Q, Sum
from typing_extensions import TypedDict

from rules.money.pool import unpaid
from tournament.models import Line
from tournament.queries.books.events import Events
from tournament.queries.reader import TournamentReader, find
from tournament.views.money.dues import Dues


class BalancesView(TypedDict):
    """`in_play` is the prize and bounty money of events that were not over. `tickets` counts those outstanding.

    An event's part of `league_funds` is what it paid in. A final's is below zero.
    """

    prizes_owed: int
    refunds_due: int
    in_play: int
    tickets: int
    tickets_outstanding: int
    league_funds: int


class _Sums(NamedTuple):
    pool: int = 0
    bounty: int = 0
    payout: int = 0
    fund: int = 0
    amount: int = 0


def balances_view(held: Counter[str]) -> BalancesView:
    return {
        "prizes_owed": held["prizes_owed"],
        "refunds_due": held["refunds_due"],
        "in_play": held["in_play"],
        "tickets": held["tickets"],
        "tickets_outstanding": held["tickets_outstanding"],
        "league_funds": held["league_funds"],
    }


def balances(events: Events, until: int, now: int, pause: Callable[[], None]) -> dict[int, Counter[str]]:
    """Returns each tournament's, by the names of `BalancesView`. A pool's are under its main event.

    Who was owed what in the middle of play is known only for the present. Earlier, it all counts as in play.
    """
    held: dict[int, Counter[str]] = defaultdict(Counter)
    sums = _sums(events, until)
    collected = {pk: one.pool for pk, one in sums.items()}
    for pk in events.cancelled_at.keys() & sums.keys():
        if events.is_cancelled(pk, until):
            held[pk]["refunds_due"] = sums[pk].amount
    for main in {events.all[pk].main for pk in sums} | events.imported.keys():
        pause()
        played = [sums.get(pk, _Sums()) for pk in events.played(main, until)]
        prize_pool = sum(one.pool for one in played) + events.overlay(main, collected, until)
        paid = -sum(one.payout for one in played)
        left = unpaid(prize_pool, sum(one.bounty for one in played), paid - events.from_import(main, paid))
        if events.is_played_out(main, until):
            owed = left
        elif now < until and any(events.all[pk].started_at for pk in events.played(main, until)):
            totals = Dues(TournamentReader(find(main), now)).totals
            owed = (totals["owed"] - totals["refunds_due"]) * events.scale(main)
            owed -= events.from_import(main, paid + owed) - events.from_import(main, paid)
        else:
            owed = 0
        held[main].update(prizes_owed=owed, in_play=left - owed, league_funds=sum(one.fund for one in played))
    for satellite, value in _tickets(until):
        held[satellite].update(tickets=1, tickets_outstanding=value * events.scale(satellite))
    return held


def _sums(events: Events, until: int) -> dict[int, _Sums]:
    lines = Line.objects.filter(~Line.IMPORTED, at__lt=until).values_list("tournament")
    rows = lines.annotate(Sum("pool"), Sum("bounty"), Sum("payout"), Sum("fund"), all=Sum(Line.AMOUNT))
    return {pk: _Sums(*(int(part) * events.scale(pk) for part in parts)) for pk, *parts in rows}


def _tickets(until: int) -> list[tuple[int, int]]:
    """Returns the satellite and the value of each ticket that had been issued, and neither spent nor voided."""
    by_then = Q(at__lt=until)
    tickets = Line.objects.filter(ticket__gt="").values("ticket")
    sums = tickets.annotate(won_in=Min("tournament", filter=Q(kind="payout")), left=Sum(Line.AMOUNT, filter=by_then))
    return [(won_in, -int(left)) for won_in, left in sums.filter(left__lt=0).values_list("won_in", "left")]
