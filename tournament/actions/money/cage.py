"""The venue's net-win thresholds, and the sums of cash that it warns of."""

from collections import Counter
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.currencies import require_currency
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import CurrencyCode, Positive, Strict
from tournament.models import Venue
from tournament.refusal import Malformed
from tournament.wording.facts import Fact

_THRESHOLDS = Fact("net_wins_set", gettext_lazy("Changed the net-win thresholds."))
_KEPT = Fact("winners_kept_set", gettext_lazy("Years for which a winner's identity is kept: %(years)d."))
_LIMITS = Fact("cash_limits_set", gettext_lazy("Changed the cash warning."))


class CashLimit(Strict):
    currency: CurrencyCode
    amount: Positive


class NetWin(CashLimit):
    year: Annotated[int, Field(ge=2000, le=2099)] = Field(description="It holds from this year until a later one's")
    at_least: bool = Field(description="False: more than")


class SaveCage(Body):
    """A field that is left out keeps its value. An empty list switches its check off."""

    net_wins: list[NetWin] = Field([], max_length=100)
    winners_kept_years: Annotated[int, Field(ge=1, le=50)] = 5
    cash_limits: list[CashLimit] = Field([], max_length=20)


@venue_command("cage", DIRECTOR, "/cage/save", repeatable=True)
def save_cage(context: CommandContext, body: SaveCage) -> None:
    """Sets when Pay asks for a winner's identity, how long that is kept, and when a person's cash is flagged."""
    for one in (*body.net_wins, *body.cash_limits):
        require_currency(one.currency)
    listed = Counter(
        [*(f"{one.currency} {one.year}" for one in body.net_wins), *(c.currency for c in body.cash_limits)]
    )
    if twice := [which for which, times in listed.items() if times > 1]:
        raise Malformed("listed_twice", _("%(which)s is listed twice.") % {"which": twice[0]})
    thresholds = [one.model_dump() for one in sorted(body.net_wins, key=lambda one: (one.currency, one.year))]
    venue = Venue.get()
    for name, value, fact in (
        ("net_wins", thresholds, _THRESHOLDS()),
        ("winners_kept_years", body.winners_kept_years, _KEPT(years=body.winners_kept_years)),
        ("cash_limits", {one.currency: one.amount for one in body.cash_limits}, _LIMITS()),
    ):
        if body.given(name) and value != getattr(venue, name):
            Venue.objects.update(**{name: value})
            context.record(fact)
