"""What staff, programs and tablets may read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query

from tournament import instants
from tournament.api import commands
from tournament.api.base import REFUSALS, caller_of, reply
from tournament.engine import permissions
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Role
from tournament.queries.entries import no_such_entry, shown
from tournament.queries.reader import TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.refusal import Forbidden, Missing
from tournament.views.event import floor, log
from tournament.views.event.entries import Entries
from tournament.views.event.places import places_so_far
from tournament.views.event.search import search_index
from tournament.views.event.tables import tablet_views
from tournament.views.money import accounts, drawers, dues
from tournament.views.money.tickets import ticket
from tournament.views.shapes import EntriesView, Json, StateView
from tournament.views.venue import devices, players, presets, rooms, staff, tournaments
from tournament.views.venue.log import venue_log

router = commands.router
Number = Annotated[int | None, Query(ge=1, le=LARGEST_TOTAL)]
ANY = {200: Json, **REFUSALS}
_TAGS = ["Reads"]
_PAGE = 100


@contextmanager
def looking_at(tournament: int) -> Iterator[TournamentReader]:
    with snapshot():
        yield TournamentReader(find(tournament), instants.now())


@router.get("/tournaments", response=ANY, tags=_TAGS)
def list_tournaments(request: HttpRequest) -> HttpResponse:
    """The latest 200."""
    caller_of(request, "read-floor")
    return reply({"tournaments": tournaments.tournaments()})


@router.get("/tournaments/{int:id}", response={200: StateView, **REFUSALS}, tags=_TAGS)
def read_state(request: HttpRequest, id: int) -> HttpResponse:
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return reply(floor.state(reader))


@router.get("/tournaments/{int:id}/entries", response={200: EntriesView, **REFUSALS}, tags=_TAGS)
def read_entries(
    request: HttpRequest, id: int, latest: Annotated[int | None, Query(ge=1, le=500)] = None
) -> HttpResponse:
    """Every entry, or the `latest` so many."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        only = list(shown(reader.tournament).order_by("-pk").values_list("pk", flat=True)[:latest]) if latest else None
        return reply({"entries": Entries(reader, only).for_staff()})


@router.get("/tournaments/{int:id}/names", response=ANY, tags=_TAGS)
def read_names(request: HttpRequest, id: int) -> HttpResponse:
    """Every entry's name, card and status, for a search. The floor's socket sends the changes."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return reply({"version": reader.tournament.version, "entries": search_index(reader.tournament)})


@router.get("/tournaments/{int:id}/places", response=ANY, tags=_TAGS)
def read_places(request: HttpRequest, id: int) -> HttpResponse:
    """Everyone who has a place so far, best first."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return reply({"places": places_so_far(reader)})


@router.get("/tournaments/{int:id}/entries/{int:entry}", response=ANY, tags=_TAGS)
def read_entry(request: HttpRequest, id: int, entry: int) -> HttpResponse:
    caller = caller_of(request, "read-floor")
    with looking_at(id) as reader:
        found = Entries(reader, [entry]).for_staff() if entry <= LARGEST_TOTAL else []
        if not found:
            raise no_such_entry()
        lines = (
            accounts.ledger(reader.tournament, entry=entry, most=_PAGE) if permissions.may(caller, "read-money") else []
        )
        return reply({**found[0], "lines": lines})


@router.get("/tournaments/{int:id}/tables/{int:number}", response=ANY, tags=_TAGS)
def read_table(request: HttpRequest, id: int, number: int) -> HttpResponse:
    """What the table's socket sends. `departures` lists where players have just gone."""
    caller = caller_of(request, "read-table")
    with looking_at(id) as reader:
        if not caller.works_at(reader.tournament, number):
            raise Forbidden("not_your_table", _("This tablet is for table %(table)d only.") % {"table": caller.table})
        views = tablet_views(reader, list(reader.felts([min(number, 2**31 - 1)]).values()))
        if not views:
            raise Missing("no_such_table", _("This tournament has no such table."))
        return reply(views[0] | {"epoch": reader.tournament.epoch, "version": reader.tournament.version})


