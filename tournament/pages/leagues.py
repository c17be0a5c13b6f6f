"""The public pages of leagues. The server draws these, so that they read without a script."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from tournament.exports import leagues as downloads
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.pages.guests import paced, page_asked_for
from tournament.queries.leagues.season import reading
from tournament.queries.snapshot import snapshot
from tournament.views.leagues import pages
from tournament.views.public.addresses import Live

_AT = Live()


@never_cache
def leagues(request: HttpRequest) -> HttpResponse:
    with snapshot():
        context = pages.list_page(_AT)
    return render(request, "public/leagues/list.html", paced(context))


@never_cache
def standings(request: HttpRequest, id: int) -> HttpResponse:
    page, q = page_asked_for(request), request.GET.get("q", "")[:100].strip()
    with reading(id, GivingWay().pause_the_thread, public=True) as season:
        context = pages.standings_page(season, page, q, Venue.get(), _AT)
    return render(request, "public/leagues/standings.html", paced(context))


@never_cache
def results(request: HttpRequest, id: int, player: int) -> HttpResponse:
    with reading(id, GivingWay().pause_the_thread, public=True) as season:
        context = pages.player_page(season, player, Venue.get(), _AT)
    return render(request, "public/leagues/player.html", paced(context))


@never_cache
def download(request: HttpRequest, id: int) -> HttpResponse:
    with reading(id, GivingWay().pause_the_thread, public=True) as season:
        file = downloads.make("standings.csv", season, public=True)
    saved_as = content_disposition_header(True, f"{slugify(season.league.name) or id}-standings.csv")
    return HttpResponse(file, "text/csv; charset=utf-8", headers={"Content-Disposition": saved_as})
