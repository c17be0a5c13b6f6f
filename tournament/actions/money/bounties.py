"""Awarding a bounty after the bust, and filling mystery envelopes."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from pydantic import Field

from rules.money.bounties import fill_envelopes, mystery_list
from tournament.access.roles import DIRECTOR, FLOOR
from tournament.actions.shared.knockouts import award
from tournament.engine import keys
from tournament.engine.bodies import Body, OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, OVER, RUNNING, command
from tournament.engine.settling import bounty_pool
from tournament.inputs import Id, Positive
from tournament.models import Entry
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_MYSTERY_BEGUN = Fact(
    "mystery_begun",
    ngettext_lazy(
        "Mystery bounties begin: %(amount)s in %(count)s envelope.",
        "Mystery bounties begin: %(amount)s in %(count)s envelopes.",
        "count",
    ),
)


class Award(OfEntry):
    by: list[Id] = Field(min_length=1, max_length=10)


class Mystery(Body):
    top: Positive | None = Field(None, description="The largest envelope")
    envelopes: list[Positive] | None = Field(None, min_length=1, max_length=30_000, description="The house's own list")


@command("award-bounty", FLOOR, LIVE + OVER)
def award_bounty(changes: TournamentChanges, body: Award) -> None:
    """Says who won the bounty on a player who is out."""
    entry = changes.entries.one(body.entry, Entry.OUT)
    if not entry.bounty:
        raise Refusal("no_bounty", _("There is no bounty left on %(name)s.") % {"name": entry.name})
    if entry.pk in body.by:
        raise Malformed("own_bounty", _("Nobody wins their own bounty."))
    award(changes, entry, changes.entries.several(body.by))


@command("mystery", DIRECTOR, RUNNING)
def mystery(changes: TournamentChanges, body: Mystery) -> None:
    """Closes registration and fills one envelope for each player left. From now on, a knockout draws one."""
    tournament = changes.tournament
    if tournament.bounty_kind != "mystery" or tournament.flight_of_id:
        raise Refusal("not_mystery", _("This tournament has no mystery bounties to open."))
    if tournament.envelopes:
        raise Refusal("envelopes_filled", _("The envelopes are filled already."))
    pool = bounty_pool(changes)
    amounts = body.envelopes or mystery_list(pool, tournament.players_left, unit=tournament.payout_unit, top=body.top)
    if sum(amounts) != pool:
        sentence = _("The envelopes add up to %(total)s, but the bounty pool is %(pool)s.")
        totals = {"total": changes.money(sum(amounts)), "pool": changes.money(pool)}
        raise Malformed("envelopes_total", sentence % totals)
    tournament.set_mystery_envelopes(fill_envelopes(amounts))
    tournament.registration = "closed"
    changes.wrote.add(keys.BOUNTY_POOL)
    changes.record(_MYSTERY_BEGUN(amount=pool, count=len(amounts)))
