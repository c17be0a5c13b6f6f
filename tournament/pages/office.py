"""The staff's pages. Each is a frame that its script fills from the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from rules.play.presets import USUAL_STAKES
from tournament.access.callers import Caller, of_staff
from tournament.engine import permissions
from tournament.imports.members import layout as member_layout
from tournament.imports.payouts import layout as payout_layout
from tournament.imports.players import layout as player_layout
from tournament.imports.structure import headings as structure_headings
from tournament.languages import speak_as_the_room
from tournament.models import League, Staff, Venue
from tournament.pages.context import has_logo, screen
from tournament.queries.reader import find
from tournament.queries.reservations import by_code, no_such_reservation
from tournament.views.event.settings import setting_controls
from tournament.views.venue.look import time_zones
from tournament.wording.amounts import currencies
from tournament.wording.countries import countries


class Page(NamedTuple):
    title: object
    needs: str
    script: str
    in_menu: bool = True  # if not, a link on another page leads to it


EVENT_PAGES = {
    "floor": Page(_("Floor"), "read-floor", "floor/main"),
    "desk": Page(_("Desk"), "entries", "office/desk/desk"),
    "places": Page(_("Places"), "read-floor", "office/event/places"),
    "money": Page(_("Money"), "read-money", "office/money/money"),
    "structure": Page(_("Structure"), "structure", "office/setup/structure"),
    "devices": Page(_("Devices"), "read-devices", "office/event/devices"),
    "paper": Page(_("Print"), "print", "office/event/paper"),
    "log": Page(_("Log"), "read-floor", "office/event/log"),
    "settings": Page(_("Settings"), "settings", "office/setup/settings"),
}
VENUE_PAGES = {
    "events": Page(_("Tournaments"), "read-floor", "office/venue/events"),
    "new": Page(_("New tournament"), "create", "office/setup/new"),
    "weekly": Page(_("Weekly events"), "schedule", "office/calendar/weekly", in_menu=False),
    "import": Page(_("Import saves"), "import-save", "office/saves/main", in_menu=False),
    "leagues": Page(_("Leagues"), "read-floor", "office/leagues/list", in_menu=False),
    "league": Page(_("League"), "read-floor", "office/leagues/league", in_menu=False),
    "players": Page(_("Players"), "read-players", "office/players/list"),
    "player": Page(_("Player"), "read-players", "office/players/profile", in_menu=False),
    "submission": Page(_("Results for submission"), "read-players", "office/players/submission", in_menu=False),
    "books": Page(_("Books"), "read-money", "office/books/books"),
    "rooms": Page(_("Rooms"), "room", "office/venue/rooms"),
    "screens": Page(_("Screens"), "read-devices", "office/screens/main"),
    "staff": Page(_("Staff"), "read-staff", "office/venue/staff"),
    "venue": Page(_("Venue"), "venue", "office/venue/venue"),
    "public": Page(_("Public pages"), "download-site", "office/venue/public", in_menu=False),
    "log": Page(_("Log"), "read-venue-log", "office/venue/log"),
    "status": Page(_("Status"), "read-status", "office/venue/status"),
}


def for_staff(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not isinstance(request.user, Staff):
            return redirect_to_login(request.get_full_path())
        speak_as_the_room(request, request.user.language)
        return view(request, of_staff(request.user, request.META.get("REMOTE_ADDR", "")), **route)

    return guarded


@for_staff
def venue_page(request: HttpRequest, caller: Caller, name: str = "events") -> HttpResponse:
    venue = Venue.get()
    facts: dict[str, object] = {"accent": venue.accent, "has_logo": has_logo(), "venue_currency": venue.currency}
    if name == "venue":
        facts |= {"venue_language": venue.language, "second_language": venue.second_language}
        facts |= {"own_time_zone": venue.time_zone, "time_zones": time_zones(), "server_time_zone": settings.TIME_ZONE}
    if name in ("player", "submission"):
        facts["countries"] = countries(venue.locale)
    return _frame(request, caller, VENUE_PAGES, name, "/house/", facts)


@for_staff
def event_page(request: HttpRequest, caller: Caller, id: int, name: str) -> HttpResponse:
    tournament = find(id)
    facts: dict[str, object] = {"id": id, "currency": tournament.currency, "digits": tournament.digits}
    if name == "money":
        facts["countries"] = countries(Venue.get().locale)
    return _frame(request, caller, EVENT_PAGES, name, f"/event/{id}/", facts, tournament=tournament)


@for_staff
def desk_for(request: HttpRequest, caller: Caller, code: str) -> HttpResponse:
    """Where a reservation's QR code leads a member of staff's camera."""
    reservation = by_code(code)
    if reservation is None:
        raise no_such_reservation()
    return redirect(f"/event/{reservation.tournament_id}/desk?reservation={reservation.code}")


def _frame(
    request: HttpRequest,
    caller: Caller,
    pages: dict[str, Page],
    name: str,
    base: str,
    facts: dict[str, object],
    **context: Any,
) -> HttpResponse:
    if name not in pages:
        raise Http404
    permissions.require(caller, pages[name].needs)
    links = [
        (base + slug, page.title, slug == name)
        for slug, page in pages.items()
        if page.in_menu and permissions.may(caller, page.needs)
    ]
    meanings = {
        "players": player_layout.MEANINGS,
        "structure": structure_headings.MEANINGS,
        "payouts": payout_layout.MEANINGS,
        "members": member_layout.MEMBER_MEANINGS,
        "exclusions": member_layout.EXCLUSION_MEANINGS,
    }
    facts |= {"me": caller.name, "role": caller.role, "may": permissions.allowed(caller), "meanings": meanings}
    facts["has_leagues"] = League.objects.exists()
    if pages[name].script.startswith(("office/setup/", "office/money/")):
        facts["settings"] = setting_controls(list(League.objects.order_by("-pk").values_list("pk", "name")))
    if name == "structure":
        facts["usual_stakes"] = [rung._asdict() for rung in USUAL_STAKES]
    facts["currencies"] = currencies() if name in ("books", "import", "new", "settings", "venue") else {}
    script = f"js/{pages[name].script}.js"
    return screen(
        request, "office.html", facts, name=name, title=pages[name].title, links=links, script=script, **context
    )
