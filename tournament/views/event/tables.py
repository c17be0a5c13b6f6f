"""Tables as staff and dealers see them."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from rules.play.clock import TRACKED_FOR
from rules.play.shot_clock import banks_left
from rules.seating.balancing import once_settled, seat_map
from rules.table.felt import Felt, Sitter
from tables.prepared import prepared_objects
from tournament import instants
from tournament.models import Call, Tournament
from tournament.queries.reader import OrderView, SeatLabel, TournamentReader
from tournament.views.event.hands import HandView, RotationView, hand_view, rotation_view
from tournament.views.event.heading import HeadingView, heading
from tournament.views.event.shot_clock import ShotClockView, shot_clock_view


class SeatView(TypedDict):
    seat: int
    entry: int
    name: str
    state: str
    since: NotRequired[str]
    locked: NotRequired[bool]
    absent: NotRequired[bool]
    penalty: NotRequired[int]
    last_penalty_hand: NotRequired[bool]
    stack: NotRequired[int]
    counted: NotRequired[bool]
    bounty: NotRequired[int]
    time_banks: NotRequired[int]


class TableView(TypedDict):
    number: int
    size: int
    blocked: list[int]
    section: str
    hand: int
    seats: list[SeatView]
    last: HandView | None
    next: HandView | None
    planned: HandView | None
    rotation: RotationView | None
    tablet: bool
    tracked_until: int | None
    halted: bool
    round_done: int | None
    round_all_in: int | None
    hands_to_play: int | None


class DepartureView(TypedDict):
    entry: int
    name: str
    from_seat: int
    to_table: int
    to_seat: int


class TabletView(TableView):
    round: int | None
    tournament: HeadingView
    open: bool
    orders: list[OrderView]
    call: str | None
    floor_coming: str | None
    shot_clock: ShotClockView | None
    departures: list[DepartureView]


_calls = prepared_objects(Call, lambda tournament: Call.objects.filter(tournament=tournament).order_by("at"))


def open_calls(tournament: Tournament) -> list[Call]:
    return _calls(tournament.pk)


def table_views(reader: TournamentReader, felts: Sequence[Felt]) -> list[TableView]:
    labels = reader.labels(p.entry for felt in felts for p in felt.players)
    return [_table(reader, felt, labels) for felt in felts]


def _table(reader: TournamentReader, felt: Felt, labels: dict[int, SeatLabel]) -> TableView:
    tournament = reader.tournament
    settled = once_settled(felt, reader.plan.moves.get(felt.number, ()))
    seats = seat_map(felt).items()
    return {
        "number": felt.number,
        "size": felt.size,
        "blocked": [seat for seat in felt.blocked if seat <= felt.size],
        "section": felt.section,
        "hand": felt.hands,
        "seats": [_seat(seat, p, labels[p.entry], felt, tournament) for seat, p in seats],
        "last": hand_view(felt.in_progress),
        "next": hand_view(reader.dealing.next(felt)) if felt.first_button or felt.last else None,
        "planned": hand_view(reader.dealing.next(settled) if settled else None),
        "rotation": rotation_view(reader.dealing, felt),
        "tablet": felt.tablet,
        "tracked_until": tracked_until(felt),
        "halted": felt.number in reader.plan.halted,
        "round_done": felt.round_done,
        "round_all_in": felt.round_all_in,
        "hands_to_play": None if felt.last_hand is None else max(0, felt.last_hand - felt.hands),
    }


def tracked_until(felt: Felt) -> int | None:
    """Returns the clock's `played_ms` until which the button counts as known. Screens compare it, so nothing ticks."""
    return felt.dealt_at + TRACKED_FOR if felt.tablet else None


def is_tracked(felt: Felt, played: int) -> bool:
    return played < (tracked_until(felt) or 0)


def _seat(seat: int, sitter: Sitter, label: SeatLabel, felt: Felt, tournament: Tournament) -> SeatView:
    state = "incoming" if sitter.incoming else "seated"
    view: SeatView = {"seat": seat, "entry": sitter.entry, "name": label.name, "state": state}
    if sitter.incoming:
        view["since"] = instants.iso(sitter.since)
    if sitter.locked:
        view["locked"] = True
    if sitter.absent:
        view["absent"] = True
    if hands := felt.penalty(sitter):
        view["penalty"] = hands
    if felt.in_last_hand_of_penalty(sitter):
        view["last_penalty_hand"] = True
    if label.stack is not None:
        view["stack"] = label.stack
    if tournament.counting_since is not None and (label.counted or 0) > tournament.counting_since:
        view["counted"] = True
    if label.bounty:
        view["bounty"] = label.bounty
    if issue := tournament.bank_issue:
        view["time_banks"] = banks_left(issue, label.banks_used)
    return view


def tablet_views(reader: TournamentReader, felts: Sequence[Felt]) -> list[TabletView]:
    """Returns all that each table's tablet shows, so that a tablet needs only one socket."""
    if not felts:
        return []
    tournament = reader.tournament
    head = heading(tournament)
    shot_clock = shot_clock_view(reader)
    calls = {call.table: call.reason for call in reader.steady(open_calls)}
    return [
        {
            **table,
            "round": tournament.round,
            "tournament": head,
            "open": felt.open,
            "orders": reader.plan.at_table.get(felt.number, []),
            "call": calls.get(felt.number),
            "floor_coming": tournament.claims.get(f"call:{felt.number}", {}).get("by"),
            "shot_clock": shot_clock,
            "departures": departures(reader, felt),
        }
        for felt, table in zip(felts, table_views(reader, felts), strict=True)
    ]


def departures(reader: TournamentReader, felt: Felt) -> list[DepartureView]:
    """Returns where a table's players have gone. An open table lists one until its next hand, or until they return."""
    here = {p.entry for p in felt.players}
    news = [
        d
        for d in felt.departures
        if not felt.open or (d.after_hand == felt.hands and (d.entry in here) == (d.to_table == felt.number))
    ]
    labels = reader.labels(d.entry for d in news)
    return [
        {
            "entry": d.entry,
            "name": labels[d.entry].name,
            "from_seat": d.from_seat,
            "to_table": d.to_table,
            "to_seat": d.to_seat,
        }
        for d in news
    ]
