"""A tournament's settings, and the controls that forms show for them. Both follow from the declarations."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, get_args

from django.db.models import BooleanField, JSONField
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from tournament.models import Tournament
from tournament.models.setting import Declared, settings_in
from tournament.models.settings import GROUPS, HouseTable, Purchase, SizeSteps
from tournament.models.shot_clock import BankResets

_SETTINGS = settings_in(*GROUPS.values())
_BESIDES = {"table_size": int, "registration": Literal["by_level", "open", "closed"], "digits": int}
_NEVER_BLANK = {"final_table_size": int}  # a command may leave it blank, and the usual size is then stored

if TYPE_CHECKING:  # a type checker cannot follow a class that is made at run time
    SettingsView = dict[str, object]
else:
    SettingsView = TypedDict(
        "SettingsView", {one.name: one.accepts for one in _SETTINGS} | _BESIDES | _NEVER_BLANK | {"room": int | None}
    )

ControlKind = Literal["choice", "bool", "ints", "money", "int", "purchase", "house_table", "steps"]


class SettingControl(TypedDict):
    name: str
    sent_as: str
    group: str
    kind: ControlKind
    label: str
    hint: str
    choices: list[tuple[object, str]]
    default: object
    basic: bool


def settings_of(tournament: Tournament) -> SettingsView:
    names = [*(one.name for one in _SETTINGS), *_BESIDES]
    return {name: getattr(tournament, name) for name in names} | {"room": tournament.room_id}


def setting_controls(leagues: Sequence[tuple[int, str]] = ()) -> list[SettingControl]:
    """Returns the controls, given the id and the name of each of the venue's leagues."""
    return [
        {
            "name": one.name,
            "sent_as": one.sent_as,
            "group": name,
            "kind": _kind(one),
            "label": str(one.setting.label),
            "hint": str(one.setting.help),
            "choices": _choices(one, leagues),
            "default": one.default,
            "basic": one.setting.basic,
        }
        for name, group in GROUPS.items()
        for one in settings_in(group)
        if leagues or not one.setting.for_leagues
    ]


def _choices(one: Declared, leagues: Sequence[tuple[int, str]]) -> list[tuple[object, str]]:
    if one.name == "fund_league":
        return [(None, _("No league")), *leagues]
    return [(value, str(label)) for value, label in one.setting.choices.items()]


def _kind(one: Declared) -> ControlKind:
    column = Tournament._meta.get_field(one.name)
    if one.setting.choices or one.name == "fund_league":
        return "choice"
    if isinstance(column, BooleanField):
        return "bool"
    if Purchase in get_args(one.accepts):
        return "purchase"
    if HouseTable in get_args(one.accepts):
        return "house_table"
    if one.accepts in (SizeSteps, BankResets):
        return "steps"
    if isinstance(column, JSONField):
        return "ints"
    return "money" if one.setting.money else "int"
