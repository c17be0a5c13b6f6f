"""Barring a player, recording a self-exclusion, and lifting either."""

from typing import Literal

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.exclusions import Exclusion, exclude, standing
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Day, Id, Note
from tournament.models import Player
from tournament.queries.exclusions import today
from tournament.queries.players import no_such_player
from tournament.refusal import Refusal


class Bar(Body):
    player: Id
    barred: Literal["", "barred", "self_excluded"]
    until: Day | None = Field(None, description="The last day, in the venue's time zone. Null: until it is lifted")
    reason: Note = Field("", description="Only directors see it. Left out: that of the exclusion in force")


@venue_command("bar", DIRECTOR, "/players/bar")
def bar(context: CommandContext, body: Bar) -> None:
    """Stops a player from playing and holds their prizes, or lifts that."""
    player = Player.objects.filter(pk=body.player, merged_into=None).first()
    if player is None:
        raise no_such_player()
    before = standing(player, today())
    if player.erased_at is not None and body.barred and not before.barred:
        raise Refusal("erased", _("That record was erased, so there is no name or card to exclude."))
    reason = body.reason if body.given("reason") else before.barred_reason
    exclude(context, {player.pk: Exclusion(body.barred, body.until, reason)})
