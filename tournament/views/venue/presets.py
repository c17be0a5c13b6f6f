"""The structures and house tables that a tournament can start from."""

from typing import NotRequired

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.play.structure import house_structure
from tournament.models import Preset
from tournament.models.levels import StoredStep, stored_step


class StructurePresetView(TypedDict):
    """One that is built in has no `id`, and suggests a `starting_stack`."""

    id: int | None
    name: str
    starting_stack: NotRequired[int]
    levels: list[StoredStep]


class HouseColumnView(TypedDict):
    up_to: int
    shares: list[int]


class PayoutPresetView(TypedDict):
    id: int
    name: str
    house_table: list[HouseColumnView]


class PresetsView(TypedDict):
    structures: list[StructurePresetView]
    payouts: list[PayoutPresetView]


def presets() -> PresetsView:
    saved = Preset.objects.order_by("name")
    structures = [
        _built_in(_("Turbo"), minutes=10, stack=15_000),
        _built_in(_("Standard"), minutes=20, stack=20_000),
        _built_in(_("Deep stack"), minutes=40, stack=50_000),
    ]
    structures += [{"id": one.pk, "name": one.name, "levels": one.rows} for one in saved if one.kind == "structure"]
    payouts: list[PayoutPresetView] = [
        {"id": one.pk, "name": one.name, "house_table": one.rows} for one in saved if one.kind == "payouts"
    ]
    return {"structures": structures, "payouts": payouts}


def _built_in(name: str, *, minutes: int, stack: int) -> StructurePresetView:
    levels = [stored_step(step) for step in house_structure(minutes)]
    return {"id": None, "name": name, "starting_stack": stack, "levels": levels}
