"""Counting a cashier's drawer."""

from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from rules.money.currencies import digits
from tournament.access.roles import CASHIERS
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Amount, CurrencyCode
from tournament.models import DrawerCount
from tournament.views.money.drawers import uncounted_cash
from tournament.wording.facts import Fact

_COUNTED = Fact("drawer_counted", gettext_lazy("Counted the drawer: %(amount)s, with a float of %(opening_float)s."))
_EXACT = Fact("drawer_exact", gettext_lazy("It is exact."))
_OVER = Fact("drawer_over", gettext_lazy("It is over by %(amount)s."))
_SHORT = Fact("drawer_short", gettext_lazy("It is short by %(amount)s."))


class CountDrawer(Body):
    currency: CurrencyCode
    opening_float: Amount = 0
    counted: Amount


class DrawerCounted(TypedDict):
    taken: int
    over: int


@venue_command("count-drawer", CASHIERS, "/drawer/count")
def count_drawer(context: CommandContext, body: CountDrawer) -> DrawerCounted:
    """Closes the caller's drawer with a count. Replies with `over`, which is below zero when it is short."""
    count = DrawerCount.objects.create(
        drawer=context.caller.key,
        cashier=context.caller.name,
        currency=body.currency,
        at=context.now,
        opening_float=body.opening_float,
        taken=uncounted_cash(context.caller.key, body.currency),
        counted=body.counted,
    )
    unit = {"currency": body.currency, "digits": digits(body.currency)}
    context.record(_COUNTED(amount=count.counted, opening_float=count.opening_float, **unit))
    if count.over:
        context.record((_OVER if count.over > 0 else _SHORT)(amount=abs(count.over), **unit))
    else:
        context.record(_EXACT())
    return {"taken": count.taken, "over": count.over}
