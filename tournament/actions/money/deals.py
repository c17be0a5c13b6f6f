"""Recording and cancelling a deal between the players left."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.pool import require_a_whole_ladder, require_the_ladder_open
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import OVER, RUNNING, command
from tournament.inputs import Amount, Id, Strict
from tournament.models import Entry
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_MADE = Fact("deal_made", gettext_lazy("Recorded a deal, with %(amount)s left to play for."))
_CANCELLED = Fact("deal_cancelled", gettext_lazy("Cancelled the deal."))


class Agreed(Strict):
    entry: Id
    amount: Amount


class PrizeDeal(Body):
    amounts: list[Agreed] = Field(min_length=2, max_length=1000)
    to_play_for: Amount = 0


@command("prize-deal", DIRECTOR, RUNNING)
def prize_deal(changes: TournamentChanges, body: PrizeDeal) -> None:
    """Records what the players left have agreed, and closes registration."""
    require_the_ladder_open(changes)
    require_a_whole_ladder(changes)
    tournament = changes.tournament
    entries = changes.entries.several([agreed.entry for agreed in body.amounts], *Entry.LIVE)
    if len(entries) != tournament.players_left:
        raise Refusal(
            "not_everyone", _("A deal needs all %(count)d players left.") % {"count": tournament.players_left}
        )
    at_stake = sum(changes.before.pool.ladder[: len(entries)])
    total = sum(agreed.amount for agreed in body.amounts) + body.to_play_for
    if total != at_stake:
        sentence = _("The deal adds up to %(total)s, but the prizes left come to %(left)s.")
        raise Malformed("deal_total", sentence % {"total": changes.money(total), "left": changes.money(at_stake)})
    for entry, agreed in zip(entries, body.amounts, strict=True):
        entry.deal = agreed.amount
    tournament.to_play_for = body.to_play_for
    tournament.registration = "closed"
    changes.wrote.add(keys.EVERYTHING)
    changes.record(_MADE(amount=body.to_play_for))


@command("cancel-deal", DIRECTOR, RUNNING + OVER)
def cancel_deal(changes: TournamentChanges, body: Body) -> None:
    """Goes back to the ladder."""
    if changes.tournament.to_play_for is None:
        raise Refusal("no_deal", _("There is no deal."))
    for entry in changes.entries.matching(deal__isnull=False):
        entry.deal = None
    changes.tournament.to_play_for = None
    changes.record(_CANCELLED())
