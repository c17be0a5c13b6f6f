"""The structures and house tables that a tournament can start from."""

from django.utils.translation import gettext as _

from rules.play.structure import house_structure
from tournament.models import Preset
from tournament.models.tournament import stored_step
from tournament.views.shapes import Json


def presets() -> Json:
    house = ((_("Turbo"), 10, 15_000), (_("Standard"), 20, 20_000), (_("Deep stack"), 40, 50_000))
    saved = Preset.objects.order_by("name")
    return {
        "structures": [
            {
                "id": None,
                "name": name,
                "starting_stack": stack,
                "levels": [stored_step(s) for s in house_structure(minutes)],
            }
            for name, minutes, stack in house
        ]
        + [{"id": p.pk, "name": p.name, "levels": p.rows} for p in saved if p.kind == "structure"],
        "payouts": [{"id": p.pk, "name": p.name, "house_table": p.rows} for p in saved if p.kind == "payouts"],
    }
