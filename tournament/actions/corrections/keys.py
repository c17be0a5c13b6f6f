"""Taking back a command that may or may not have arrived."""

from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import EVERYONE
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import InLog, venue_command
from tournament.models import StoredReply


class CancelKey(Body):
    key: Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[ -~]*$")]


class KeyCancelled(TypedDict):
    done: dict[str, Any] | None  # the reply of whichever command used the key


@venue_command("cancel-key", EVERYONE, "/keys/cancel", in_log=InLog.NOWHERE)
def cancel_key(context: CommandContext, body: CancelKey) -> KeyCancelled:
    """Makes sure that nothing more is done under an idempotency key. If it was used, `done` is that command's reply."""
    no_request = {"request": "", "reply": {}}  # which matches no request, so any that comes later is refused
    stored, _new = StoredReply.objects.get_or_create(caller=context.caller.key, key=body.key, defaults=no_request)
    return {"done": stored.reply if stored.request else None}
