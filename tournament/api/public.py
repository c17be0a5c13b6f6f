"""What anyone may read."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.api.base import Encoded, read
from tournament.inputs import LARGEST_TOTAL
from tournament.live.giving_way import GivingWay
from tournament.live.shared import SharedReads, shared_reads
from tournament.queries.snapshot import snapshot
from tournament.views.event import board, seat_map
from tournament.views.event.directory import PublicEntryView
from tournament.views.event.places import ResultView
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
        events = board.lobby(now, GivingWay().pause_the_thread)
    return {"server_time": instants.iso(now), "build": look.build(), "tournaments": events}


@read(router, "/tournaments/{int:id}/board")
def read_board(request: HttpRequest, id: int) -> Encoded[board.BoardView]:
    def answer(reads: SharedReads) -> Encoded[board.BoardView]:
        mark = reads.field_mark, reads.reader.now // 1000  # registration closes, and moves age, by the clock
        return reads.keep("board", mark, lambda: Encoded(board.board_view(reads.reader)))

    return shared_reads(id).answer(answer)


@read(router, "/tournaments/{int:id}/seats")
def read_seats(request: HttpRequest, id: int) -> Encoded[seat_map.PublicStateView]:
    """The seat map. Its socket sends the changes."""

    def answer(reads: SharedReads) -> Encoded[seat_map.PublicStateView]:
        mark = reads.field_mark, reads.reader.tournament.version
        return reads.keep("seats", mark, lambda: Encoded(seat_map.public_state(reads.reader)))

    return shared_reads(id).answer(answer)


class PublicEntriesView(TypedDict):
    entries: list[PublicEntryView]


@read(router, "/tournaments/{int:id}/entries")
def find_entries(
    request: HttpRequest, id: int, q: Annotated[str, Query(min_length=1, max_length=100)]
) -> PublicEntriesView:
    """Up to 20 players whose display name holds every word of `q`."""
    return {"entries": shared_reads(id).answer(lambda reads: reads.directory.search(id, q))}


class ResultsView(TypedDict):
    results: list[ResultView]
    total: int


@read(router, "/tournaments/{int:id}/results")
def read_results(
    request: HttpRequest, id: int, first: Annotated[int | None, Query(ge=1, le=LARGEST_TOTAL)] = None
) -> Encoded[ResultsView]:
    """Everyone with a place, best first; or only the `first` so many. `total` counts them all."""
    pause = GivingWay().pause_the_thread

    def encoded(reads: SharedReads) -> Encoded[ResultsView]:
        results = reads.keep("results", reads.field_mark, lambda: reads.directory.results(pause))
        pause()
        return Encoded({"results": results[:first], "total": len(results)})

    return shared_reads(id).answer(lambda reads: reads.keep(first, reads.field_mark, lambda: encoded(reads)))
