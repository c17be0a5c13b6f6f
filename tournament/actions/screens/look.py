"""The big screens' theme, the clock's side panels, and whether levels are spoken."""

from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, Field

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.models import ScreenLook
from tournament.models.screens import Panel, Theme
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_PLACES_A_SIDE = 4
_LISTS: set[Panel] = {"prizes", "leaders", "levels"}  # each takes two places
_SAVED = Fact("screen_look_saved", gettext_lazy("Changed how the big screens look or sound."))


def _fits(panels: list[Panel]) -> list[Panel]:
    if sum(2 if panel in _LISTS else 1 for panel in panels) > _PLACES_A_SIDE:
        raise ValueError(_("A side has four places, and a list takes two"))
    return panels


_Side = Annotated[list[Panel], Field(max_length=_PLACES_A_SIDE), AfterValidator(_fits)]


class ScreensLook(Body):
    theme: Theme = "felt"
    left: _Side = Field([], description="The clock's panels, from the top")
    right: _Side = []
    spoken: bool = Field(False, description="Whether a screen whose browser has a voice reads out each level")


@venue_command("screen-look", DIRECTOR, "/screens/save")
def save_screen_look(context: CommandContext, body: ScreensLook) -> None:
    """Sets how all big screens look. Fields that are left out stay as they are."""
    look = ScreenLook.get()
    changed = body.model_dump(exclude_unset=True, exclude={"epoch"})
    for name, value in changed.items():
        setattr(look, name, value)
    panels = [*look.left, *look.right]
    if len(set(panels)) < len(panels):
        raise Malformed("panel_repeated", _("Each panel can be shown once."), fields=["left", "right"])
    look.save()
    context.record(_SAVED(**changed))
