"""Who is asking: a member of staff, a program with a token, or a dealer's tablet."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tables.prepared import prepared_objects
from tournament import instants
from tournament.models import Code, Device, Role, Staff, Token, Tournament
from tournament.models.access import fingerprint
from tournament.refusal import Unknown
from tournament.wording.callers import dealer_name


@dataclass(frozen=True, slots=True)
class Caller:
    key: str  # such as "staff:3"; idempotency keys and drawers belong to it
    name: str
    role: Role
    address: str = ""  # of a member of staff's browser
    table: int | None = None
    tournament: int | None = None
    room: int | None = None
    language: str = ""  # of its pages; blank is the venue's

    def works_at(self, tournament: Tournament, table: int | None = None) -> bool:
        """Whether the caller may act here. Staff may everywhere, and a tablet only at its own table."""
        if self.role != Role.TABLET:
            return True
        here = self.tournament == tournament.pk or (self.room is not None and self.room == tournament.room_id)
        return here and table in (None, self.table)


# The log stores these in English, and words them when it is read.
_TASKS = gettext_noop("Shell"), gettext_noop("Set-up"), gettext_noop("Pairing"), gettext_noop("Demo")


def the_server(doing: str) -> Caller:
    """Returns the caller for the shell, the demo, and the pages that take a one-time code."""
    return Caller("server", doing, Role.DIRECTOR)


_tokens = prepared_objects(Token, lambda hashed: Token.objects.filter(fingerprint=hashed, revoked_at=None))
_devices = prepared_objects(Device, lambda hashed: Device.objects.filter(fingerprint=hashed, revoked_at=None))


def by_token(secret: str) -> Caller | None:
    found = _tokens(fingerprint(secret))
    return next((Caller(f"token:{token.pk}", token.name, Role(token.role)) for token in found), None)


def by_tablet(secret: str) -> Caller | None:
    return next(map(of_device, _devices(fingerprint(secret))), None)


def by_welcome_link(code: str) -> Caller | None:
    """Returns the caller who holds the link for the first director, while there is none."""
    valid = Code.objects.filter(purpose="welcome", fingerprint=fingerprint(code), expires_at__gt=instants.now())
    return the_server("Set-up") if valid.exists() and not Staff.objects.exists() else None


def of_device(device: Device) -> Caller:
    return Caller(
        f"device:{device.pk}",
        dealer_name(device.table),
        Role.TABLET,
        table=device.table,
        tournament=device.tournament_id,
        room=device.room_id,
        language=device.language,
    )


def of_staff(staff: Staff, address: str) -> Caller:
    return Caller(f"staff:{staff.pk}", staff.username, Role(staff.role), address[:60], language=staff.language)


def by_session(key: str, address: str) -> Caller | None:
    request = HttpRequest()
    request.session = SessionStore(key)
    staff = get_user(request)
    return of_staff(staff, address) if isinstance(staff, Staff) else None


def identify(authorization: str | None, cookies: Mapping[str, str], address: str, *, as_tablet: bool) -> Caller:
    """Returns who sent a request. A browser can hold both a log-in and a pairing, and `as_tablet` picks the pairing."""
    caller = None
    if authorization is not None:
        scheme, _space, secret = authorization.partition(" ")
        caller = by_token(secret.strip()) if scheme.lower() == "bearer" else None
    else:
        if not as_tablet and (session := cookies.get(settings.SESSION_COOKIE_NAME)):
            caller = by_session(session, address)
        if caller is None and (secret := cookies.get(settings.TABLET_COOKIE_NAME, "")):
            caller = by_tablet(secret)
    if caller is None:
        raise Unknown("not_logged_in", _("Log in, pair this tablet, or send a valid token."))
    return caller


def still_admitted() -> dict[str, Role]:
    """Returns the role of every caller who may come in now, so that sockets of the others can be closed."""
    staff = Staff.objects.filter(is_active=True).values_list("pk", "role")
    tokens = Token.objects.filter(revoked_at=None).values_list("pk", "role")
    devices = Device.objects.filter(revoked_at=None).values_list("pk", flat=True)
    return (
        {f"staff:{pk}": Role(role) for pk, role in staff}
        | {f"token:{pk}": Role(role) for pk, role in tokens}
        | {f"device:{pk}": Role.TABLET for pk in devices}
    )
