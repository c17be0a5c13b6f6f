"""Setting the ladder of prizes."""

from django.utils.translation import gettext as _
from pydantic import Field

from rules.money import payouts
from rules.money.refusal import MOST_PRIZES
from tournament.actions.shared.payout_rules import PayoutRule, set_rule
from tournament.actions.shared.pool import require_the_ladder_open
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Amount
from tournament.queries.pool import PrizePool


class Payouts(PayoutRule, Body):
    pass


class Prizes(Body):
    prizes: list[Amount] = Field(min_length=1, max_length=MOST_PRIZES)


@command("payouts", ALWAYS)
def set_payouts(changes: TournamentChanges, body: Payouts) -> None:
    """Has the ladder follow the pool: by the generator, with whatever is fixed here, or by a house table."""
    require_the_ladder_open(changes)
    tournament = changes.tournament
    set_rule(tournament, body)
    pool = PrizePool(tournament)
    if pool.for_places > 0 and pool.entries > 1 and not tournament.takes_entries(changes.now):
        pool.asked_for()  # while entries still come, a request may yet be met
    changes.summary = _how_it_pays(pool, body)


def _how_it_pays(pool: PrizePool, rule: PayoutRule) -> str:
    if pool.main.seat_value:
        return _("Saved, but not used: a satellite's prizes are its seats.")
    if pool.problem:
        return _("Saved, but the usual ladder applies for now. %(why)s") % {"why": pool.problem}
    if rule.house_table and (rule.places or rule.min_cash or rule.first_prize):
        return _("The prizes follow the house table. The places, minimum cash and first prize are not used.")
    if rule.house_table:
        return _("The prizes follow the house table.")
    if pool.places_paid:
        return _("The prizes follow the pool. Places paid: %(count)d.") % {"count": pool.places_paid}
    return _("The prizes follow the pool.")


@command("prizes", ALWAYS)
def fix_prizes(changes: TournamentChanges, body: Prizes) -> None:
    """Fixes the ladder. It must add up to the pool, and is flagged if the pool changes later."""
    require_the_ladder_open(changes)
    payouts.check_ladder(body.prizes, changes.before.pool.for_places)
    changes.tournament.prizes = body.prizes
    changes.say(_("Fixed the prizes. Places paid: %(count)d."), count=len(body.prizes))
