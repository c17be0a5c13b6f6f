"""Remembers that two records which look alike are two people."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.players import on_record
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id
from tournament.models import DistinctPlayers
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_DISTINCT = Fact("players_distinct", gettext_lazy("%(player)s and %(other_player)s are not the same person."))


class KeepApart(Body):
    player: Id
    duplicate: Id


@venue_command("keep-apart", DIRECTOR, "/players/keep-apart", repeatable=True)
def keep_apart(context: CommandContext, body: KeepApart) -> None:
    """Stops two records being offered as likely duplicates. They can still be merged."""
    if body.player == body.duplicate:
        raise Refusal("listed_twice", _("Choose two different records."))
    player, other = sorted(on_record(pk).pk for pk in (body.player, body.duplicate))
    _pair, is_new = DistinctPlayers.objects.get_or_create(player_id=player, other_id=other)
    if is_new:
        context.record(_DISTINCT(player=player, other_player=other))
