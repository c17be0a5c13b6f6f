"""Members of staff, and API tokens."""

from tournament import instants
from tournament.models import Staff, Token
from tournament.views.shapes import Json


def staff() -> list[Json]:
    members = Staff.objects.order_by("username")
    return [{"id": m.pk, "name": m.username, "role": m.role, "active": m.is_active} for m in members]


def tokens() -> list[Json]:
    valid = Token.objects.filter(revoked_at=None).order_by("pk")
    return [{"id": t.pk, "name": t.name, "role": t.role, "created_at": instants.iso(t.created_at)} for t in valid]
