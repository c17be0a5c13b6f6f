"""The structures and house tables that a tournament can start from."""

from typing import NotRequired, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from rules.play.presets import GAME_PRESETS, most_dealt
from rules.play.structure import house_structure
from tournament.models import Preset
from tournament.models.levels import StoredStep, read_step, stored_step
from tournament.refusal import Missing
from tournament.wording.games import game_name
from tournament.wording.lists import by_name

_USUAL_TABLE = 9
_MIXES = {
    "horse": gettext_lazy("H.O.R.S.E."),
    "eight_game": gettext_lazy("8-game"),
    "dealers_choice": gettext_lazy("Dealer's choice"),
}


class StructurePresetView(TypedDict):
    """One that is built in has no `id`, and suggests a `starting_stack`. One with games may suggest more."""

    id: int | None
    name: str
    starting_stack: NotRequired[int]
    table_size: NotRequired[int]
    final_table_size: NotRequired[int]
    rotation: NotRequired[str]
    hands_per_game: NotRequired[int | None]
    dead_button_ante: NotRequired[str]
    levels: list[StoredStep]


class ListedGamePresetView(TypedDict):
    """Its levels are long, so they are read by its `key` when it is chosen."""

    key: str
    name: str


class HouseColumnView(TypedDict):
    up_to: int
    shares: list[int]


class PayoutPresetView(TypedDict):
    id: int
    name: str
    house_table: list[HouseColumnView]


class PresetsView(TypedDict):
    structures: list[StructurePresetView]
    games: list[ListedGamePresetView]
    payouts: list[PayoutPresetView]


def presets() -> PresetsView:
    saved = by_name(Preset.objects.all())
    structures = [
        _built_in(_("Turbo"), minutes=10, stack=15_000),
        _built_in(_("Standard"), minutes=20, stack=20_000),
        _built_in(_("Deep stack"), minutes=40, stack=50_000),
    ]
    structures += [_saved(one) for one in saved if one.kind == "structure"]
    games: list[ListedGamePresetView] = [{"key": key, "name": _name(key)} for key in GAME_PRESETS]
    payouts: list[PayoutPresetView] = [
        {"id": one.pk, "name": one.name, "house_table": one.rows} for one in saved if one.kind == "payouts"
    ]
    return {"structures": structures, "games": games, "payouts": payouts}


def game_preset(key: str) -> StructurePresetView:
    if key not in GAME_PRESETS:
        raise Missing("no_such_preset", _("There is no such preset."))
    preset = GAME_PRESETS[key]
    return {
        "id": None,
        "name": _name(key),
        "starting_stack": preset.starting_stack,
        "table_size": preset.table_size,
        "final_table_size": preset.final_table_size,
        "rotation": preset.rotation,
        "hands_per_game": preset.hands_per_game,
        "levels": [stored_step(step) for step in preset.structure()],
    }


def _name(key: str) -> str:
    return str(_MIXES[key]) if key in _MIXES else game_name(key)


def _saved(preset: Preset) -> StructurePresetView:
    """Returns a saved structure. If a full table is too many for its games, it suggests the most that they take."""
    view = {"id": preset.pk, "name": preset.name, "levels": preset.rows, **preset.settings}
    most = most_dealt([read_step(row) for row in preset.rows])
    if most and most < _USUAL_TABLE:
        view |= {"table_size": most, "final_table_size": most}
    return cast("StructurePresetView", view)


def _built_in(name: str, *, minutes: int, stack: int) -> StructurePresetView:
    levels = [stored_step(step) for step in house_structure(minutes)]
    return {"id": None, "name": name, "starting_stack": stack, "levels": levels}
