"""Who may command a standby. It has no database open, so it goes by the directors in the server's papers."""

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournament.access import throttle
from tournament.access.callers import Caller
from tournament.models import Role
from tournament.models.access import caseless, fingerprint
from tournament.operations.standby.papers import DirectorPaper, Papers
from tournament.refusal import TooOften, Unknown

COOKIE = "deadbutton_standby"
_LASTS = 14 * 24 * 3600  # seconds, as a log-in on the server does


def log_in(papers: Papers, name: str, password: str, address: str) -> DirectorPaper:
    if not throttle.may_try_a_code(address):
        raise TooOften("too_often", _("Too many wrong passwords. Wait five minutes."))
    named = [one for one in papers["directors"] if caseless(one["name"]) == caseless(name.strip())]
    for director in named:
        if check_password(password, director["password"]):
            return director
    if not named:
        make_password(password)  # or the time taken would tell which names exist
    throttle.count_wrong_code(address)
    raise Unknown("not_logged_in", _("That name and password do not match a director’s."))


def remember(response: HttpResponse, director: DirectorPaper) -> None:
    value = signing.dumps([director["id"], fingerprint(director["password"])[:16]], salt=COOKIE)
    response.set_cookie(COOKIE, value, _LASTS, secure=settings.BEHIND_TLS, httponly=True, samesite="Lax")


def remembered(request: HttpRequest, directors: list[DirectorPaper]) -> DirectorPaper | None:
    """A new password ends it, as on the server."""
    try:
        who = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE, max_age=_LASTS)
    except signing.BadSignature:
        return None
    return next((one for one in directors if [one["id"], fingerprint(one["password"])[:16]] == who), None)


def identify(request: HttpRequest, papers: Papers) -> Caller:
    if (authorization := request.headers.get("Authorization")) is not None:
        scheme, _space, secret = authorization.partition(" ")
        if scheme.lower() == "bearer" and (token := papers["tokens"].get(fingerprint(secret.strip()))):
            return Caller(f"token:{token['id']}", token["name"], Role.DIRECTOR)
    elif director := remembered(request, papers["directors"]):
        address = request.META.get("REMOTE_ADDR", "")[:60]
        return Caller(f"staff:{director['id']}", director["name"], Role.DIRECTOR, address)
    raise Unknown("not_logged_in", _("Log in as a director, or send a director’s token."))
