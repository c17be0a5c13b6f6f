"""Converts tables, hands and seats to and from JSON values. Rows and events store these, so their shape is a format."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from rules.table.felt import Departure, Felt, Sitter
from rules.table.hand import Hand, Reason, Unusual
from rules.table.rotation import Turn
from tables.models import Table
from tables.undoing import undone_fields

Values = dict[str, Any]  # stored values by field name, of whichever fields changed

# What an event records of a table, and the subject that each conflicts as. The last two are stored in `Hand`.
TABLE_FIELDS = undone_fields(Table, "table") | {"last": "hand", "last_seen": "hand"}
SITTER_MARKS = [field.name for field in fields(Sitter) if field.name not in ("entry", "seat")]
_of_departure = attrgetter(*(field.name for field in fields(Departure)))


def of_table(felt: Felt) -> Values:
    """Returns the values that an event records of a table. Its players are recorded by `of_seat`."""
    plain = {name: getattr(felt, name) for name in TABLE_FIELDS}
    return plain | {name: codec.write(plain[name]) for name, codec in _CODECS.items() if name in plain}


def table_with(felt: Felt, values: Mapping[str, Any]) -> Felt:
    return replace(felt, **read(values))


def read(values: Mapping[str, Any]) -> Values:
    """Returns a table's stored values as arguments for `Felt`."""
    return {name: _CODECS[name].read(value) if name in _CODECS else value for name, value in values.items()}


def of_seat(table: int, sitter: Sitter) -> Values:
    """Returns the values that an event records of a seat. Marks that are not set are left out."""
    marks = {name: value for name in SITTER_MARKS if (value := getattr(sitter, name))}
    return {"table": table, "seat": sitter.seat} | marks


def sitter(entry: int, values: Mapping[str, Any]) -> Sitter:
    return Sitter(entry, values["seat"], **{name: values[name] for name in SITTER_MARKS if name in values})


def _write_hand(hand: Hand | None) -> Values | None:
    if hand is None:
        return None
    of_the_game = {"turn": _write_turn(hand.turn), "button_ante": hand.button_ante}
    return {name: value for name, value in of_the_game.items() if value} | {
        "button": hand.button,
        "small_blind_seat": hand.small_blind_seat,
        "small_blinds": list(hand.small_blinds),
        "big_blinds": list(hand.big_blinds),
        "dealt_in": list(hand.dealt_in),
        "reasons": [[reason.kind.value, list(reason.seats)] for reason in hand.reasons],
    }


def _read_hand(values: Mapping[str, Any] | None) -> Hand | None:
    if values is None:
        return None
    return Hand(
        values["button"],
        values["small_blind_seat"],
        tuple(values["small_blinds"]),
        tuple(values["big_blinds"]),
        tuple(values["dealt_in"]),
        tuple(Reason(Unusual(kind), tuple(seats)) for kind, seats in values["reasons"]),
        _read_turn(values.get("turn")),
        values.get("button_ante"),
    )


def _write_turn(turn: Turn | None) -> Values | None:
    return asdict(turn) if turn else None


def _read_turn(values: Mapping[str, Any] | None) -> Turn | None:
    return Turn(**values) if values else None


class _Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


# The fields of `Felt` that are not JSON values as they stand.
_CODECS = {
    "blocked": _Codec(list, tuple),
    "last": _Codec(_write_hand, _read_hand),
    "stud_hand": _Codec(_write_hand, _read_hand),
    "stated_turn": _Codec(_write_turn, _read_turn),
    "vacated": _Codec(list, tuple),
    "last_seen": _Codec(lambda pairs: [list(pair) for pair in pairs], lambda pairs: tuple(map(tuple, pairs or ()))),
    "departures": _Codec(
        lambda departures: [list(_of_departure(departure)) for departure in departures],
        lambda rows: tuple(Departure(*row) for row in rows),
    ),
}
