"""Members of staff, and the first director."""

import secrets
from typing import Literal

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import Field

from tournament.actions.shared.codes import use_code
from tournament.engine.bodies import Body, Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Name
from tournament.models import Code, Role, Staff
from tournament.models.access import fingerprint
from tournament.refusal import Malformed, Missing, Refusal

_WELCOME_LASTS = 24 * 3_600_000
StaffRole = Literal["director", "floor", "cashier"]


class SaveStaff(Edit):
    staff: Id | None = Field(None, description="Left out: a new member")
    name: Name
    role: StaffRole
    password: str | None = Field(None, max_length=200, exclude=True, pattern=r"^[^\x00]*$")
    active: bool = True


class FirstDirector(Body):
    code: str
    name: Name
    password: str = Field(max_length=200, exclude=True)


@venue_command("staff", "/staff/save")
def save_staff(context: CommandContext, body: SaveStaff) -> None:
    """Adds a member of staff, or changes one. `active: false` logs them out, as does a new password elsewhere."""
    member = Staff.objects.filter(pk=body.staff).first() if body.staff else Staff()
    if member is None:
        raise Missing("no_such_staff", _("There is no such member of staff."))
    if member.pk:
        body = body.over(name=member.username, role=member.role, active=member.is_active, password=None)
    name = Staff.normalize_username(body.name)
    if name != member.username and any(other != member for other in Staff.objects.named(name)):
        raise Refusal("name_taken", _("Someone else logs in as %(name)s.") % {"name": body.name})
    directors = Staff.objects.filter(role=Role.DIRECTOR, is_active=True)
    if list(directors.values_list("pk", flat=True)) == [member.pk] and not (body.active and body.role == "director"):
        raise Refusal("last_director", _("The room needs one director. Make another first."))
    if body.password or member.pk is None:
        try:
            validate_password(body.password or "")
        except ValidationError as weak:
            raise Malformed("weak_password", " ".join(weak.messages)) from weak
        member.set_password(body.password)
    member.username, member.role, member.is_active = name, body.role, body.active
    member.save()
    context.reply["staff"] = member.pk


@venue_command("welcome", None)
def welcome(context: CommandContext, body: Body) -> None:
    """The one-time link for the first director. A new one replaces the last."""
    Code.objects.filter(purpose="welcome").delete()
    secret = context.secrets["code"] = secrets.token_urlsafe(24)
    Code.objects.create(purpose="welcome", fingerprint=fingerprint(secret), expires_at=context.now + _WELCOME_LASTS)


@venue_command("first-director", None)
def first_director(context: CommandContext, body: FirstDirector) -> None:
    if use_code(context, "welcome", body.code) is None or Staff.objects.exists():
        raise Missing("no_such_link", _("This link has been used or has expired."))
    save_staff(context, SaveStaff(name=body.name, role="director", password=body.password))
