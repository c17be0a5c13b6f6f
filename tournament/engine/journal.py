"""Stores a command's changes, and the event that records them.

An event's `changes` (format 1) holds pairs of what was and what became:
{"tournament": pair, "tables": {number: pair}, "seats": {entry: pair}, "entries": {entry: pair}}
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.seating.balancing import seat_map
from rules.table.felt import Felt
from tables import store, values
from tables.prepared import insert, update
from tournament.engine.context import TournamentChanges
from tournament.engine.entry_changes import BLOCKS_AS, Values, differences
from tournament.models import Event, Line, Tournament
from tournament.models.log import EVENT_FORMAT

_COLUMNS = [field.attname for field in Tournament._meta.concrete_fields]
_DERIVED = {
    *("id", "epoch", "version", "claims"),
    *("entry_count", "people", "playing", "alternates", "bagged", "collected", "chips", "receipts"),
}
_TABLE_BLOCKS_AS = {
    **dict.fromkeys(("open", "size", "chairs", "blocked", "section"), "table"),
    **dict.fromkeys(("hands", "last", "last_seen", "dealt_at"), "hand"),
    **dict.fromkeys(("round_done", "round_all_in"), "in-round"),
    "first_button": "button",
    "halt_waived": "halt",
    "last_hand": "last-hand",
}


def record(changes: TournamentChanges, command: str, *, undoable: bool) -> None:
    tournament, felts = changes.tournament, changes.tables.changed()
    tournament.version = changes.version
    columns = {name: getattr(tournament, name) for name in _COLUMNS}
    recorded: dict[str, Any] = {
        "tournament": differences(changes.was, {name: v for name, v in columns.items() if name not in _DERIVED}),
        "tables": _tables(changes.tables.was, felts),
        "seats": _seats(changes.tables.was, felts),
        "entries": changes.entries.changed(),
    }
    changes.entries.save()
    if felts:
        store.save(
            tournament.pk, tournament.room_id if tournament.finished_at is None else None, changes.tables.was, felts
        )
    Line.objects.bulk_create(changes.ledger.lines, batch_size=500)
    update(Tournament, {tournament.pk: differences(changes.was, columns)[1]})
    event = {
        "tournament_id": tournament.pk,
        "format": EVENT_FORMAT,
        "version": changes.version,
        "at": changes.now,
        "caller": changes.caller.key,
        "who": changes.caller.name,
        "device": changes.caller.device,
        "command": command,
        "summary": changes.summary,
        "reason": changes.reason,
        "changes": {part: change for part, change in recorded.items() if change and change != ({}, {})},
        "drew": changes.drew,
        "undoable": undoable,
        "undoes": changes.undoes,
        "touched": _words(changes.touched, _touched(felts, recorded)),
        "wrote": _words(
            changes.wrote, _written(recorded), _seats_written(changes.tables.was, felts, recorded["seats"])
        ),
        "read": _words(changes.read, _relied_on(recorded)),
    }
    insert(Event, [event])


def _tables(was: Mapping[int, Felt], felts: Sequence[Felt]) -> dict[int, tuple[Values, Values]]:
    found = {}
    for felt in felts:
        before = was.get(felt.number) or replace(felt.cleared(), open=False)
        found[felt.number] = differences(values.of_table(before), values.of_table(felt))
    return {number: change for number, change in found.items() if change[0]}


def _seats(was: Mapping[int, Felt], felts: Sequence[Felt]) -> dict[int, tuple[Values | None, Values | None]]:
    before = {p.entry: values.of_seat(f.number, p) for f in felts if f.number in was for p in was[f.number].players}
    after = {p.entry: values.of_seat(f.number, p) for f in felts for p in f.players}
    pairs = {entry: (before.get(entry), after.get(entry)) for entry in sorted(before | after)}
    return {entry: pair for entry, pair in pairs.items() if pair[0] != pair[1]}


def _touched(felts: Sequence[Felt], recorded: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"t{felt.number}" for felt in felts)
    yield from (f"e{entry}" for entry in (*recorded["seats"], *recorded["entries"]))
    # A seat shows its player's name, stack and bounty.
    if in_place := [entry for entry in recorded["entries"] if entry not in recorded["seats"]]:
        yield from (f"t{table}" for table in store.tables_of(in_place).values())


def _written(recorded: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"field:{name}" for name in recorded["tournament"][0] if name != "finished_at")
    for number, (was, _now) in recorded["tables"].items():
        # Departures are only news for the dealer, and hold no undo up.
        yield from (f"{_TABLE_BLOCKS_AS[name]}:{number}" for name in was if name != "departures")
    for entry, (was, _now) in recorded["entries"].items():
        yield from (f"{BLOCKS_AS[name]}:{entry}" for name in was)
    yield from (f"entry:{entry}" for entry in recorded["seats"])


def _seats_written(was: Mapping[int, Felt], felts: Sequence[Felt], moved: Mapping[int, object]) -> Iterator[str]:
    for felt in (*felts, *(was[felt.number] for felt in felts if felt.number in was)) if moved else ():
        yield from (f"seat:{felt.number}-{seat}" for seat, p in seat_map(felt).items() if p.entry in moved)


def _relied_on(recorded: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"table:{number}" for number in recorded["tables"])
    yield from (
        f"entry:{entry}" for entry, (was, _now) in recorded["entries"].items() if {"bounty", "stack"} & set(was)
    )
    for was, now in recorded["seats"].values():
        yield from (f"table:{seat['table']}" for seat in (was, now) if seat)
        if _sitting_at(now) not in (None, _sitting_at(was)):
            yield f"hand:{now['table']}"  # once dealt in, a player cannot be taken back


def _sitting_at(seat: Values | None) -> int | None:
    return seat["table"] if seat and not seat.get("incoming") else None


def _words(*groups: Iterable[str]) -> str:
    return " ".join(["", *sorted({word for group in groups for word in group}), ""])
