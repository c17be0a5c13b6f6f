"""Members of staff, and API tokens."""

from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Staff, Token
from tournament.wording.lists import by_name


class MemberView(TypedDict):
    id: int
    name: str
    role: str
    active: bool


class TokenView(TypedDict):
    id: int
    name: str
    role: str
    created_at: str


def staff() -> list[MemberView]:
    members = by_name(Staff.objects.all(), "username")
    return [{"id": m.pk, "name": m.username, "role": m.role, "active": m.is_active} for m in members]


def tokens() -> list[TokenView]:
    valid = Token.objects.filter(revoked_at=None).order_by("pk")
    return [{"id": t.pk, "name": t.name, "role": t.role, "created_at": instants.iso(t.created_at)} for t in valid]
