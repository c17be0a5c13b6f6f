"""Codes that work once: pairing codes, tickets and the first director's link."""

import secrets

from django.db.models import Q

from tournament.engine.context import CommandContext
from tournament.inputs import READABLE
from tournament.models import Code
from tournament.models.access import fingerprint


def readable_code(length: int) -> str:
    """Returns a random code that a person can copy without mistaking a letter."""
    return "".join(secrets.choice(READABLE) for _each in range(length))


def use_code(context: CommandContext, purpose: str, secret: str) -> Code | None:
    """Returns the code if it is valid, and deletes it along with all that have expired."""
    code = Code.objects.filter(purpose=purpose, fingerprint=fingerprint(secret), expires_at__gt=context.now).first()
    Code.objects.filter(Q(expires_at__lte=context.now) | Q(pk=code.pk if code else 0)).delete()
    return code
