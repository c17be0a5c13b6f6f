"""Levels and breaks as they are stored and sent: without their default values, since every screen gets them all."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from rules.play.games import GAMES, Stakes
from rules.play.structure import Step


class StoredStakes(TypedDict):
    """One game of a level."""

    game: str
    small_blind: NotRequired[int]
    big_blind: NotRequired[int]
    ante: NotRequired[int]
    ante_kind: NotRequired[str]
    bring_in: NotRequired[int]
    small_bet: NotRequired[int]
    big_bet: NotRequired[int]


class StoredStep(TypedDict):
    """A level or a break."""

    kind: str
    minutes: int
    small_blind: NotRequired[int]
    big_blind: NotRequired[int]
    ante: NotRequired[int]
    ante_kind: NotRequired[str]
    colour_up: NotRequired[bool]
    note: NotRequired[str]
    games: NotRequired[list[StoredStakes]]


def stored_step(step: Step) -> StoredStep:
    always = ("kind", "minutes", "small_blind", "big_blind", "ante") if step.kind == "level" else ("kind", "minutes")
    stored = {
        field.name: value
        for field in fields(step)
        if (value := getattr(step, field.name)) != field.default or field.name in always
    }
    if step.games:
        stored["games"] = [_stored_stakes(row) for row in step.games]
    return cast("StoredStep", stored)


def _stored_stakes(row: Stakes) -> dict[str, object]:
    needed = GAMES[row.game].figures
    usual = Stakes._field_defaults
    return {name: value for name, value in row._asdict().items() if name in needed or value != usual.get(name)}


def read_step(stored: Mapping[str, Any]) -> Step:
    if "games" in stored:
        stored = {**stored, "games": tuple(Stakes(**row) for row in stored["games"])}
    return Step(**stored)
