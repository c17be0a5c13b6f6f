"""Counting a cashier's drawer."""

from typing import Annotated

from pydantic import Field

from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Amount
from tournament.models import DrawerCount
from tournament.views.money.drawers import uncounted_cash


class CountDrawer(Body):
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
    opening_float: Amount = 0
    counted: Amount


@venue_command("count-drawer", "/drawer/count")
def count_drawer(context: CommandContext, body: CountDrawer) -> None:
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
    context.reply |= {"taken": count.taken, "over": count.over}
