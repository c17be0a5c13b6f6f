"""The pages that need no log-in, with the venue's logo and accent colour."""

import gzip
from functools import lru_cache
from io import BytesIO
from typing import cast

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from tournament.models import Tournament, Venue
from tournament.pages.context import screen
from tournament.queries.leagues.events import public_leagues_of
from tournament.queries.reader import find
from tournament.views.screens.accents import accent_css
from tournament.views.venue import links

_kept = cache_control(max_age=24 * 3600)  # safe, because these URLs include the build
_words: dict[object, tuple[bytes, bytes]] = {}


def phone(request: HttpRequest, id: int) -> HttpResponse:
    tournament = find(id)
    facts = facts_of(tournament, "phone") | {"leagues": [league.pk for league in public_leagues_of(tournament)]}
    return screen(request, "phone.html", facts, posts=False, tournament=tournament)


def facts_of(tournament: Tournament, view: str) -> dict[str, object]:
    return {"id": tournament.pk, "view": view, "currency": tournament.currency, "digits": tournament.digits}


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
    """Serves the scripts' translations, which are put together and compressed once, for all of a crowd."""
    key = get_language(), "second" in request.GET
    if key not in _words:
        script = cast("HttpResponse", JavaScriptCatalog.as_view(packages=["tournament"])(request)).content
        if "second" in request.GET:  # Django's script puts its catalogue on `this`
            script = b"(function () {%b}).call((globalThis.secondLanguage = {}));" % script
        _words[key] = script, gzip.compress(script)
    plain, compressed = _words[key]
    headers = {"Content-Type": "text/javascript; charset=utf-8", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(compressed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(plain, headers=headers)


@_kept
def logo(request: HttpRequest) -> HttpResponse:
    picture = Venue.objects.values_list("logo", flat=True).first()
    if picture is None:
        raise Http404
    return HttpResponse(bytes(picture), "image/png")


@_kept
def accent(request: HttpRequest) -> HttpResponse:
    return HttpResponse(accent_css(Venue.get().accent), "text/css")
