"""Checks that the prize pool and its ladder may still change."""

from django.utils.translation import gettext as _

from tournament.engine import keys
from tournament.engine.context import TournamentChanges
from tournament.models import Tournament
from tournament.refusal import Refusal


def require_pool_open(changes: TournamentChanges) -> None:
    if changes.main.to_play_for is not None:
        raise Refusal("deal_made", _("The players have made a deal, so the pool cannot change. Cancel the deal first."))


def require_the_ladder_open(changes: TournamentChanges) -> None:
    if changes.tournament.flight_of_id:
        raise prizes_are_set_in(changes.main)
    require_pool_open(changes)
    changes.read.add(keys.field("to_play_for"))


def require_a_whole_ladder(changes: TournamentChanges) -> None:
    """Refuses while fixed prizes no longer fit the pool or the field."""
    pool = changes.before.pool
    if pool.main.prizes is not None and pool.problem:
        sentence = _("%(why)s A director must set the prizes again first.") % {"why": pool.problem}
        raise Refusal("ladder_broken", sentence)


def prizes_are_set_in(main: Tournament) -> Refusal:
    return Refusal("is_a_flight", _("A flight's prizes are set in %(name)s.") % {"name": main.name})
