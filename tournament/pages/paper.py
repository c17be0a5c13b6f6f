"""Slips for a receipt printer and sheets for A4 or Letter, printed through the browser."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_sameorigin

from tournament import instants
from tournament.access.callers import Caller
from tournament.engine import permissions
from tournament.languages import offered, speak_as_the_room
from tournament.models import Venue
from tournament.pages.office import for_staff
from tournament.queries.reader import TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.views.event import printouts

# Each printout's permission and function. The function gets the URL's `for` numbers: receipts, entries or tables.
_PRINTOUTS: dict[str, tuple[str, Callable[[TournamentReader, list[int]], printouts.Context]]] = {
    "receipts": ("read-money", printouts.receipts),
    "tickets": ("print", printouts.tickets),
    "moves": ("print", printouts.move_slips),
    "structure": ("print", printouts.structure),
    "by-name": ("print", printouts.seats_by_name),
    "by-table": ("print", printouts.seats_by_table),
    "emergency": ("print", printouts.emergency),
}
_FOR_PLAYERS = ("receipts", "tickets", "moves")


@xframe_options_sameorigin  # slips print from a hidden frame
@for_staff
def printout(request: HttpRequest, caller: Caller, id: int, name: str) -> HttpResponse:
    if name not in _PRINTOUTS:
        raise Http404
    needs, gather = _PRINTOUTS[name]
    permissions.require(caller, needs)
    if name in _FOR_PLAYERS:
        speak_as_the_room(request)  # and not in the cashier's own language
    words = request.GET.get("for", "").split(",")[:500]
    numbers = [int(word) for word in words if word.isascii() and word.isdecimal() and len(word) < 17]
    with snapshot():
        reader = TournamentReader(find(id), instants.now())
        context = {"tournament": reader.tournament, "printed_at": instants.iso(reader.now)} | gather(reader, numbers)
    venue = Venue.get()
    if name in _FOR_PLAYERS and venue.second_language in offered():
        context["second_language"] = venue.second_language
    return render(request, f"paper/{name}.html", context)
