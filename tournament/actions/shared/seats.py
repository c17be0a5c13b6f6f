"""Giving a player a seat, and taking it away. Several commands share these steps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.seating.balancing import seat_map, seat_of
from rules.seating.draws import draw_late, draw_seat, draw_seats
from rules.seating.sizes import NO_LIMIT, spare_seats
from rules.table.felt import Departure, Felt, Sitter
from rules.table.ring import Seat
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.refusal import Malformed, Refusal


def must_check_in(changes: TournamentChanges, felt: Felt) -> bool:
    confirm = changes.tournament.confirm_arrivals
    return changes.tournament.running and (felt.tablet if confirm is None else confirm)


def size_limit(changes: TournamentChanges) -> int:
    """Returns how many a draw may put at one table. Those whom this command has entered count as left."""
    tournament = changes.tournament
    return tournament.size_limit_at(changes.entries.players_left()) if tournament.size_steps else NO_LIMIT


def require_free(felt: Felt, seat: Seat | None) -> None:
    """Refuses unless this seat is free. With no seat named, any will do."""
    where = {"table": felt.number, "seat": seat}
    if seat is not None and seat > felt.size:
        raise Malformed("no_such_seat", _("Table %(table)d has no seat %(seat)d.") % where)
    if seat in felt.blocked:
        raise Refusal("seat_blocked", _("Seat %(seat)d at table %(table)d is blocked.") % where)
    if seat in seat_map(felt):
        raise Refusal("seat_taken", _("Seat %(seat)d at table %(table)d is taken.") % where)
    if len(felt.players) >= len(felt.ring.seats):
        raise Refusal("table_full", _("Table %(table)d is full.") % where)


def stand_up(changes: TournamentChanges, felt: Felt, entry: int) -> Sitter:
    """Takes a player from a table. In the sitter that it returns, `penalty_until` counts the hands still to miss."""
    sitter = felt.sitter(entry)
    seat = seat_of(felt, entry)
    changes.tables.put(felt.without(entry).vacating(seat))
    return replace(sitter, seat=seat, penalty_until=felt.penalty(sitter))


def keep_marks(entry: Entry, sitter: Sitter) -> None:
    """Keeps the seat lock and the penalty of a player who has stood up, for their next seat."""
    marks = {"locked": sitter.locked, "penalty_until": sitter.penalty_until}
    entry.marks = {name: value for name, value in marks.items() if value} or None


def arriving(entry: Entry, seat: Seat | None = None) -> Sitter:
    """Returns the sitter for an entry that is getting a seat, with the marks that were kept for it."""
    marks = entry.marks or {}
    entry.marks = None
    return Sitter(entry.pk, seat, **marks)


def sit_down(changes: TournamentChanges, felt: Felt, *sitters: Sitter) -> None:
    """Puts players at a table, where the rest of any penalty is counted from its present hand."""
    seated = (replace(p, penalty_until=felt.hands + p.penalty_until) if p.penalty_until else p for p in sitters)
    felt = felt.with_players(seated)
    changes.tables.put(replace(felt, halt_waived=False) if felt.halt_waived else felt)


def sit_all_down(changes: TournamentChanges, tables: Sequence[int], sitters: Sequence[Sitter]) -> None:
    """Puts each player at their table. A table is a value, so it is made anew only once for them all."""
    by_table = defaultdict(list)
    for table, sitter in zip(tables, sitters, strict=True):
        by_table[table].append(sitter)
    for table, own in by_table.items():
        sit_down(changes, changes.tables.table(table), *own)


def send_to(changes: TournamentChanges, table: int, sitter: Sitter, seat: Seat | None = None) -> Seat:
    """Seats a player from the desk or a broken table, which is no balancing move. Returns the named or drawn seat."""
    felt = changes.tables.table(table)
    require_free(felt, seat)
    seat = seat or draw_seat(felt, changes.chance)
    sit_down(changes, felt, _sent(changes, felt, sitter, seat))
    return seat


def send_to_drawn_tables(changes: TournamentChanges, entries: Sequence[Entry], tables: Sequence[int]) -> None:
    """Does as `send_to` for as many entries as a table was drawn for."""
    changes.tables.load(set(tables))
    felts = {table: changes.tables.table(table) for table in set(tables)}
    drawn = zip(entries, tables, draw_seats(felts, tables, changes.chance), strict=False)
    sit_all_down(changes, tables, [_sent(changes, felts[table], arriving(entry), seat) for entry, table, seat in drawn])


def _sent(changes: TournamentChanges, felt: Felt, sitter: Sitter, seat: Seat) -> Sitter:
    since = changes.now if changes.tournament.running else 0
    if since and sitter.seat is None:
        changes.entries.one(sitter.entry).seated_at = since
    return replace(sitter, seat=seat, incoming=must_check_in(changes, felt), mover=False, since=since)


def seat_late(
    changes: TournamentChanges, entries: Sequence[Entry], just_left: Sequence[int | None] = ()
) -> list[Entry]:
    """Draws seats in turn, and returns those that there was no seat for."""
    limit = size_limit(changes)
    counts = [count.within(limit) for count in changes.tables.counts()]
    fit = max(0, spare_seats(counts, limit))  # tables over the limit have the first call on free seats
    tables = draw_late(counts, (just_left or [None] * len(entries))[:fit], changes.chance)
    send_to_drawn_tables(changes, entries, tables)
    for entry in entries[: len(tables)]:
        entry.status = Entry.PLAYING
        entry.called_at = None
    return list(entries[len(tables) :])


def note_departures(changes: TournamentChanges, departures: Sequence[Departure]) -> None:
    """Notes at each table where its players have gone, so that its dealer can tell them."""
    by_table = defaultdict(list)
    for departure in sorted(departures, key=lambda d: d.from_seat):
        by_table[departure.from_table].append(departure)
    for table, own in by_table.items():
        felt = changes.tables.find(table)
        if felt and (changes.tournament.running or not felt.open):
            gone = {d.entry for d in own}
            earlier = [d for d in felt.departures if d.after_hand == felt.hands and d.entry not in gone]
            news = [replace(d, after_hand=felt.hands) for d in own]
            changes.tables.put(replace(felt, departures=(*earlier, *news)))


def where(changes: TournamentChanges, entry: Entry) -> dict[str, int]:
    """Returns the `entry`, `table` and `seat` of a player whom this command has seated, as values for a fact."""
    felt = next(felt for felt in changes.tables.changed() if any(p.entry == entry.pk for p in felt.players))
    return {"entry": entry.pk, "table": felt.number, "seat": seat_of(felt, entry.pk)}
