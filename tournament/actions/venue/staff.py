"""Members of staff, and the first director."""

import secrets
from typing import Literal

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.shared.codes import use_code
from tournament.engine.bodies import Body, Edit
from tournament.engine.context import CommandContext
from tournament.engine.registry import InLog, venue_command
from tournament.inputs import Id, Name
from tournament.models import Code, Role, Staff
from tournament.models.access import fingerprint
from tournament.refusal import Malformed, Missing, Refusal
from tournament.wording.facts import Fact, StoredFact

_WELCOME_LASTS = 24 * 3_600_000
StaffRole = Literal["director", "floor", "cashier"]
_ADDED = Fact("staff_added", gettext_lazy("Added %(staff)s to the staff, as %(role)s."))
_SAVED = Fact("staff_saved", gettext_lazy("Saved the log-in of %(staff)s."))
_RENAMED = Fact("staff_renamed", gettext_lazy("Its name was %(old_name)s."))
_ROLE_CHANGED = Fact("role_changed", gettext_lazy("Its role is now %(role)s."))
_PASSWORD_CHANGED = Fact("password_changed", gettext_lazy("It has a new password."))
_LET_IN = Fact("staff_let_in", gettext_lazy("It can be used again."))
_SHUT_OUT = Fact("staff_shut_out", gettext_lazy("It can no longer be used."))


class SaveStaff(Edit):
    staff: Id | None = Field(None, description="Left out: a new member")
    name: Name
    role: StaffRole
    password: str | None = Field(None, max_length=200, exclude=True, pattern=r"^[^\x00]*$")
    active: bool = True

    def sets_password_of(self) -> int | None:
        return self.staff if self.password else None


class FirstDirector(Body):
    code: str
    name: Name
    password: str = Field(max_length=200, exclude=True)


class StaffSaved(TypedDict):
    staff: int


class WelcomeLink(TypedDict):
    code: str


@venue_command("staff", DIRECTOR, "/staff/save")
def save_staff(context: CommandContext, body: SaveStaff) -> StaffSaved:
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
    edits = _edits(member, name, body) if body.staff else []
    member.username = name
    member.role = body.role
    member.is_active = body.active
    member.save()
    context.record(_SAVED(staff=member.pk) if body.staff else _ADDED(staff=member.pk, role=body.role))
    for fact in edits:
        context.record(fact)
    return {"staff": member.pk}


def _edits(member: Staff, name: str, body: SaveStaff) -> list[StoredFact]:
    """Returns a fact for each part of a log-in that is about to change."""
    facts = []
    if name != member.username:
        facts.append(_RENAMED(staff=member.pk, old_name=member.username))
    if body.role != member.role:
        facts.append(_ROLE_CHANGED(role=body.role))
    if body.password:
        facts.append(_PASSWORD_CHANGED())
    if body.active != member.is_active:
        facts.append(_LET_IN() if body.active else _SHUT_OUT())
    return facts


@venue_command("welcome", DIRECTOR, None, in_log=InLog.NOWHERE, secret="code")
def welcome(context: CommandContext, body: Body) -> WelcomeLink:
    """Makes the one-time link for the first director. A new one replaces the last."""
    Code.objects.filter(purpose="welcome").delete()
    code = secrets.token_urlsafe(24)
    Code.objects.create(purpose="welcome", fingerprint=fingerprint(code), expires_at=context.now + _WELCOME_LASTS)
    return {"code": code}


@venue_command("first-director", DIRECTOR, None)
def first_director(context: CommandContext, body: FirstDirector) -> StaffSaved:
    if use_code(context, "welcome", body.code) is None or Staff.objects.exists():
        raise Missing("no_such_link", _("This link has been used or has expired."))
    return save_staff(context, SaveStaff(name=body.name, role="director", password=body.password))
