"""What `serve --https` adds to the site: staff are sent to HTTPS, where they have cookies of their own."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path

from tournament import duty
from tournament.pages.context import SECURE_PREFIX
from tournament.views.venue.links import needs_https, over_https

# The API stays for programs with tokens and for tablets paired before. No log-in made in plain counts there.
_ALSO_IN_PLAIN = ("/t/", "/tv", "/TV", "/Tv", "/static/", "/api/", "/healthz", "/trust", "/arrive", "/favicon.ico")
_SECURE = SECURE_PREFIX.encode()

_Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


class SendsStaffToHttps:
    """Its redirects are temporary, and there is no HSTS, so that a venue can go back to plain HTTP."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_ALSO_IN_PLAIN) or not needs_https(request) or _is_an_earlier_tablet(request):
            return self._get_response(request)
        if duty.current() == "standby":  # it has no data to word a page with
            return HttpResponseRedirect(f"https://{request.get_host()}/standby")
        # A guest may make a typo, or type the bare address, and must meet no warning.
        if not is_valid_path(request.path_info):
            return self._get_response(request)
        if request.path == "/":
            return render(request, "access/entrance.html", {"secure": over_https(request)})
        return HttpResponseRedirect(over_https(request) + request.get_full_path())


def _is_an_earlier_tablet(request: HttpRequest) -> bool:
    """A browser keeps its unsent taps apart for each scheme, so a tablet paired in plain must be left there."""
    its_page = request.method == "GET" and request.path in ("/tablet", "/pair")
    return its_page and settings.TABLET_COOKIE_NAME in request.COOKIES


def with_secure_cookies(application: _Application) -> _Application:
    """Makes every cookie that is set over TLS Secure, under a name that plain HTTP can neither read nor set.

    Django has one name and one flag for both schemes. A browser lets no plain page replace a Secure cookie, so with
    one name nobody could log in after a return to plain HTTP.
    """

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def securing(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message = message | {"headers": [_secured(*header) for header in message["headers"]]}
            await send(message)

        if scope.get("scheme") not in ("https", "wss"):
            await application(scope, receive, send)
            return
        headers = [(name, _only_secure(value) if name == b"cookie" else value) for name, value in scope["headers"]]
        await application(scope | {"headers": headers}, receive, securing if scope["type"] == "http" else send)

    return wrapped


def _secured(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    return name, _SECURE + value.strip() + b"; Secure" if name.lower() == b"set-cookie" else value


def _only_secure(cookies: bytes) -> bytes:
    each = (cookie.strip() for cookie in cookies.split(b";"))
    return b"; ".join(cookie.removeprefix(_SECURE) for cookie in each if cookie.startswith(_SECURE))
