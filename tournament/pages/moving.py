"""How a browser follows a take-over: the page on the old server, and its arrival on the new."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tournament import duty
from tournament.access import permits
from tournament.access.callers import Caller, by_session, by_tablet
from tournament.access.permits import Permit
from tournament.models import Role
from tournament.pages.access import remembered
from tournament.pages.context import screen
from tournament.views.venue.links import needs_https


def moved(request: HttpRequest) -> HttpResponse:
    """Shows that this server has been replaced, in place of any of its pages. A director may want to stay."""
    staff = None if request.path == "/tablet" else _logged_in(request)
    stays = staff is not None and staff.role == Role.DIRECTOR
    response = screen(request, "access/moved.html", {"moved": True}, posts=False, stays=stays)
    response.status_code = 503
    return response


@never_cache
def arrive(request: HttpRequest) -> HttpResponse:
    """Takes a browser's permit. The reply names the `holder` of a good one, who may or may not be `admitted`."""
    if request.method != "POST":
        return render(request, "access/arrive.html")
    permit = permits.opened(request.POST.get("permit", ""), secure=request.is_secure())
    if permit is None:
        return _answer(None, admitted=False)
    return _as_a_tablet(request, permit) if permit["holder"]["is_tablet"] else _as_staff(request, permit)


def _as_a_tablet(request: HttpRequest, permit: Permit) -> HttpResponse:
    """Of two pairings that both hold, the later is the table that the tablet lies on."""
    coming = by_tablet(permit["cookie"])
    present = by_tablet(request.COOKIES.get(settings.TABLET_COOKIE_NAME, ""))
    if coming is None or (present and _number(present) > _number(coming)):
        return _answer(permit, admitted=False)
    return remembered(_answer(permit, admitted=True), permit["cookie"])


def _number(tablet: Caller) -> int:
    return int(tablet.key.removeprefix("device:"))


def _as_staff(request: HttpRequest, permit: Permit) -> HttpResponse:
    """A log-in that the browser has here already is kept, so that no link can make it someone else."""
    coming = None if needs_https(request) else by_session(permit["cookie"], "")
    present = _logged_in(request)
    if coming and not present:
        request.session = SessionStore(permit["cookie"])
        request.session.modified = True  # so that Django sets its cookie
    return _answer(permit, admitted=coming is not None and (present or coming).key == coming.key)


def _logged_in(request: HttpRequest) -> Caller | None:
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return by_session(cookie, "") if cookie else None


def _answer(permit: Permit | None, *, admitted: bool) -> HttpResponse:
    return JsonResponse({"holder": permit and permit["holder"], "admitted": admitted, "term": duty.standing()["term"]})
