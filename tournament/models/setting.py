"""How a setting is declared. The API, the forms and "Start from" all follow from the declaration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from django.db.models import Model

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_Column = TypeVar("_Column")


@dataclass(frozen=True)
class Setting:
    label: "StrOrPromise"
    accepts: Any = None  # the type that the API validates; left out, one of the `choices`
    help: "StrOrPromise" = ""
    choices: Mapping[object, "StrOrPromise"] = field(default_factory=dict)
    money: bool = False
    basic: bool = False  # the form for a new tournament shows it without being unfolded
    inherited: bool = False  # a flight takes it from its main event, unless it is given
    fixed_by: Literal["first_entry", "deal"] | None = None  # after which it cannot be changed
    for_leagues: bool = False  # forms leave it out until the venue has a league
    sent_as: str = ""  # its name in a command's body, where that is not the column's


@dataclass(frozen=True)
class Declared:
    """A setting with what its column adds: the name and the default."""

    name: str
    default: object
    setting: Setting

    @property
    def sent_as(self) -> str:
        return self.setting.sent_as or self.name

    @property
    def accepts(self) -> Any:
        return self.setting.accepts or Literal[tuple(self.setting.choices)]


def setting(column: _Column, about: Setting) -> _Column:
    """Marks a model's field as a setting. The field's default is the setting's."""
    vars(column)["setting"] = about
    return column


@cache
def settings_in(*groups: type[Model]) -> list[Declared]:
    """Returns the settings of these groups, in the order that they are declared."""
    return [
        Declared(column.name, column.get_default(), vars(column)["setting"])
        for group in groups
        for column in group._meta.concrete_fields
        if "setting" in vars(column)
    ]
