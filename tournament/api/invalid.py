"""Explains why a request is malformed, in the screens' words and not the validator's."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.play.games import GAMES
from tournament.inputs import LARGEST_TOTAL
from tournament.wording import amounts
from tournament.wording.games import game_name
from tournament.wording.labels import label

_Error = Mapping[str, Any]
_Path = Sequence[str | int]
_MOST_TOLD = 3


def explain(errors: Sequence[_Error], route: str, body: object) -> str:
    """Words the errors. Each `loc` is a path in `body`. A fault that many rows share is told once."""
    told: dict[tuple[object, ...], str] = {}
    for error in errors:
        path, complaint = error["loc"], _complaint(error)
        if (fault := (*(part for part in path if isinstance(part, str)), complaint)) not in told:
            told[fault] = reduce(_with_a_colon, [*_place(route, path, body), complaint])
        if len(told) == _MOST_TOLD:
            break
    return " ".join(told.values())


def _with_a_colon(place: str, why: str) -> str:
    return _("%(place)s: %(why)s") % {"place": place, "why": why}  # French has a space before it


def _place(route: str, path: _Path, body: Any) -> list[str]:
    names, words = [route], []
    for depth, part in enumerate(path):
        if isinstance(part, str):
            names.append(part)
            words.append(label(names))
            body = body.get(part) if isinstance(body, dict) else None
        elif isinstance(body, list) and part < len(body):
            # A list of plain numbers is one box on the screen, so only a row with fields is named.
            if isinstance(body[part], dict) or depth + 1 < len(path):
                words[-1] = _row(names[-1], body, part)
            body = body[part]
    return words


def _row(name: str, rows: list[Any], index: int) -> str:
    """Names a row as the screen does: counted from 1, levels without their breaks, and tables by their numbers."""
    row = rows[index]
    if name == "levels":
        level = sum(isinstance(other, dict) and other.get("kind") != "break" for other in rows[: index + 1])
        return (_("The break after level %(n)d") if row.get("kind") == "break" else _("Level %(n)d")) % {"n": level}
    if name == "games":
        known = isinstance(row.get("game"), str) and row["game"] in GAMES
        return game_name(row["game"]) if known else _("Game %(n)d") % {"n": index + 1}
    if name in ("size_steps", "time_bank_resets"):
        return _("%(label)s, step %(n)d") % {"label": label(["", name]), "n": index + 1}
    if name in ("net_wins", "cash_limits"):
        return _("%(label)s, row %(n)d") % {"label": label(["", name]), "n": index + 1}
    if name == "tables" and type(row.get("number")) is int:
        return _("Table %(n)d") % {"n": row["number"]}
    return (_("Column %(n)d") if name == "house_table" else _("Player %(n)d")) % {"n": index + 1}


def _complaint(error: _Error) -> str:
    kind, facts = error["type"], error.get("ctx", {})
    if kind == "value_error":
        return f"{facts['error']}."  # our own words
    if kind in ("greater_than_equal", "less_than_equal"):
        return _at_least(facts["ge"]) if "ge" in facts else _at_most(facts["le"])
    if kind == "string_too_long" and "image" in error["loc"]:
        return _("Use a picture of up to 5 MB.")  # it comes as base64, whose length means nothing to its sender
    if kind in ("string_too_long", "too_long", "too_short"):
        return _length(kind, facts.get("max_length") or facts["min_length"])
    if kind == "literal_error":
        choices = ", ".join(f"“{choice}”" for choice in re.findall(r"'([^']*)'", facts["expected"]))
        return _("Choose one of %(choices)s.") % {"choices": choices}
    if kind == "string_pattern_mismatch":
        return _written_like(error["loc"][-1])
    return _wrong_kind(kind)


def _at_least(least: int) -> str:
    """Words a lower limit. One on money says that it is counted in minor units."""
    if least == -LARGEST_TOTAL:
        return _("The least is %(least)s, counted in the smallest unit.") % {"least": amounts.number(least)}
    return {
        0: _("It cannot be below zero."),
        1: _("It must be more than zero."),
    }.get(least, _("The least is %(least)d.") % {"least": least})


def _at_most(most: int) -> str:
    if most == LARGEST_TOTAL:
        return _("The most is %(most)s, counted in the smallest unit.") % {"most": amounts.number(most)}
    return _("The most is %(most)d.") % {"most": most}


def _length(kind: str, count: int) -> str:
    return {
        "string_too_long": ngettext("Use at most %(count)d character.", "Use at most %(count)d characters.", count),
        "too_long": _("List at most %(count)d."),
        "too_short": _("List at least %(count)d."),
    }[kind] % {"count": count}


def _written_like(name: str) -> str:
    return {
        "accent": _("Write a colour like #e9b949."),
        "currency": _("Write three capital letters, like USD."),
        "item": _("Write it like call:4 or break:7."),
        "locale": _("Write it like en-US, en-GB or de-DE."),
        "screen": _("Use up to 20 letters, digits, spaces and hyphens."),
    }.get(name, _("It has a character that is not allowed."))


def _wrong_kind(kind: str) -> str:
    sentences = {
        ("missing", "string_too_short"): _("It cannot be blank."),
        ("extra_forbidden",): _("There is no such field."),
        ("int_",): _("Write a whole number."),
        ("float_", "finite_number"): _("Write a number."),
        ("bool_",): _("It must be true or false."),
        ("string_type",): _("It must be text."),
        ("string_unicode",): _("It has a character that is not allowed."),
        ("list_type",): _("It must be a list."),
        ("model_", "dict_type"): _("It must be a JSON object."),
        ("date_",): _("Write a day like 2027-03-14."),
        ("datetime_", "timezone_aware"): _("Write an instant like 2027-01-08T20:13:08Z."),
    }
    return next((text for kinds, text in sentences.items() if kind.startswith(kinds)), _("That cannot be used."))
