"""What anyone may read."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.api.base import read
from tournament.api.reads import looking_at
from tournament.queries.snapshot import snapshot
from tournament.views.event import board, seat_map
from tournament.views.event.entries import Entries, PublicEntryView
from tournament.views.event.places import ResultView, results
from tournament.views.event.search import public_matches
from tournament.views.venue import look

router = Router(tags=["Public"], auth=None)


class LobbyView(TypedDict):
    server_time: str
    build: str
    tournaments: list[board.LobbyEventView]


@read(router, "/tournaments")
def lobby(request: HttpRequest) -> LobbyView:
    """Today's events."""
    with snapshot():
        now = instants.now()
        return {"server_time": instants.iso(now), "build": look.build(), "tournaments": board.lobby(now)}


@read(router, "/tournaments/{int:id}/board")
def read_board(request: HttpRequest, id: int) -> board.BoardView:
    with looking_at(id) as reader:
        return board.board_view(reader)


@read(router, "/tournaments/{int:id}/seats")
def read_seats(request: HttpRequest, id: int) -> seat_map.PublicStateView:
    """The seat map. Its socket sends the changes."""
    with looking_at(id) as reader:
        return seat_map.public_state(reader)


class PublicEntriesView(TypedDict):
    entries: list[PublicEntryView]


@read(router, "/tournaments/{int:id}/entries")
def find_entries(
    request: HttpRequest, id: int, q: Annotated[str, Query(min_length=1, max_length=100)]
) -> PublicEntriesView:
    """Up to 20 players whose display name holds every word of `q`."""
    with looking_at(id) as reader:
        return {"entries": Entries(reader, public_matches(reader.tournament, q)).for_the_public()}


class ResultsView(TypedDict):
    results: list[ResultView]


@read(router, "/tournaments/{int:id}/results")
def read_results(request: HttpRequest, id: int) -> ResultsView:
    with looking_at(id) as reader:
        return {"results": results(reader)}
