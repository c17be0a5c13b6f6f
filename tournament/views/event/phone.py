"""What a player's phone shows. It is a part of the board, cut so that a bust changes little of it."""

import zlib

from tournament.queries.reader import TournamentReader
from tournament.views.event.board import FinishView, board_view
from tournament.views.event.directory import PublicEntryView
from tournament.views.event.heading import FieldView, field_view
from tournament.views.money.ladder import BandView


class PhonesView(FieldView):
    """What all the phones of a tournament share."""

    prizes: list[BandView]
    places_in_deal: int
    news: list[FinishView]  # only those that the ladder names
    winners: list[FinishView]
    results_mark: int  # it changes with the latest places, so that a phone knows when to fetch the results again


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
        "results_mark": zlib.crc32(repr(board["news"]).encode()),
    }