@router.get("/tournaments/{int:id}/log", response=ANY, tags=_TAGS)
def read_log(
    request: HttpRequest,
    id: int,
    before: Number = None,
    table: Number = None,
    entry: Number = None,
    hands: bool = False,
) -> HttpResponse:
    """The latest 100 events, or those `before` a version. Dealt hands are left out unless asked for."""
    caller_of(request, "read-floor")
    with looking_at(id) as reader:
        return reply(
            {"events": log.page(reader.tournament, before=before, table=table, entry=entry, hands=hands, most=_PAGE)}
        )


@router.get("/tournaments/{int:id}/money", response=ANY, tags=_TAGS)
def read_money(request: HttpRequest, id: int) -> HttpResponse:
    """The totals, the ladder, and who is paid or owed: here in `payouts`, and across flights in `payouts_elsewhere`."""
    caller = caller_of(request, "read-money")
    with looking_at(id) as reader:
        return reply(dues.money_view(reader, caller))


@router.get("/tournaments/{int:id}/ledger", response=ANY, tags=_TAGS)
def read_ledger(request: HttpRequest, id: int, before: Number = None, entry: Number = None) -> HttpResponse:
    """The latest 100 lines, or those `before` a line's id."""
    caller_of(request, "read-money")
    return reply({"lines": accounts.ledger(find(id), entry=entry, before=before, most=_PAGE)})


@router.get("/venue/log", response=ANY, tags=_TAGS)
def read_venue_log(request: HttpRequest, before: Number = None) -> HttpResponse:
    """The latest 100 commands on the venue, or those `before` a version."""
    caller_of(request, "read-venue-log")
    with snapshot():
        return reply({"events": venue_log(before=before, most=_PAGE)})


@router.get("/drawer", response=ANY, tags=_TAGS)
def read_drawer(request: HttpRequest) -> HttpResponse:
    """The caller's latest counts; for a director, everyone's."""
    caller = caller_of(request, "count-drawer")
    return reply({"counts": drawers.latest_counts(None if caller.role == Role.DIRECTOR else caller.key)})


@router.get("/players", response=ANY, tags=_TAGS)
def find_players(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$")] = "",
    tournament: Number = None,
) -> HttpResponse:
    """Up to 20 from the player file, by name or card; and the satellite `ticket`, if that is its code."""
    caller_of(request, "read-players")
    return reply({"players": players.players(q.strip(), tournament), "ticket": ticket(q)})


@router.get("/rooms", response=ANY, tags=_TAGS)
def read_rooms(request: HttpRequest) -> HttpResponse:
    caller_of(request, "read-floor")
    return reply({"rooms": rooms.rooms()})


@router.get("/presets", response=ANY, tags=_TAGS)
def read_presets(request: HttpRequest) -> HttpResponse:
    caller_of(request, "read-floor")
    return reply(presets.presets())


@router.get("/devices", response=ANY, tags=_TAGS)
def read_devices(request: HttpRequest) -> HttpResponse:
    caller_of(request, "read-devices")
    return reply({"devices": devices.devices()})


@router.get("/staff", response=ANY, tags=_TAGS)
def read_staff(request: HttpRequest) -> HttpResponse:
    caller_of(request, "read-staff")
    return reply({"staff": staff.staff(), "tokens": staff.tokens()})


@router.get("/me", response=ANY, tags=_TAGS)
def read_me(request: HttpRequest) -> HttpResponse:
    """Who the caller is and what they may do. A tablet learns which tournament is at its table."""
    caller = caller_of(request, "read-table")
    me = {"name": caller.name, "role": caller.role, "may": permissions.allowed(caller)}
    return reply(me | devices.whereabouts(caller) if caller.role == Role.TABLET else me)
