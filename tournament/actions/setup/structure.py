"""Replacing a tournament's levels and breaks."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.play.clock import before_the_start
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.levels import Levels, stored_levels
from tournament.actions.shared.settings import GameOptions, game_options_in
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Small
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_CHANGED = Fact("structure_changed", gettext_lazy("Changed the structure."))


class Structure(GameOptions):
    levels: Levels
    late_registration: Small | None = Field(None, description="Left out, it stays as it is")


@command("structure", DIRECTOR, LIVE)
def structure(changes: TournamentChanges, body: Structure) -> None:
    """Replaces the levels. The one in play keeps the time that it has left. Settings left out stay as they are."""
    tournament = changes.tournament
    old_clock = tournament.clock
    old_steps = tournament.steps
    tournament.levels = stored_levels(body.levels)
    clock = old_clock.through_an_edit(changes.now, old_steps, tournament.steps)
    if not tournament.running:
        first_step = clock.step if clock else 1
        clock = before_the_start(changes.now, tournament.steps).jumped(changes.now, tournament.steps, first_step)
    if clock is None:
        raise Refusal("level_in_play", _("That removes the level or break in play. Move the clock on first."))
    tournament.set_clock(clock)
    if body.given("late_registration") and body.late_registration != tournament.late_registration:
        tournament.late_registration = body.late_registration
        tournament.registration = "by_level"
    for name, value in game_options_in(body).items():
        setattr(tournament, name, value)
    changes.record(_CHANGED())
