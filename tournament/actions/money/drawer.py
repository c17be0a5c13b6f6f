"""Counting a cashier's drawer."""

from typing import Annotated

from pydantic import Field

from tournament.engine.bodies import Body
from tournament.engine.context import Job
from tournament.engine.registry import house_command
from tournament.inputs import Amount
from tournament.models import DrawerCount
from tournament.views.money.drawers import uncounted_cash


class CountDrawer(Body):
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
    opening_float: Amount = 0
    counted: Amount


@house_command("count-drawer", "/drawer/count")
def count_drawer(job: Job, body: CountDrawer) -> None:
    """Closes the caller's drawer with a count. Replies with `over`, which is below zero when it is short."""
    count = DrawerCount.objects.create(
        drawer=job.caller.key,
        cashier=job.caller.name,
        currency=body.currency,
        at=job.now,
        opening_float=body.opening_float,
        taken=uncounted_cash(job.caller.key, body.currency),
        counted=body.counted,
    )
    job.reply |= {"taken": count.taken, "over": count.over}
