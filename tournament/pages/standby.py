"""The page of a computer that is not the server, and a new install's page for becoming a standby."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tournament import duty, instants
from tournament.access.callers import of_staff
from tournament.engine import permissions
from tournament.models import Staff, Venue
from tournament.operations.standby import admitting, following, papers
from tournament.operations.standby.papers import Papers
from tournament.pages.access import BACKEND, require_the_link
from tournament.pages.context import csrf_cookie, screen
from tournament.refusal import Refusal

_JUST_NOW = 10 * 60_000


@never_cache
def standby(request: HttpRequest) -> HttpResponse:
    if follower := following.follower:
        return _on_a_standby(request, follower.known["papers"])
    if duty.current() == "server":
        return _on_the_server(request)
    if not isinstance(request.user, Staff):
        return redirect_to_login("/standby")
    permissions.require(of_staff(request.user, ""), "standby")
    venue = Venue.get()
    return _page(request, venue.locale, venue.zone.key)


def _on_a_standby(request: HttpRequest, held: Papers) -> HttpResponse:
    if request.method == "POST":
        return _log_in(request, held)
    if admitting.remembered(request, held["directors"]):
        return _page(request, held["locale"], held["time_zone"])
    return render(request, "standby/login.html")


def _log_in(request: HttpRequest, held: Papers) -> HttpResponse:
    name, password = request.POST.get("username", ""), request.POST.get("password", "")
    try:
        director = admitting.log_in(held, name, password, request.META.get("REMOTE_ADDR", ""))
    except Refusal as refusal:
        return render(request, "standby/login.html", {"name": name, "problem": refusal.detail})
    response = redirect("/standby")
    admitting.remember(response, director)
    return response


def _page(request: HttpRequest, locale: str, time_zone: str) -> HttpResponse:
    get_token(request)
    facts = {"locale": locale, "time_zone": time_zone, "csrf_cookie": csrf_cookie(request)}
    return render(request, "standby/page.html", {"facts": facts, "release": settings.BUILD})


def _on_the_server(request: HttpRequest) -> HttpResponse:
    """The director who has just taken over stays logged in."""
    response = redirect("/house/status")
    director = admitting.remembered(request, papers.directors())
    if director and instants.now() - duty.standing()["term"] < _JUST_NOW:
        login(request, Staff.objects.get(pk=director["id"]), BACKEND)
    if admitting.COOKIE in request.COOKIES:
        response.delete_cookie(admitting.COOKIE)
    return response


def first_standby(request: HttpRequest, code: str) -> HttpResponse:
    require_the_link(code)
    return screen(request, "standby/first.html", {"welcome": code})
