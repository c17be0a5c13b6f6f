"""Setting the ladder of prizes."""

from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.money import payouts
from rules.money.refusal import MOST_PRIZES
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.pool import require_the_ladder_open
from tournament.actions.shared.settings import PayoutRule, set_payout_rule
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, OVER, command
from tournament.inputs import Amount
from tournament.queries.pool import PrizePool
from tournament.wording.facts import Fact

_FIXED = Fact("prizes_fixed", gettext_lazy("Fixed the prizes. Places paid: %(count)s."))
_UNUSED = Fact("payout_rule_unused", gettext_lazy("Saved, but not used: a satellite's prizes are its seats."))
_UNMET = Fact("payout_rule_unmet", gettext_lazy("Saved, but the usual ladder applies for now. %(why)s"))
_BY_HOUSE_TABLE = Fact("prizes_by_house_table", gettext_lazy("The prizes follow the house table."))
_REST_UNUSED = Fact("payout_figures_unused", gettext_lazy("The places, minimum cash and first prize are not used."))
_BY_POOL = Fact("prizes_by_pool", gettext_lazy("The prizes follow the pool."))
_PLACES_PAID = Fact("places_paid", gettext_lazy("Places paid: %(count)s."))


class Payouts(PayoutRule, Body):
    pass


class Prizes(Body):
    prizes: list[Amount] = Field(min_length=1, max_length=MOST_PRIZES)


@command("payouts", DIRECTOR, LIVE + OVER)
def set_payouts(changes: TournamentChanges, body: Payouts) -> None:
    """Has the ladder follow the pool: by the generator, with whatever is fixed here, or by a house table."""
    require_the_ladder_open(changes)
    tournament = changes.tournament
    set_payout_rule(tournament, body)
    pool = PrizePool(tournament)
    if pool.for_places > 0 and pool.entries > 1 and not tournament.takes_entries(changes.now):
        pool.asked_for()  # raises if the rule cannot be met; while entries still come, it may yet be
    _record_how_it_pays(changes, pool)


def _record_how_it_pays(changes: TournamentChanges, pool: PrizePool) -> None:
    main = pool.main
    if main.seat_value:
        changes.record(_UNUSED())
    elif pool.unmet:
        changes.record(_UNMET(why={"code": pool.unmet.code, "facts": pool.unmet.facts}))
    elif main.house_table:
        changes.record(_BY_HOUSE_TABLE())
        if main.places_paid or main.min_cash or main.first_prize:
            changes.record(_REST_UNUSED())
    else:
        changes.record(_BY_POOL())
        if pool.places_paid:
            changes.record(_PLACES_PAID(count=pool.places_paid))


@command("prizes", DIRECTOR, LIVE + OVER)
def fix_prizes(changes: TournamentChanges, body: Prizes) -> None:
    """Fixes the ladder. It must add up to the pool, and is flagged if the pool changes later."""
    require_the_ladder_open(changes)
    payouts.check_ladder(body.prizes, changes.before.pool.for_places)
    changes.tournament.prizes = body.prizes
    changes.record(_FIXED(count=len(body.prizes)))
