"""The context and helpers that every page is rendered with."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from tournament import network
from tournament.models import Venue
from tournament.views.venue.look import build


def page(request: HttpRequest) -> dict[str, object]:
    return {"venue": Venue.get(), "has_logo": has_logo(), "build": build()}


def has_logo() -> bool:
    return Venue.objects.exclude(logo=None).exists()


def screen(
    request: HttpRequest, template: str, facts: Mapping[str, object], *, posts: bool = True, **context: object
) -> HttpResponse:
    """Renders a page whose content is drawn by its script, and passes `facts` to that script."""
    if posts:
        get_token(request)
    venue = Venue.get()
    shared = {"build": build(), "locale": venue.locale, "venue": venue.name, "csrf_cookie": settings.CSRF_COOKIE_NAME}
    response = render(request, template, {"facts": {**shared, **facts}, **context})
    add_never_cache_headers(response)
    return response


def own_address(request: HttpRequest, *, public: bool) -> str:
    """Returns the server's address as other devices reach it, for QR codes.

    The request's own address will not do if it is localhost, as it is for someone at the server's keyboard.
    """
    if named := settings.PUBLIC_URL if public else settings.SITE_URL:
        return str(named)
    host, _colon, port = request.get_host().partition(":")
    if host in ("127.0.0.1", "localhost") and network.open_to_the_room:
        return f"{request.scheme}://{network.address_in_the_room()}:{port or 80}"
    return f"{request.scheme}://{request.get_host()}"
