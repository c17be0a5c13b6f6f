"""Taking back a command that may or may not have arrived."""

from typing import Annotated

from pydantic import Field

from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.models import Receipt


class CancelKey(Body):
    key: Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[ -~]*$")]


@venue_command("cancel-key", "/keys/cancel")
def cancel_key(context: CommandContext, body: CancelKey) -> None:
    """Makes sure that nothing more is done under an idempotency key. If it was used, `done` is that command's reply."""
    receipt, _new = Receipt.objects.get_or_create({"request": "", "reply": {}}, caller=context.caller.key, key=body.key)
    context.reply["done"] = receipt.reply if receipt.request else None
