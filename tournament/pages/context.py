"""The context and helpers that every page is rendered with."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from tournament.languages import in_use, offered
from tournament.models import Venue
from tournament.operations.standby import following
from tournament.queries.leagues.events import any_public_league
from tournament.views.venue.games import games
from tournament.views.venue.look import build
from tournament.views.venue.partner import partner_facts
from tournament.wording import hands

SECURE_PREFIX = "__Host-"  # of the cookies that --https sets over TLS


def page(request: HttpRequest) -> dict[str, object]:
    """`has_leagues` is a function, so that only a template that asks pays for it."""
    if follower := following.follower:  # a standby has no database open
        return {"venue": {"name": follower.known["papers"]["venue"]}}
    return {"venue": Venue.get(), "has_logo": has_logo(), "has_leagues": any_public_league, "build": build()}


def has_logo() -> bool:
    return Venue.objects.exclude(logo=None).exists()


def screen(
    request: HttpRequest, template: str, facts: Mapping[str, object], *, posts: bool = True, **context: object
) -> HttpResponse:
    """Renders a page whose content is drawn by its script, and passes `facts` to that script."""
    if posts:
        get_token(request)
    venue = Venue.get()
    shared = {"build": build(), "locale": venue.locale, "venue": venue.name, "csrf_cookie": csrf_cookie(request)}
    facts = {**shared, "time_zone": venue.zone.key, "games": games(), "languages": offered(), **facts}
    if in_use() != settings.LANGUAGE_CODE:  # which the sockets speak
        facts = {**facts, "reasons": hands.for_pages()}
    if partner := partner_facts(request):
        facts = {**facts, "standby": partner}
    response = render(request, template, {"facts": facts, **context})
    add_never_cache_headers(response)
    return response


def csrf_cookie(request: HttpRequest) -> str:
    return f"{SECURE_PREFIX if settings.HTTPS and request.is_secure() else ''}{settings.CSRF_COOKIE_NAME}"
