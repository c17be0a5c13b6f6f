"""The big screens' pages, and the files that the venue has uploaded for them."""

from collections.abc import Mapping

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_sameorigin

from tournament import instants
from tournament.languages import offered, speak_as_the_room
from tournament.models import Upload, Venue
from tournament.pages.context import screen
from tournament.pages.public import facts_of
from tournament.queries.leagues.events import find_league
from tournament.queries.reader import find
from tournament.views.screens.dressing import dressing


@xframe_options_sameorigin  # a television shows these pages in frames
def _wall(request: HttpRequest, template: str, facts: Mapping[str, object], **context: object) -> HttpResponse:
    speak_as_the_room(request)
    if (second := request.GET.get("also")) in offered() and second != get_language():
        facts = {**facts, "also_in": second}
    dressed = dressing(instants.now())
    return screen(request, template, {"dressing": dressed, **facts}, posts=False, theme=dressed["theme"], **context)


def big_screen(request: HttpRequest, id: int, view: str) -> HttpResponse:
    tournament = find(id)
    return _wall(request, "board.html", facts_of(tournament, view), tournament=tournament)


def lobby(request: HttpRequest) -> HttpResponse:
    return _wall(request, "lobby.html", {})


def coming(request: HttpRequest) -> HttpResponse:
    return _wall(request, "coming.html", {})


def standings(request: HttpRequest, league: int | None = None) -> HttpResponse:
    return _wall(request, "standings.html", {"league": league and find_league(league, public=True).pk})


def television(request: HttpRequest) -> HttpResponse:
    """It reloads for an upgrade but not for a new look, since a reload can make a browser block sound again."""
    return _wall(request, "television.html", {"build": settings.BUILD})


def preview(request: HttpRequest) -> HttpResponse:
    return _wall(request, "preview.html", {"currency": Venue.get().currency, "digits": 0})


@cache_control(max_age=365 * 24 * 3600, immutable=True)  # a file is named for its content
def upload(request: HttpRequest, file: str) -> HttpResponse:
    content = Upload.objects.filter(file=file).values_list("content", flat=True).first()
    if content is None:
        raise Http404
    return HttpResponse(bytes(content), "image/jpeg" if file.endswith(".jpg") else "audio/wav")
