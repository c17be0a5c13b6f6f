"""What anyone may read."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from tournament import instants
from tournament.api.base import reply
from tournament.api.reads import ANY, looking_at
from tournament.queries.snapshot import snapshot
from tournament.views.event import board
from tournament.views.event.entries import Entries
from tournament.views.event.places import results
from tournament.views.event.search import public_matches
from tournament.views.venue import look

router = Router(tags=["Public"], auth=None)


@router.get("/tournaments", response=ANY)
def lobby(request: HttpRequest) -> HttpResponse:
    """Today's events."""
    with snapshot():
        now = instants.now()
        return reply({"server_time": instants.iso(now), "build": look.build(), "tournaments": board.lobby(now)})


@router.get("/tournaments/{int:id}/board", response=ANY)
def read_board(request: HttpRequest, id: int) -> HttpResponse:
    with looking_at(id) as reader:
        return reply(board.board_view(reader))


@router.get("/tournaments/{int:id}/seats", response=ANY)
def read_seats(request: HttpRequest, id: int) -> HttpResponse:
    """The seat map. Its socket sends the changes."""
    with looking_at(id) as reader:
        return reply(board.public_state(reader))


@router.get("/tournaments/{int:id}/entries", response=ANY)
def find_entries(request: HttpRequest, id: int, q: Annotated[str, Query(min_length=1, max_length=100)]) -> HttpResponse:
    """Up to 20 players whose display name holds every word of `q`."""
    with looking_at(id) as reader:
        return reply({"entries": Entries(reader, public_matches(reader.tournament, q)).for_the_public()})


@router.get("/tournaments/{int:id}/results", response=ANY)
def read_results(request: HttpRequest, id: int) -> HttpResponse:
    with looking_at(id) as reader:
        return reply({"results": results(reader)})
