"""Leagues, for staff and for the public."""

from contextlib import AbstractContextManager
from io import BytesIO
from typing import Annotated

from django.http import FileResponse, HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from tournament import instants
from tournament.actions.leagues.rules import Rules
from tournament.api.base import Encoded, caller_of, read
from tournament.api.reads import looking_at
from tournament.api.server import A_FILE, download
from tournament.exports import leagues as downloads
from tournament.inputs import LARGEST_TOTAL, Expected
from tournament.live.giving_way import GivingWay
from tournament.models import League
from tournament.queries.leagues.events import leagues_of, public_leagues_of
from tournament.queries.leagues.season import Season, reading
from tournament.queries.reader import find
from tournament.queries.snapshot import snapshot
from tournament.refusal import Missing
from tournament.views.leagues import final, office
from tournament.views.leagues.preview import PreviewView, preview
from tournament.views.leagues.standings import LeaguePlayerView, LeagueStandingsView, player_view, standings_view
from tournament.views.leagues.tonight import TonightView, tonight_view

public = Router(tags=["Public"], auth=None)
staff = Router(tags=["Leagues"])

_First = Annotated[int | None, Query(ge=1, le=LARGEST_TOTAL, description="Lists only so many")]
_Words = Annotated[str, Query(max_length=100, description="Lists only those whose name holds every word")]


def _season(id: int, *, public: bool) -> AbstractContextManager[Season]:
    return reading(id, GivingWay().pause_the_thread, public=public)


class LeaguesView(TypedDict):
    server_time: str
    leagues: list[office.ListedLeagueView]


def _leagues(*, public: bool) -> LeaguesView:
    with snapshot():
        return {"server_time": instants.iso(instants.now()), "leagues": office.leagues(public=public)}


class StandingsNowView(LeagueStandingsView):
    """`tonight` has each of its events that is in play. `problems` says where a formula had no value."""

    tonight: list[TonightView]
    problems: list[str]


def _standings(id: int, first: int | None, q: str, *, public: bool) -> Encoded[StandingsNowView]:
    with _season(id, public=public) as season:
        tonight = [tonight_view(season, event, first, q, public=public) for event in season.in_play]
        problems, _count = office.problems_of(season, public=public)
        return Encoded({**standings_view(season, first, q, public=public), "tonight": tonight, "problems": problems})


@read(public, "/leagues")
def read_public_leagues(request: HttpRequest) -> LeaguesView:
    return _leagues(public=True)


@read(public, "/leagues/{int:id}")
def read_public_standings(
    request: HttpRequest, id: int, first: _First = None, q: _Words = ""
) -> Encoded[StandingsNowView]:
    """The standings, from the events that have finished. Equal points share a rank, unless there is a tie-break."""
    return _standings(id, first, q, public=True)


@read(public, "/leagues/{int:id}/players/{int:player}")
def read_public_results(request: HttpRequest, id: int, player: int) -> LeaguePlayerView:
    with _season(id, public=True) as season:
        return player_view(season, player, public=True)


class EventsLeagueView(TypedDict):
    id: int
    name: str


class EventsLeaguesView(TypedDict):
    leagues: list[EventsLeagueView]


def _leagues_of(id: int, *, public: bool) -> EventsLeaguesView:
    with snapshot():
        leagues = (public_leagues_of if public else leagues_of)(find(id))
    return {"leagues": [{"id": one.pk, "name": one.name} for one in leagues]}


@read(public, "/tournaments/{int:id}/leagues")
def read_public_leagues_of(request: HttpRequest, id: int) -> EventsLeaguesView:
    """Those that it counts for."""
    return _leagues_of(id, public=True)


@read(staff, "/tournaments/{int:id}/leagues")
def read_leagues_of(request: HttpRequest, id: int) -> EventsLeaguesView:
    """Those that it counts for."""
    caller_of(request, "read-floor")
    return _leagues_of(id, public=False)


@read(staff, "/leagues")
def read_leagues(request: HttpRequest) -> LeaguesView:
    caller_of(request, "read-floor")
    return _leagues(public=False)


@read(staff, "/leagues/{int:id}")
def read_league(request: HttpRequest, id: int) -> office.LeagueView:
    """A league's rules, events and adjustments."""
    caller_of(request, "read-floor")
    with _season(id, public=False) as season:
        return office.league_view(season)


@read(staff, "/leagues/{int:id}/standings")
def read_standings(request: HttpRequest, id: int, first: _First = None, q: _Words = "") -> Encoded[StandingsNowView]:
    """As the public's, with every name."""
    caller_of(request, "read-floor")
    return _standings(id, first, q, public=False)


@read(staff, "/leagues/{int:id}/players/{int:player}")
def read_league_results(request: HttpRequest, id: int, player: int) -> LeaguePlayerView:
    caller_of(request, "read-floor")
    with _season(id, public=False) as season:
        return player_view(season, player, public=False)


@read(staff, "/leagues/{int:id}/fund")
def read_fund(request: HttpRequest, id: int) -> final.FundAndFinalView:
    caller_of(request, "read-floor")
    with _season(id, public=False) as season:
        return final.fund_and_final(season)


@read(staff, "/tournaments/{int:id}/qualifiers")
def read_qualifiers(request: HttpRequest, id: int) -> final.QualifiersView:
    """Who may enter a league's final, by the standings as they are now, and with what stack."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return final.qualifiers_view(reader)


@staff.get("/leagues/{int:id}/export/{name}", response=A_FILE)
def export_league(request: HttpRequest, id: int, name: str) -> FileResponse:
    """`standings.csv`, `results.csv`, or `standings.xlsx` with both."""
    caller_of(request, "read-floor")
    if name not in downloads.NAMES:
        raise Missing("no_such_export", _("There is no such download."))
    with _season(id, public=False) as season:
        file = downloads.make(name, season, public=False)
    return download(BytesIO(file), f"{slugify(season.league.name) or id}-{name}")


class TryRules(Rules):
    players: Expected = 20
    price: Annotated[float, Field(ge=0, le=10**7)] = Field(20, description="Of an entry, in whole units")


@read(staff, "/leagues/preview", method="POST")
def try_rules(request: HttpRequest, body: TryRules) -> PreviewView:
    """The points of each place in a made-up event. It stores nothing."""
    caller_of(request, "tools")
    league = League()
    body.set_on(league)
    return preview(league, body.players, body.price)
