"""Codes that work once: pairing codes, tickets and the first director's link."""

from django.db.models import Q

from tournament.engine.context import CommandContext
from tournament.models import Code
from tournament.models.access import fingerprint

READABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0 or O, and no 1, I or L


def use_code(context: CommandContext, purpose: str, secret: str) -> Code | None:
    code = Code.objects.filter(purpose=purpose, fingerprint=fingerprint(secret), expires_at__gt=context.now).first()
    Code.objects.filter(Q(expires_at__lte=context.now) | Q(pk=code.pk if code else 0)).delete()
    return code
