"""What a player's phone shows. It is a part of the board, cut so that a bust changes little of it."""

import zlib

from typing_extensions import TypedDict

from rules.seating.waiting import pace_of_busts
from tournament.models import Entry, Event
from tournament.queries.reader import TournamentReader
from tournament.views.event.board import FinishView, board_view
from tournament.views.event.directory import PublicEntryView
from tournament.views.event.heading import FieldView, field_view
from tournament.views.money.ladder import BandView

_RENAMING = ("rename", "undo", "player", "merge-players", "erase-player", "import-members")
_BUSTS_FOR_A_PACE = 10


class QueueView(TypedDict):
    """What an alternate's likely wait follows from."""

    free_seats: int
    seconds_a_seat: int | None  # at the pace of the latest busts


class PhonesView(FieldView):
    """What all the phones of a tournament share."""

    prizes: list[BandView]
    places_in_deal: int
    news: list[FinishView]  # only those that the ladder names
    winners: list[FinishView]
    results_mark: int  # it changes with the latest places, so that a phone knows when to fetch the results again
    queue: QueueView | None  # while there are alternates


class PhoneView(PhonesView):
    player: PublicEntryView | None


def phones_view(reader: TournamentReader) -> PhonesView:
    board = board_view(reader)
    named = max((band["to"] for band in board["prizes"] if band["from"] == band["to"]), default=0)
    return {
        **field_view(reader),
        "prizes": board["prizes"],
        "places_in_deal": board["places_in_deal"],
        "news": [finish for finish in board["news"] if finish["place"] <= named],
        "winners": board["winners"],
        "results_mark": zlib.crc32(repr(board["news"]).encode(), _last_renamed(reader)),
        "queue": _queue(reader),
    }


def _last_renamed(reader: TournamentReader) -> int:
    """Returns the last version that may have changed a name. During play, the next bust refreshes the results."""
    if reader.tournament.finished_at is None:
        return 0
    events = Event.objects.filter(tournament=reader.tournament, command__in=_RENAMING)
    return events.order_by("-version").values_list("version", flat=True).first() or 0


def _queue(reader: TournamentReader) -> QueueView | None:
    tournament = reader.tournament
    if not tournament.alternates or tournament.finished_at is not None:
        return None
    out = Entry.objects.filter(tournament=tournament, status=Entry.OUT, out_kind="bust").order_by("-out_rank")
    latest = [*out.values_list("out_at", flat=True)[: _BUSTS_FOR_A_PACE + 1], tournament.started_at]
    pace = pace_of_busts([at for at in latest[: _BUSTS_FOR_A_PACE + 1] if at is not None])
    return {"free_seats": reader.free_seats, "seconds_a_seat": None if pace is None else pace // 1000}
