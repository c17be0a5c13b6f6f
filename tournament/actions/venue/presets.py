"""Saved structures and house payout tables."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.levels import Levels, stored_levels
from tournament.actions.shared.settings import GameOptions, game_options_in, stored_house_table
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Preset
from tournament.models.settings import HouseTable
from tournament.refusal import Malformed, Missing
from tournament.wording.facts import Fact

_SAVED = {
    "structure": Fact("structure_preset_saved", gettext_lazy("Saved the structure %(name)s as a preset.")),
    "payouts": Fact("payouts_preset_saved", gettext_lazy("Saved the house table %(name)s as a preset.")),
}
_DELETED = Fact("preset_deleted", gettext_lazy("Deleted the preset %(name)s."))


class SavePreset(GameOptions):
    name: Name
    levels: Levels | None = None
    house_table: HouseTable | None = None


class OfPreset(Body):
    preset: Id


class PresetSaved(TypedDict):
    preset: int


@venue_command("preset", DIRECTOR, "/presets/save")
def save_preset(context: CommandContext, body: SavePreset) -> PresetSaved:
    """Saves a structure or a house payout table under a name. Events that used it keep their own copies."""
    if (body.levels is None) == (body.house_table is None):
        raise Malformed("malformed", _("Give either levels or a house table."))
    kind = "structure" if body.levels else "payouts"
    rows = stored_levels(body.levels) if body.levels else stored_house_table(body.house_table or [])
    saved = {"rows": rows, "settings": game_options_in(body) if body.levels else {}}
    preset, _new = Preset.objects.update_or_create(kind=kind, name=body.name, defaults=saved)
    context.record(_SAVED[kind](name=preset.name))
    return {"preset": preset.pk}


@venue_command("delete-preset", DIRECTOR, "/presets/delete")
def delete_preset(context: CommandContext, body: OfPreset) -> None:
    """Deletes a preset."""
    preset = Preset.objects.filter(pk=body.preset).first()
    if preset is None:
        raise Missing("no_such_preset", _("There is no such preset."))
    preset.delete()
    context.record(_DELETED(name=preset.name))
