"""The public seat map: who sits where, under display names."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from rules.seating.balancing import seat_map
from rules.table.felt import Felt, Sitter
from tournament.queries.reader import SeatLabel, TournamentReader
from tournament.views.event.hands import HandView, RotationView, hand_view, rotation_view
from tournament.views.event.heading import HeadingView, VersionView, heading, version_view
from tournament.views.event.shown import Shown, shown_name
from tournament.views.event.tables import tracked_until


class PublicSeatView(Shown):
    seat: int
    entry: int
    state: str
    stack: int | None


class PublicTableView(TypedDict):
    number: int
    size: int
    blocked: list[int]
    section: str
    seats: list[PublicSeatView]
    last: HandView | None
    rotation: RotationView | None
    tracked_until: int | None


class SeatsView(HeadingView):
    players_left: int


class PublicStateView(SeatsView, VersionView):
    tables: list[PublicTableView]


def seats_view(reader: TournamentReader) -> SeatsView:
    """Returns the seat map without its tables."""
    return {**heading(reader.tournament), "players_left": reader.tournament.players_left}


def public_state(reader: TournamentReader) -> PublicStateView:
    tables = public_table_views(reader, reader.every_table())
    return {**seats_view(reader), **version_view(reader.tournament), "tables": tables}


def public_table_views(reader: TournamentReader, felts: Sequence[Felt]) -> list[PublicTableView]:
    labels = reader.labels(sitter.entry for felt in felts for sitter in felt.players)
    return [
        {
            "number": felt.number,
            "size": felt.size,
            "blocked": [seat for seat in felt.blocked if seat <= felt.size],
            "section": felt.section,
            "seats": [_seat(seat, sitter, labels[sitter.entry]) for seat, sitter in seat_map(felt).items()],
            "last": hand_view(felt.in_progress),
            "rotation": rotation_view(reader.dealing, felt),
            "tracked_until": tracked_until(felt),
        }
        for felt in felts
    ]


def _seat(seat: int, sitter: Sitter, label: SeatLabel) -> PublicSeatView:
    return {
        "seat": seat,
        "entry": sitter.entry,
        **shown_name(sitter.entry, label.name, label.anonymous),
        "state": "incoming" if sitter.incoming else "seated",
        "stack": label.stack,
    }
