"""What staff, programs and tablets may read."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query
from typing_extensions import TypedDict

from tournament import instants
from tournament.api import commands
from tournament.api.base import caller_of, read
from tournament.engine import permissions
from tournament.inputs import LARGEST_TOTAL
from tournament.models import DrawerCount, Role
from tournament.queries.entries import no_such_entry, shown
from tournament.queries.leagues.events import counts_knockouts
from tournament.queries.reader import TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.refusal import Forbidden, Missing
from tournament.views.event import floor, log
from tournament.views.event.entries import Entries, EntryView, knocked_out_by
from tournament.views.event.heading import VersionView, version_view
from tournament.views.event.places import PlaceView, places_so_far
from tournament.views.event.search import NameView, search_index
from tournament.views.event.tables import TabletView, tablet_views
from tournament.views.money import accounts, drawers, dues
from tournament.views.money.tickets import TicketView, ticket
from tournament.views.public.reservations import DeskReservationView, found_at_the_desk
from tournament.views.venue import devices, links, players, presets, rooms, staff, tournaments
from tournament.views.venue.log import venue_log

router = commands.router
Number = Annotated[int | None, Query(ge=1, le=LARGEST_TOTAL)]
_read = partial(read, router, tags=["Reads"])
_PAGE = 100


@contextmanager
def looking_at(tournament: int) -> Iterator[TournamentReader]:
    with snapshot():
        yield TournamentReader(find(tournament), instants.now())


class TournamentsView(TypedDict):
    tournaments: list[tournaments.ListedTournamentView]


@_read("/tournaments")
def list_tournaments(request: HttpRequest) -> TournamentsView:
    """The latest 200, and any earlier one that is not over."""
    caller_of(request, "read-floor")
    return {"tournaments": tournaments.tournaments()}


@_read("/tournaments/{int:id}")
def read_state(request: HttpRequest, id: int) -> floor.StateView:
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return floor.state(reader)


class SentencesView(TypedDict):
    latest: list[log.LoggedView]
    prize_problem: str | None


@_read("/tournaments/{int:id}/sentences")
def read_sentences(request: HttpRequest, id: int) -> SentencesView:
    """The sentences that the floor's socket sends in English, in the reader's language."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return {"latest": log.latest(reader), "prize_problem": reader.pool.problem}


class EntriesView(TypedDict):
    entries: list[EntryView]


@_read("/tournaments/{int:id}/entries")
def read_entries(
    request: HttpRequest, id: int, latest: Annotated[int | None, Query(ge=1, le=500)] = None
) -> EntriesView:
    """Every entry, or the `latest` so many."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        only = list(shown(reader.tournament).order_by("-pk").values_list("pk", flat=True)[:latest]) if latest else None
        return {"entries": Entries(reader, only).for_staff()}


class NamesView(TypedDict):
    version: int
    entries: list[NameView]


@_read("/tournaments/{int:id}/names")
def read_names(request: HttpRequest, id: int) -> NamesView:
    """Every entry's name, card and status, for a search. The floor's socket sends the changes."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return {"version": reader.tournament.version, "entries": search_index(reader.tournament)}


class PlacesView(TypedDict):
    places: list[PlaceView]
    counts_knockouts: bool


@_read("/tournaments/{int:id}/places")
def read_places(request: HttpRequest, id: int) -> PlacesView:
    """Everyone who has a place so far, best first."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return {"places": places_so_far(reader), "counts_knockouts": counts_knockouts(reader.tournament)}


class EntryWithLinesView(EntryView):
    """`knocked_out_by` has the entries that won this player's chips before each rebuy, and last at the bust."""

    knocked_out_by: list[list[int]]
    lines: list[accounts.LineView]


@_read("/tournaments/{int:id}/entries/{int:entry}")
def read_entry(request: HttpRequest, id: int, entry: int) -> EntryWithLinesView:
    caller = caller_of(request, "read-floor")
    with looking_at(id) as reader:
        found = Entries(reader, [entry]).for_staff() if entry <= LARGEST_TOTAL else []
        if not found:
            raise no_such_entry()
        lines = (
            accounts.ledger(reader.tournament, entry=entry, most=_PAGE) if permissions.may(caller, "read-money") else []
        )
        return {**found[0], "knocked_out_by": knocked_out_by(entry), "lines": lines}


class TableStateView(TabletView, VersionView):
    pass


@_read("/tournaments/{int:id}/tables/{int:number}")
def read_table(request: HttpRequest, id: int, number: int) -> TableStateView:
    """What the table's socket sends. `departures` lists where players have just gone."""
    caller = caller_of(request, "read-table")
    with looking_at(id) as reader:
        if not caller.works_at(reader.tournament, number):
            raise Forbidden("not_your_table", _("This tablet is for table %(table)d only.") % {"table": caller.table})
        views = tablet_views(reader, list(reader.felts([min(number, 2**31 - 1)]).values()))
        if not views:
            raise Missing("no_such_table", _("This tournament has no such table."))
        return {**views[0], **version_view(reader.tournament)}


