"""Stores a command's changes, and the event that records them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.seating.balancing import seat_map
from rules.table.felt import Felt
from tables import store, values
from tables.prepared import insert, insert_objects, update
from tables.undoing import undone_fields
from tables.values import Values
from tournament.engine import keys
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.entry_changes import ENTRY_FIELDS, Change, differences
from tournament.models import Event, Line, Tournament, VenueEvent
from tournament.models.log import EVENT_FORMAT
from tournament.wording.facts import StoredFact

_TOURNAMENT_FIELDS = undone_fields(Tournament, "field")
_NOTHING = Change({}, {})


class SeatChange(NamedTuple):
    """Where a player sat before and after, as `values.of_seat` gives it. None is no seat."""

    was: Values | None
    became: Values | None


class Recorded(NamedTuple):
    """An event's `changes`, in format 1. Tables are by number, and seats and entries by entry."""

    tournament: Change
    tables: dict[int, Change]
    seats: dict[int, SeatChange]
    entries: dict[int, Change]

    @classmethod
    def read(cls, stored: Values) -> "Recorded":
        return cls(
            Change(*stored.get("tournament", _NOTHING)),
            {int(number): Change(*pair) for number, pair in stored.get("tables", {}).items()},
            {int(entry): SeatChange(*pair) for entry, pair in stored.get("seats", {}).items()},
            {int(entry): Change(*pair) for entry, pair in stored.get("entries", {}).items()},
        )

    def stored(self) -> Values:
        """Returns the parts that are not empty."""
        return {part: change for part, change in self._asdict().items() if change and change != _NOTHING}


def store_event(changes: TournamentChanges, command: str, *, undoable: bool) -> None:
    """Saves the changed rows and the ledger lines, and one event under the tournament's next version."""
    tournament = changes.tournament
    tournament.version = changes.version
    felts = changes.tables.changed()
    recorded = Recorded(
        differences(changes.was, {name: getattr(tournament, name) for name in _TOURNAMENT_FIELDS}),
        _tables(changes.tables.was, felts),
        _seats(changes.tables.was, felts),
        changes.entries.changed(),
    )
    changes.entries.save()
    if felts:
        room = tournament.room_id if tournament.finished_at is None else None
        store.save(tournament.pk, room, changes.tables.was, felts)
    insert_objects(Line, changes.ledger.lines)
    update(Tournament, {tournament.pk: changes.own_fields().became})
    event = _logged(changes.context, command, changes.facts) | {
        "tournament_id": tournament.pk,
        "format": EVENT_FORMAT,
        "version": changes.version,
        "summary": "",
        "reason": changes.reason,
        "changes": recorded.stored(),
        "drew": changes.drew,
        "undoable": undoable,
        "undoes": changes.undoes,
        "touched": keys.stored(changes.touched, _touched(felts, recorded)),
        "wrote": keys.stored(changes.wrote, _written(recorded), _seats_written(changes.tables.was, felts, recorded)),
        "read": keys.stored(changes.read, _relied_on(recorded)),
    }
    insert(Event, [event])


def store_venue_event(context: CommandContext, command: str) -> None:
    VenueEvent.objects.create(**_logged(context, command, context.facts))


def _logged(context: CommandContext, command: str, facts: list[StoredFact]) -> Values:
    """Returns the columns that both logs have. A person is stored by key alone, and named when the log is read."""
    caller = context.caller
    is_a_person = caller.key.startswith(("staff:", "device:"))
    return {
        "at": context.now,
        "caller": caller.key,
        "who": "" if is_a_person else caller.name,
        "device": caller.address,
        "command": command,
        "facts": facts,
    }


def _tables(was: Mapping[int, Felt], felts: Sequence[Felt]) -> dict[int, Change]:
    found = {}
    for felt in felts:
        before = was.get(felt.number) or replace(felt.cleared(), open=False)  # so that an undo closes a new table
        found[felt.number] = differences(values.of_table(before), values.of_table(felt))
    return {number: change for number, change in found.items() if change.was}


def _seats(was: Mapping[int, Felt], felts: Sequence[Felt]) -> dict[int, SeatChange]:
    before = {p.entry: values.of_seat(f.number, p) for f in _earlier(was, felts) for p in f.players}
    after = {p.entry: values.of_seat(f.number, p) for f in felts for p in f.players}
    seats = {entry: SeatChange(before.get(entry), after.get(entry)) for entry in sorted(before | after)}
    return {entry: seat for entry, seat in seats.items() if seat.was != seat.became}


def _earlier(was: Mapping[int, Felt], felts: Sequence[Felt]) -> list[Felt]:
    return [was[felt.number] for felt in felts if felt.number in was]


def _touched(felts: Sequence[Felt], recorded: Recorded) -> Iterator[keys.Touch]:
    yield from (keys.touches_table(felt.number) for felt in felts)
    yield from map(keys.touches_entry, (*recorded.seats, *recorded.entries))
    # A seat shows its player's name, stack and bounty, so a change to those touches the table too.
    if in_place := [entry for entry in recorded.entries if entry not in recorded.seats]:
        yield from map(keys.touches_table, store.tables_of(in_place).values())


def _written(recorded: Recorded) -> Iterator[keys.Conflict]:
    yield from (keys.field(name) for name in recorded.tournament.was if _TOURNAMENT_FIELDS[name])
    for subjects, rows in ((values.TABLE_FIELDS, recorded.tables), (ENTRY_FIELDS, recorded.entries)):
        for which, change in rows.items():
            yield from (keys.about(subject, which) for name in change.was if (subject := subjects[name]))
    yield from map(keys.entry, recorded.seats)


def _seats_written(was: Mapping[int, Felt], felts: Sequence[Felt], recorded: Recorded) -> Iterator[keys.Conflict]:
    """Yields the chairs that moved players left and took."""
    if not recorded.seats:
        return
    for felt in (*felts, *_earlier(was, felts)):
        yield from (keys.seat(felt.number, seat) for seat, p in seat_map(felt).items() if p.entry in recorded.seats)


def _relied_on(recorded: Recorded) -> Iterator[keys.Conflict]:
    yield from map(keys.table, recorded.tables)
    if any(change.became.get("open") for change in recorded.tables.values()):
        yield keys.field("seating_open")
    for entry, change in recorded.entries.items():
        if "bounty" in change.was or "stack" in change.was:
            yield keys.entry(entry)
    for seat in recorded.seats.values():
        yield from (keys.table(place["table"]) for place in seat if place)
        table = _sitting_at(seat.became)
        if table is not None and table != _sitting_at(seat.was):
            yield keys.hand(table)  # once dealt in, a player cannot be taken back


def _sitting_at(seat: Values | None) -> int | None:
    return seat["table"] if seat and not seat.get("incoming") else None
