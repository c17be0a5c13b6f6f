"""Taking back a command that may or may not have arrived."""

from typing import Annotated

from pydantic import Field

from tournament.engine.bodies import Body
from tournament.engine.context import Job
from tournament.engine.registry import house_command
from tournament.models import Receipt


class CancelKey(Body):
    key: Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[ -~]*$")]


@house_command("cancel-key", "/keys/cancel")
def cancel_key(job: Job, body: CancelKey) -> None:
    """Makes sure that nothing more is done under an idempotency key. If it was used, `done` is that command's reply."""
    receipt, _new = Receipt.objects.get_or_create({"request": "", "reply": {}}, caller=job.caller.key, key=body.key)
    job.reply["done"] = receipt.reply if receipt.request else None