class LogView(TypedDict):
    events: list[log.LoggedView]


@_read("/tournaments/{int:id}/log")
def read_log(
    request: HttpRequest,
    id: int,
    before: Number = None,
    table: Number = None,
    entry: Number = None,
    hands: bool = False,
) -> LogView:
    """The latest 100 events, or those `before` a version. Dealt hands are left out unless asked for."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return {"events": log.page(reader.tournament, before=before, table=table, entry=entry, hands=hands, most=_PAGE)}


@_read("/tournaments/{int:id}/money")
def read_money(request: HttpRequest, id: int) -> dues.MoneyView:
    """The totals, the ladder, and who is paid or owed: here in `payouts`, and across flights in `payouts_elsewhere`."""
    caller = caller_of(request, "read-money")
    with looking_at(id) as reader:
        return dues.money_view(reader, caller)


class LedgerView(TypedDict):
    lines: list[accounts.LineView]


@_read("/tournaments/{int:id}/ledger")
def read_ledger(request: HttpRequest, id: int, before: Number = None, entry: Number = None) -> LedgerView:
    """The latest 100 lines, or those `before` a line's id."""
    caller_of(request, "read-money")
    return {"lines": accounts.ledger(find(id), entry=entry, before=before, most=_PAGE)}


@_read("/venue/log")
def read_venue_log(request: HttpRequest, before: Number = None) -> LogView:
    """The latest 100 commands on the venue, or those `before` a version."""
    caller_of(request, "read-venue-log")
    with snapshot():
        return {"events": venue_log(before=before, most=_PAGE)}


class DrawerCountsView(TypedDict):
    counts: list[drawers.DrawerCountView]
    latest: int


@_read("/drawer")
def read_drawer(request: HttpRequest) -> DrawerCountsView:
    """The caller's latest counts; for a director, everyone's. `latest` is for a count's `last_count`."""
    caller = caller_of(request, "count-drawer")
    latest = DrawerCount.objects.values_list("pk", flat=True).last() or 0
    return {"counts": drawers.latest_counts(None if caller.role == Role.DIRECTOR else caller.key), "latest": latest}


class PlayersView(TypedDict):
    players: list[players.PlayerView]
    ticket: TicketView | None
    reservations: list[DeskReservationView]


@_read("/players")
def find_players(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$")] = "",
    tournament: Number = None,
) -> PlayersView:
    """Up to 20 from the player file, by name or card; and the satellite `ticket`, if that is its code.

    `reservations` has the one with that code, or the tournament's unpaid ones under that name or the card holder's.
    """
    caller_of(request, "read-players")
    found = players.players(q.strip(), tournament)
    name = found[0]["name"] if found and found[0]["exact"] else q
    return {"players": found, "ticket": ticket(q), "reservations": found_at_the_desk(q, name, tournament)}


class RoomsView(TypedDict):
    rooms: list[rooms.RoomView]


@_read("/rooms")
def read_rooms(request: HttpRequest) -> RoomsView:
    caller_of(request, "read-floor")
    return {"rooms": rooms.rooms()}


@_read("/presets")
def read_presets(request: HttpRequest) -> presets.PresetsView:
    caller_of(request, "read-floor")
    return presets.presets()


@_read("/presets/games/{name}")
def read_game_preset(request: HttpRequest, name: str) -> presets.StructurePresetView:
    """Gives a built-in limit, pot-limit, stud or mixed event, by the `key` that `/presets` lists it with."""
    caller_of(request, "read-floor")
    return presets.game_preset(name)


class DevicesView(TypedDict):
    devices: list[devices.DeviceView]


@_read("/devices")
def read_devices(request: HttpRequest) -> DevicesView:
    caller_of(request, "read-devices")
    return {"devices": devices.devices()}


@_read("/network")
def read_network(request: HttpRequest) -> links.NetworkView:
    """The server's addresses, and the ones that links and QR codes name."""
    caller_of(request, "read-devices")
    return links.network(request)


class StaffView(TypedDict):
    staff: list[staff.MemberView]
    tokens: list[staff.TokenView]


@_read("/staff")
def read_staff(request: HttpRequest) -> StaffView:
    caller_of(request, "read-staff")
    return {"staff": staff.staff(), "tokens": staff.tokens()}


class MeView(devices.WhereaboutsView):
    """Only a tablet has a `device`, `table`, `room` and `tournament`."""

    name: str
    role: str
    may: list[str]


@_read("/me")
def read_me(request: HttpRequest) -> MeView:
    """Who the caller is and what they may do. A tablet learns which tournament is at its table."""
    caller = caller_of(request, "read-table")
    where = devices.whereabouts(caller) if caller.role == Role.TABLET else devices.WhereaboutsView()
    return {"name": caller.name, "role": caller.role, "may": permissions.allowed(caller), **where}
