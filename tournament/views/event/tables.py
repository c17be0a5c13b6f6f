"""Tables as staff, dealers and spectators see them."""

from collections.abc import Sequence

from rules.play.clock import TRACKED_FOR
from rules.seating.balancing import once_settled, seat_map
from rules.table.button import next_hand
from rules.table.felt import Felt, Sitter
from tables.prepared import prepared_objects
from tournament import instants
from tournament.models import Call, Tournament
from tournament.models.entries import public_name
from tournament.queries.reader import SeatLabel, TournamentReader
from tournament.views.event.hands import hand_view
from tournament.views.event.heading import heading
from tournament.views.shapes import Json, SeatView, TableView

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
        "seats": [_seat(seat, p, labels[p.entry], felt, tournament.counting_since) for seat, p in seats],
        "last": hand_view(felt.last),
        "next": hand_view(next_hand(felt, tournament.rule)) if felt.first_button or felt.last else None,
        "planned": hand_view(next_hand(settled, tournament.rule) if settled else None),
        "tablet": felt.tablet,
        "tracked_until": _tracked_until(felt),
        "halted": felt.number in reader.plan.halted,
        "round_done": felt.round_done,
        "round_all_in": felt.round_all_in,
        "hands_to_play": None if felt.last_hand is None else max(0, felt.last_hand - felt.hands),
    }


def _tracked_until(felt: Felt) -> int | None:
    """A deadline on the clock's `played_ms`, so that nothing has to tick on the server."""
    return felt.dealt_at + TRACKED_FOR if felt.tablet else None


def is_tracked(felt: Felt, played: int) -> bool:
    return played < (_tracked_until(felt) or 0)


def _seat(seat: int, sitter: Sitter, label: SeatLabel, felt: Felt, counting_since: int | None) -> SeatView:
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
    if counting_since is not None and (label.counted or 0) > counting_since:
        view["counted"] = True
    if label.bounty:
        view["bounty"] = label.bounty
    return view


def tablet_views(reader: TournamentReader, felts: Sequence[Felt]) -> list[Json]:
    """All that a dealer's tablet shows, so that it needs one socket."""
    if not felts:
        return []
    tournament = reader.tournament
    shared = {"round": tournament.round, "tournament": heading(tournament)}
    calls = {call.table: call.reason for call in reader.steady(open_calls)}
    return [
        {
            **table,
            **shared,
            "open": felt.open,
            "orders": reader.plan.at_table.get(felt.number, []),
            "call": calls.get(felt.number),
            "floor_coming": tournament.claims.get(f"call:{felt.number}", {}).get("by"),
            "departures": departures(reader, felt),
        }
        for felt, table in zip(felts, table_views(reader, felts), strict=True)
    ]


def departures(reader: TournamentReader, felt: Felt) -> list[Json]:
    """At a table that plays on, they are news until its next hand, or until the player is back."""
    here = {p.entry for p in felt.players}
    news = [
        d
        for d in felt.departures
        if not felt.open or (d.after_hand == felt.hands and (d.entry in here) == (d.to_table == felt.number))
    ]
    labels = reader.labels(d.entry for d in news)
    return [
        {"entry": d.entry, "name": labels[d.entry].name, "from_seat": d.from_seat}
        | {"to_table": d.to_table, "to_seat": d.to_seat}
        for d in news
    ]


def public_table_views(reader: TournamentReader, felts: Sequence[Felt]) -> list[Json]:
    labels = reader.labels(p.entry for felt in felts for p in felt.players)
    return [
        {
            "number": felt.number,
            "size": felt.size,
            "blocked": [seat for seat in felt.blocked if seat <= felt.size],
            "section": felt.section,
            "seats": [_public_seat(seat, p, labels[p.entry]) for seat, p in seat_map(felt).items()],
            "last": hand_view(felt.last),
            "tracked_until": _tracked_until(felt),
        }
        for felt in felts
    ]


def _public_seat(seat: int, sitter: Sitter, label: SeatLabel) -> Json:
    return {
        "seat": seat,
        "entry": sitter.entry,
        "name": public_name(sitter.entry, label.name, label.anonymous),
        "state": "incoming" if sitter.incoming else "seated",
        "stack": label.stack,
    }
