"""Tables, hands and seats as plain JSON values. Rows and events store these, so their shape is a format."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from typing import Any

from rules.table.felt import Departure, Felt, Sitter
from rules.table.hand import Hand, Reason, Unusual

Values = dict[str, Any]

_AS_THEY_ARE = (
    *("open", "size", "chairs", "section", "hands", "first_button", "dealt_at"),
    *("halt_waived", "round_done", "round_all_in", "last_hand"),
)
_SITTER = ("incoming", "mover", "since", "locked", "absent", "penalty_until")


def of_table(felt: Felt) -> Values:
    """All but the players, and whether it has a tablet, which no undo takes back."""
    return {name: getattr(felt, name) for name in _AS_THEY_ARE} | {
        "blocked": list(felt.blocked),
        "last": felt.last and _of_hand(felt.last),
        "last_seen": [list(pair) for pair in felt.last_seen],
        "departures": [list(astuple(departure)) for departure in felt.departures],
    }


def table_with(felt: Felt, values: Mapping[str, Any]) -> Felt:
    return replace(felt, **read(values))


def read(values: Mapping[str, Any]) -> Values:
    return {name: _READERS[name](value) if name in _READERS else value for name, value in values.items()}


def of_seat(table: int, sitter: Sitter) -> Values:
    return {"table": table, "seat": sitter.seat} | {name: value for name in _SITTER if (value := getattr(sitter, name))}


def sitter(entry: int, values: Mapping[str, Any]) -> Sitter:
    return Sitter(entry, values["seat"], **{name: values[name] for name in _SITTER if name in values})


def _of_hand(hand: Hand) -> Values:
    return {
        "button": hand.button,
        "small_blind_seat": hand.small_blind_seat,
        "small_blinds": list(hand.small_blinds),
        "big_blinds": list(hand.big_blinds),
        "dealt_in": list(hand.dealt_in),
        "reasons": [[reason.kind.value, list(reason.seats)] for reason in hand.reasons],
    }


def _hand(values: Mapping[str, Any] | None) -> Hand | None:
    if values is None:
        return None
    return Hand(
        values["button"],
        values["small_blind_seat"],
        tuple(values["small_blinds"]),
        tuple(values["big_blinds"]),
        tuple(values["dealt_in"]),
        tuple(Reason(Unusual(kind), tuple(seats)) for kind, seats in values["reasons"]),
    )


_READERS: dict[str, Callable[[Any], Any]] = {
    "blocked": tuple,
    "last": _hand,
    "last_seen": lambda pairs: tuple(map(tuple, pairs)),
    "departures": lambda rows: tuple(Departure(*row) for row in rows),
}
