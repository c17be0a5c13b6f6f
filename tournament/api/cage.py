"""Routes for the cage: its settings, its records of winners, and each person's cash."""

from io import BytesIO

from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from typing_extensions import TypedDict

from tournament.api.base import caller_of, read
from tournament.api.periods import From, To, days_asked_for
from tournament.api.reads import looking_at
from tournament.api.server import A_FILE, download
from tournament.exports import cage
from tournament.inputs import LARGEST_TOTAL
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.queries.entries import no_such_entry, shown
from tournament.queries.snapshot import snapshot
from tournament.refusal import Missing
from tournament.views.money.cash import CashView, cash_by_day
from tournament.views.money.winners import WinnerView, WinningsView, winners_in, winnings_view

router = Router(tags=["Cage"])


class CashLimitView(TypedDict):
    currency: str
    amount: int


class NetWinView(CashLimitView):
    year: int
    at_least: bool


class CageView(TypedDict):
    net_wins: list[NetWinView]
    winners_kept_years: int
    cash_limits: list[CashLimitView]


@read(router, "/cage")
def read_cage(request: HttpRequest) -> CageView:
    caller_of(request, "read-money")
    venue = Venue.get()
    return {
        "net_wins": venue.net_wins,
        "winners_kept_years": venue.winners_kept_years,
        "cash_limits": [{"currency": code, "amount": amount} for code, amount in sorted(venue.cash_limits.items())],
    }


@read(router, "/tournaments/{int:id}/entries/{int:entry}/winnings")
def read_winnings(request: HttpRequest, id: int, entry: int) -> WinningsView:
    """What `pay` will take for the net win, whether it needs the winner's identity, and one to start from."""
    caller_of(request, "read-money")
    with looking_at(id) as reader:
        found = shown(reader.tournament).filter(pk=min(entry, LARGEST_TOTAL)).first()
        if found is None:
            raise no_such_entry()
        return winnings_view(reader, found)


class WinnersView(TypedDict):
    winners: list[WinnerView]


@read(router, "/cage/winners")
def read_winners(request: HttpRequest, first: From = None, to: To = None) -> WinnersView:
    """The payouts of these gaming days that have the winner's identity."""
    caller_of(request, "read-money")
    first, to = days_asked_for(first, to)
    with snapshot():
        return {"winners": winners_in(first, to, Venue.get())}


class PeoplesCashView(TypedDict):
    people: list[CashView]


@read(router, "/cage/cash")
def read_cash(request: HttpRequest, first: From = None, to: To = None) -> PeoplesCashView:
    """Those whose cash in, or cash out, was over the venue's sum on one of these gaming days."""
    caller_of(request, "read-money")
    first, to = days_asked_for(first, to)
    with snapshot():
        return {"people": cash_by_day(first, to, Venue.get(), GivingWay().pause_the_thread, only_over=True)}


@router.get("/cage/export/{name}", response=A_FILE)
def cage_export(request: HttpRequest, name: str, first: From = None, to: To = None) -> FileResponse:
    """`winners`, or everyone's `cash` by day, as `.csv` or `.xlsx`."""
    caller_of(request, "read-money")
    first, to = days_asked_for(first, to)
    if name not in cage.NAMES:
        raise Missing("no_such_export", _("There is no such download."))
    return download(BytesIO(cage.make(name, first, to, GivingWay().pause_the_thread)), f"{first}-to-{to}-{name}")
