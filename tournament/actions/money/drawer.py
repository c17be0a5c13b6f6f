"""Counting a cashier's drawer."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from rules.money.currencies import digits
from tournament.access.roles import CASHIERS
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, stale
from tournament.engine.registry import venue_command
from tournament.inputs import Amount, CurrencyCode, Word
from tournament.models import DrawerCount, Line, Role
from tournament.refusal import Forbidden, Missing
from tournament.views.money.drawers import uncounted_cash
from tournament.wording.facts import Fact

_COUNTED = Fact("drawer_counted", gettext_lazy("Counted the drawer: %(amount)s, with a float of %(opening_float)s."))
_OF_ANOTHER = Fact("drawer_of_another", gettext_lazy("It is the drawer of %(name)s."))
_EXACT = Fact("drawer_exact", gettext_lazy("It is exact."))
_OVER = Fact("drawer_over", gettext_lazy("It is over by %(amount)s."))
_SHORT = Fact("drawer_short", gettext_lazy("It is short by %(amount)s."))


class CountDrawer(Body):
    currency: CurrencyCode
    opening_float: Amount = 0
    counted: Amount
    drawer: Word | None = Field(None, description="Someone else's, for a director. Left out: the caller's own")
    last_count: Amount | None = Field(None, description="A guard: the `latest` of `/drawer` when the counting began")


class DrawerCounted(TypedDict):
    taken: int
    over: int


@venue_command("count-drawer", CASHIERS, "/drawer/count")
def count_drawer(context: CommandContext, body: CountDrawer) -> DrawerCounted:
    """Closes a drawer with a count. Replies with `over`, which is below zero when it is short."""
    drawer = body.drawer or context.caller.key
    cashier = context.caller.name if drawer == context.caller.key else _owner_of(context, drawer)
    counts = DrawerCount.objects.filter(drawer=drawer, currency=body.currency)
    if body.last_count is not None and counts.filter(pk__gt=body.last_count).exists():
        raise stale(_("This drawer has just been counted elsewhere, so your count was not recorded."))
    count = DrawerCount.objects.create(
        drawer=drawer,
        cashier=cashier,
        currency=body.currency,
        at=context.now,
        opening_float=body.opening_float,
        taken=uncounted_cash(drawer, body.currency),
        counted=body.counted,
    )
    unit = {"currency": body.currency, "digits": digits(body.currency)}
    context.record(_COUNTED(amount=count.counted, opening_float=count.opening_float, **unit))
    if drawer != context.caller.key:
        context.record(_OF_ANOTHER(name=cashier))
    if count.over:
        context.record((_OVER if count.over > 0 else _SHORT)(amount=abs(count.over), **unit))
    else:
        context.record(_EXACT())
    return {"taken": count.taken, "over": count.over}


def _owner_of(context: CommandContext, drawer: str) -> str:
    """The floor takes cash and cannot count it, and a cashier may have gone home."""
    if context.caller.role != Role.DIRECTOR:
        raise Forbidden("director_only", _("Only a director can count someone else's drawer."))
    cashier = Line.objects.filter(drawer=drawer).values_list("cashier", flat=True).last()
    if cashier is None:
        raise Missing("no_such_drawer", _("No money has passed through that drawer."))
    return cashier
