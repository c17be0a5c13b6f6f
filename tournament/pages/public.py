"""The pages that need no log-in, with the venue's logo and accent colour."""

from functools import lru_cache
from io import BytesIO
from typing import cast

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from tournament.models import Venue
from tournament.pages.context import screen
from tournament.queries.reader import find
from tournament.views.venue import links

_DARK = (13, 17, 20)  # the pages' background
_READABLE = 7  # WCAG's contrast for small text, with room for the lighter panels
_kept = cache_control(max_age=24 * 3600)  # safe, because these URLs include the build
_words: dict[str | None, bytes] = {}  # by language


def big_screen(request: HttpRequest, id: int, view: str) -> HttpResponse:
    return _of_a_tournament(request, id, "board.html", view)


def phone(request: HttpRequest, id: int) -> HttpResponse:
    return _of_a_tournament(request, id, "phone.html", "phone")


def _of_a_tournament(request: HttpRequest, id: int, template: str, view: str) -> HttpResponse:
    tournament = find(id)
    facts = {"id": id, "view": view, "currency": tournament.currency, "digits": tournament.digits}
    return screen(request, template, facts, posts=False, tournament=tournament)


def lobby(request: HttpRequest) -> HttpResponse:
    return screen(request, "lobby.html", {}, posts=False)


def phone_code(request: HttpRequest, id: int) -> HttpResponse:
    entry = request.GET.get("entry", "")
    follow = f"#{entry}" if entry.isascii() and entry.isdecimal() and len(entry) < 16 else ""
    return qr(f"{links.public_url(request)}/t/{find(id).pk}{follow}")


def pairing_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr(f"{links.staff_url(request)}/pair?code={code}")


def qr(address: str) -> HttpResponse:
    return HttpResponse(_drawn(address), "image/svg+xml")


@lru_cache(maxsize=64)  # every big screen asks for its code again each minute
def _drawn(address: str) -> bytes:
    out = BytesIO()
    segno.make_qr(address, error="m").save(out, kind="svg", light="white", border=3, omitsize=True)
    return out.getvalue()


@_kept
def words(request: HttpRequest) -> HttpResponse:
    """Serves the scripts' translations, which take Django several milliseconds to put together."""
    if (language := get_language()) not in _words:
        _words[language] = cast("HttpResponse", JavaScriptCatalog.as_view(packages=["tournament"])(request)).content
    return HttpResponse(_words[language], "text/javascript; charset=utf-8")


@_kept
def logo(request: HttpRequest) -> HttpResponse:
    picture = Venue.objects.values_list("logo", flat=True).first()
    if picture is None:
        raise Http404
    return HttpResponse(bytes(picture), "image/png")


@_kept
def accent(request: HttpRequest) -> HttpResponse:
    """Serves the venue's accent colour as CSS, lightened if it is too dark to read on the pages' background."""
    colour = tuple(bytes.fromhex(Venue.get().accent[1:]))
    while (_luminance(colour) + 0.05) / (_luminance(_DARK) + 0.05) < _READABLE:
        colour = tuple(min(255, part + 1 + (255 - part) // 20) for part in colour)
    return HttpResponse(f":root {{ --accent: #{bytes(colour).hex()}; }}\n", "text/css")


def _luminance(colour: tuple[int, ...]) -> float:
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (part / 255 for part in colour)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])
