"""Making and revoking API tokens."""

import secrets

from django.utils.translation import gettext as _

from tournament.actions.venue.staff import StaffRole
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Token
from tournament.models.access import fingerprint
from tournament.refusal import Missing


class NewToken(Body):
    name: Name
    role: StaffRole = "director"


class OfToken(Body):
    token: Id


@venue_command("token", "/tokens/create")
def new_token(context: CommandContext, body: NewToken) -> None:
    """Makes an API token. Its `secret` is sent this once."""
    secret = context.secrets["secret"] = f"db_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(
        name=body.name, role=body.role, fingerprint=fingerprint(secret), created_at=context.now
    )
    context.reply["token"] = token.pk


@venue_command("revoke-token", "/tokens/revoke")
def revoke_token(context: CommandContext, body: OfToken) -> None:
    """Revokes a token, and closes its sockets."""
    if not Token.objects.filter(pk=body.token, revoked_at=None).update(revoked_at=context.now):
        raise Missing("no_such_token", _("There is no such token."))
