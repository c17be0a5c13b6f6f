"""Making and revoking API tokens."""

import secrets
from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.venue.staff import StaffRole
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Token
from tournament.models.access import fingerprint
from tournament.refusal import Missing
from tournament.wording.facts import Fact

_MADE = Fact("token_made", gettext_lazy("Made the token %(name)s, as %(role)s."))
_REVOKED = Fact("token_revoked", gettext_lazy("Revoked the token %(name)s."))


class NewToken(Body):
    name: Name
    role: StaffRole = "director"


class OfToken(Body):
    token: Id


class TokenMade(TypedDict):
    token: int
    secret: NotRequired[str]


@venue_command("token", DIRECTOR, "/tokens/create", secret="secret")
def new_token(context: CommandContext, body: NewToken) -> TokenMade:
    """Makes an API token. Its `secret` is sent this once."""
    secret = f"db_{secrets.token_urlsafe(32)}"
    hashed = fingerprint(secret)
    token = Token.objects.create(name=body.name, role=body.role, fingerprint=hashed, created_at=context.now)
    context.record(_MADE(name=token.name, role=token.role, token=token.pk))
    return {"token": token.pk, "secret": secret}


@venue_command("revoke-token", DIRECTOR, "/tokens/revoke")
def revoke_token(context: CommandContext, body: OfToken) -> None:
    """Revokes a token, and closes its sockets."""
    token = Token.objects.filter(pk=body.token, revoked_at=None).first()
    if token is None:
        raise Missing("no_such_token", _("There is no such token."))
    token.revoked_at = context.now
    token.save()
    context.record(_REVOKED(name=token.name, token=token.pk))
