"""Setting the ladder of prizes."""

from django.utils.translation import gettext as _
from pydantic import Field

from rules.money import payouts
from rules.money.refusal import MOST_PRIZES
from tournament.actions.shared.payout_rules import PayoutRule, set_rule
from tournament.actions.shared.pool import require_the_ladder_open
from tournament.engine.bodies import Body
from tournament.engine.context import Work
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Amount
from tournament.queries.pool import Purse


class Payouts(PayoutRule, Body):
    pass


class Prizes(Body):
    prizes: list[Amount] = Field(min_length=1, max_length=MOST_PRIZES)


@command("payouts", ALWAYS)
def set_payouts(work: Work, body: Payouts) -> None:
    """Has the ladder follow the pool: by the generator, with whatever is fixed here, or by a house table."""
    require_the_ladder_open(work)
    tournament = work.tournament
    set_rule(tournament, body)
    purse = Purse(tournament)
    if purse.for_places > 0 and purse.entries > 1 and not tournament.takes_entries(work.now):
        purse.asked_for()  # while entries still come, a request may yet be met
    work.summary = _how_it_pays(purse, body)


def _how_it_pays(purse: Purse, rule: PayoutRule) -> str:
    if purse.main.seat_value:
        return _("Saved, but not used: a satellite's prizes are its seats.")
    if purse.problem:
        return _("Saved, but the usual ladder applies for now. %(why)s") % {"why": purse.problem}
    if rule.house_table and (rule.places or rule.min_cash or rule.first_prize):
        return _("The prizes follow the house table. The places, minimum cash and first prize are not used.")
    if rule.house_table:
        return _("The prizes follow the house table.")
    if purse.places_paid:
        return _("The prizes follow the pool. Places paid: %(count)d.") % {"count": purse.places_paid}
    return _("The prizes follow the pool.")


@command("prizes", ALWAYS)
def fix_prizes(work: Work, body: Prizes) -> None:
    """Fixes the ladder. It must add up to the pool, and is flagged if the pool changes later."""
    require_the_ladder_open(work)
    payouts.check_ladder(body.prizes, work.before.purse.for_places)
    work.tournament.prizes = body.prizes
    work.say(_("Fixed the prizes. Places paid: %(count)d."), count=len(body.prizes))
