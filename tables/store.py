"""Loads tables for the rules, and stores their answers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery

from rules.seating.orders import Count
from rules.table.felt import Felt, Sitter
from tables import values
from tables.models import Hand, Seat, Table
from tables.prepared import Prepared, delete, insert, update
from tables.undoing import columns

MOVES_LISTED = 12
# A row's `players` is a count, and a felt's are loaded from the seats.
_FELT = [field.name for field in fields(Felt) if field.name in columns(Table) and field.name != "players"]
_SITTER = ("entry_id", "number", *values.SITTER_MARKS)
_of_sitter = attrgetter("entry", "seat", *values.SITTER_MARKS)


class Moved(NamedTuple):
    entry: int
    table: int
    seat: int | None
    since: int
    seated_at: int | None

    @property
    def from_a_table(self) -> bool:
        """Whether the player came from another table, and not from the desk or the queue."""
        return self.since != self.seated_at


def counts(tournament: int) -> list[Count]:
    """The head counts of the open tables, by number."""
    rows = Table.objects.filter(tournament_id=tournament, open=True).order_by("number")
    return [Count(*row) for row in rows.values_list(*Count._fields)]


def counts_of(tournaments: Collection[int]) -> dict[int, list[Count]]:
    """The same for several tournaments, in no order."""
    found: dict[int, list[Count]] = {tournament: [] for tournament in tournaments}
    for row in Table.objects.filter(tournament_id__in=tournaments, open=True).values_list(
        "tournament_id", *Count._fields
    ):
        found[row[0]].append(Count(*row[1:]))
    return found


def _among(rows: QuerySet[Any], tournament: int, column: str, numbers: Sequence[Collection[int]]) -> QuerySet[Any]:
    return rows.filter(tournament_id=tournament, **{f"{column}__in": some for some in numbers})


def _with_last_hands(tournament: int, *some: Collection[int]) -> QuerySet[Any, Any]:
    hand = Hand.objects.filter(tournament_id=OuterRef("tournament_id"), table=OuterRef("number"))
    rows = _among(Table.objects.all(), tournament, "number", some).order_by("number")
    return rows.values_list(*_FELT, Subquery(hand.values("positions")), Subquery(hand.values("seen")))


def _latest(seats: QuerySet[Seat]) -> QuerySet[Any, Any]:
    rows = seats.order_by("-since", "-entry_id")
    return rows.values_list("entry_id", "table", "number", "since", "entry__seated_at")[:MOVES_LISTED]


_tables = Prepared(_with_last_hands)
_seats = Prepared(lambda t, *some: _among(Seat.objects.all(), t, "table", some).values_list("table", *_SITTER))
_moved = Prepared(lambda t: _latest(Seat.objects.filter(tournament_id=t, since__gt=0)))
_changed_table = Prepared(
    lambda t, after: _latest(Seat.objects.filter(tournament_id=t, since__gt=after).exclude(entry__seated_at=F("since")))
)
_tables_of = Prepared(lambda entries: Seat.objects.filter(entry_id__in=entries).values_list("entry_id", "table"))


def load(tournament: int, numbers: Collection[int] | None = None) -> dict[int, Felt]:
    """Returns the tables with these numbers, open or closed. With no numbers, returns all the open ones."""
    if numbers is not None and not numbers:
        return {}
    some = () if numbers is None else (numbers,)
    players: dict[int, list[Sitter]] = defaultdict(list)
    for table, *sitter in _seats(tournament, *some):
        players[table].append(Sitter(*sitter))
    rows = (dict(zip((*_FELT, "last", "last_seen"), row, strict=True)) for row in _tables(tournament, *some))
    return {
        row["number"]: Felt(
            players=tuple(sorted(players[row["number"]], key=lambda sitter: sitter.entry)),
            **values.read(row),
        )
        for row in rows
        if some or row["open"]
    }


def tables_of(entries: Collection[int]) -> dict[int, int]:
    return dict(_tables_of(entries))


def everyone(tournament: int) -> dict[int, int]:
    """Each seated entry's table."""
    return dict(Seat.objects.filter(tournament_id=tournament).values_list("entry_id", "table"))


def latest_moves(tournament: int) -> list[Moved]:
    return [Moved(*row) for row in _moved(tournament)]


def latest_table_moves(tournament: int, after: int) -> list[Moved]:
    return [Moved(*row) for row in _changed_table(tournament, after)]


def held_in(room: int) -> dict[int, int]:
    """The tournament at each of the room's tables that is in use."""
    return dict(Table.objects.filter(room_id=room).values_list("number", "tournament_id"))


def holder(room: int, number: int) -> int | None:
    return Table.objects.filter(room_id=room, number=number).values_list("tournament_id", flat=True).first()


def hold(tournament: int, room: int | None, only: Collection[int] | None = None) -> None:
    """Marks a tournament's open tables as using the room's physical tables. With no room, it frees them."""
    tables = Table.objects.filter(tournament_id=tournament, open=True).values_list("pk", "number", "room_id")
    update(Table, {pk: {"room_id": room} for pk, n, held in tables if held != room and (only is None or n in only)})


def save(tournament: int, room: int | None, was: Mapping[int, Felt], now: Sequence[Felt]) -> None:
    before = {p.entry: (f.number, p) for f in now if f.number in was for p in was[f.number].players}
    after = {p.entry: (f.number, p) for f in now for p in f.players}
    # SQLite cannot defer a unique constraint, so everyone stands up before anyone sits down.
    delete(Seat, [entry for entry, place in before.items() if after.get(entry) != place])
    seats = [
        {"tournament_id": tournament, "table": table, **dict(zip(_SITTER, _of_sitter(p), strict=True))}
        for entry, (table, p) in after.items()
        if before.get(entry) != (table, p)
    ]
    insert(Seat, seats)
    stored = [(felt, values.of_table(felt)) for felt in now]
    insert(
        Table, [_row(tournament, room, felt, table) for felt, table in stored], replacing=("tournament_id", "number")
    )
    hands = [
        {"tournament_id": tournament, "table": felt.number, "positions": table["last"], "seen": table["last_seen"]}
        for felt, table in stored
        if _last(felt) != _last(was.get(felt.number))
    ]
    insert(Hand, hands, replacing=("tournament_id", "table"))


def _last(felt: Felt | None) -> object:
    return (felt.last, felt.last_seen) if felt else (None, ())


def _row(tournament: int, room: int | None, felt: Felt, table: values.Values) -> values.Values:
    row = {name: table[name] if name in table else getattr(felt, name) for name in _FELT}
    return row | Count.of(felt)._asdict() | {"tournament_id": tournament, "room_id": room if felt.open else None}
