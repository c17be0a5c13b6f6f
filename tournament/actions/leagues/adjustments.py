"""Points that a director gives or takes by hand."""

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from rules.leagues.points import hundredths
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.players import on_record
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Points, Reason
from tournament.models import Adjustment, Entry, League, Player
from tournament.queries.leagues.events import find_league, leagues_of
from tournament.queries.reader import find
from tournament.refusal import Malformed, Missing, Refusal
from tournament.wording.facts import Fact

_ADJUSTED = Fact("points_adjusted", gettext_lazy("Points of %(player)s in %(name)s: %(point_change)s. %(text)s"))
_REMOVED = Fact(
    "adjustment_removed", gettext_lazy("Removed an adjustment of %(point_change)s for %(player)s in %(name)s.")
)


class Adjust(Body):
    league: Id
    player: Id
    points: Points
    reason: Reason
    tournament: Id | None = Field(None, description="The result that it is part of. Left out: it always counts")


class OfAdjustment(Body):
    adjustment: Id


class Adjusted(TypedDict):
    adjustment: int


@venue_command("adjust-points", DIRECTOR, "/leagues/adjust")
def adjust(context: CommandContext, body: Adjust) -> Adjusted:
    """Gives a player points, or with a negative number takes them. The public sees the points, and not the reason."""
    league, player, points = find_league(body.league), on_record(body.player), hundredths(body.points)
    if not points:
        raise Malformed("malformed", _("Give or take at least 0.01 points."), fields=["points"])
    event = _played(league, player, body.tournament) if body.tournament else None
    made = league.adjustments.create(
        player=player, tournament_id=event, points=points, reason=body.reason, at=context.now
    )
    context.record(_ADJUSTED(player=player.pk, name=league.name, point_change=points, text=body.reason))
    return {"adjustment": made.pk}


def _played(league: League, player: Player, tournament: int) -> int:
    event = find(tournament)
    main = event.flight_of or event
    names = {"event": main.name, "league": league.name, "name": player.name}
    if league not in leagues_of(main):
        raise Refusal("not_counted", _("%(event)s does not count for %(league)s.") % names)
    entries = Entry.objects.filter(Q(tournament=main) | Q(tournament__flight_of=main), player=player)
    if not entries.exclude(status=Entry.CANCELLED).exclude(out_kind="no_show").exists():
        raise Refusal("did_not_play", _("%(name)s did not play in %(event)s.") % names)
    return main.pk


@venue_command("remove-adjustment", DIRECTOR, "/leagues/remove-adjustment")
def remove_adjustment(context: CommandContext, body: OfAdjustment) -> None:
    """Takes an adjustment back. The venue's log keeps both."""
    one = Adjustment.objects.filter(pk=body.adjustment).select_related("league").first()
    if one is None:
        raise Missing("no_such_adjustment", _("That adjustment has been removed already."))
    context.record(_REMOVED(player=one.player_id, name=one.league.name, point_change=one.points))
    one.delete()
