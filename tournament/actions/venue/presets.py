"""Saved structures and house payout tables."""

from django.utils.translation import gettext as _

from tournament.actions.shared.options import Levels, stored_levels
from tournament.actions.shared.payout_rules import HouseTable, checked
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Preset
from tournament.refusal import Malformed, Missing


class SavePreset(Body):
    name: Name
    levels: Levels | None = None
    house_table: HouseTable | None = None


class OfPreset(Body):
    preset: Id


@venue_command("preset", "/presets/save")
def save_preset(context: CommandContext, body: SavePreset) -> None:
    """Saves a structure or a house payout table under a name. Events that used it keep their own copies."""
    if (body.levels is None) == (body.house_table is None):
        raise Malformed("malformed", _("Give either levels or a house table."))
    kind, rows = (
        ("structure", stored_levels(body.levels)) if body.levels else ("payouts", checked(body.house_table or []))
    )
    context.reply["preset"] = Preset.objects.update_or_create({"rows": rows}, kind=kind, name=body.name)[0].pk


@venue_command("delete-preset", "/presets/delete")
def delete_preset(context: CommandContext, body: OfPreset) -> None:
    """Deletes a preset."""
    if not Preset.objects.filter(pk=body.preset).delete()[0]:
        raise Missing("no_such_preset", _("There is no such preset."))
