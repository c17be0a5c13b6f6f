"""Replacing a tournament's levels and breaks."""

from django.utils.translation import gettext as _
from pydantic import Field

from rules.play.clock import before_the_start
from tournament.actions.shared.options import Levels, stored_levels
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Small
from tournament.refusal import Refusal


class Structure(Body):
    levels: Levels
    late_registration: Small | None = Field(None, description="Left out, it stays as it is")


@command("structure", LIVE)
def structure(changes: TournamentChanges, body: Structure) -> None:
    """Replaces the levels. The one in play keeps the time that it has left."""
    tournament = changes.tournament
    clock, old = tournament.clock, tournament.steps
    tournament.levels = stored_levels(body.levels)
    kept = clock.through_an_edit(changes.now, old, tournament.steps)
    if not tournament.running:
        kept = before_the_start(changes.now, tournament.steps).jumped(
            changes.now, tournament.steps, kept.step if kept else 1
        )
    if kept is None:
        raise Refusal("level_in_play", _("That removes the level or break in play. Move the clock on first."))
    tournament.set_clock(kept)
    if body.given("late_registration") and body.late_registration != tournament.late_registration:
        tournament.late_registration, tournament.registration = body.late_registration, "by_level"
    changes.say(_("Changed the structure."))
