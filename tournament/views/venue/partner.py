"""What a page knows of the venue's other computer, so that it can follow a take-over."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from typing_extensions import TypedDict

from tournament import duty
from tournament.access import permits
from tournament.access.callers import by_session, by_tablet
from tournament.access.permits import Holder


class PartnerFacts(TypedDict):
    origins: list[str]
    family: str
    term: int  # this server's own, as is the notice
    notice: str | None
    holder: Holder | None
    permit: str | None


def origins(request: HttpRequest) -> list[str]:
    """Returns the other computer's origins. A page picks its own scheme, since both share a public reply."""
    partner = duty.standing()["partner"]
    if partner is None or _is_from_outside(request):
        return []
    url = urlsplit(partner["url"])
    given = f"{url.scheme}://{url.netloc}"
    if not settings.HTTPS or url.scheme == "https":
        return [given]
    return [given, f"https://{url.netloc}" if url.port else f"https://{url.netloc}:80"]


def _is_from_outside(request: HttpRequest) -> bool:
    """Whether it came by an address that is only the public's. The room's own addresses are of no use there."""
    public = urlsplit(settings.PUBLIC_URL or "").netloc
    return public == request.get_host() and public != urlsplit(settings.SITE_URL or "").netloc


def partner_facts(request: HttpRequest) -> PartnerFacts | None:
    if not (found := origins(request)):
        return None
    known = duty.standing()
    holder, cookie = _holder(request)
    return {
        "origins": found,
        "family": duty.family(),
        "term": known["term"],
        "notice": known["notice"],
        "holder": holder,
        "permit": holder and permits.sealed(holder, cookie, secure=request.is_secure()),
    }


def _holder(request: HttpRequest) -> tuple[Holder | None, str]:
    """A browser can hold both a pairing and a log-in. Each page carries only the one that it uses."""
    if request.path in ("/tablet", "/pair"):
        cookie = request.COOKIES.get(settings.TABLET_COOKIE_NAME, "")
        tablet = by_tablet(cookie)
        return Holder(is_tablet=True, name=tablet.key) if tablet else None, cookie
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    staff = by_session(cookie, "") if cookie else None
    return Holder(is_tablet=False, name=staff.name) if staff else None, cookie
