"""The schedule and the results as a zip of plain files, which need no server and no script."""

import threading
from collections.abc import Callable, Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.template.loader import render_to_string

from tournament import instants
from tournament.exports.calendar_feed import calendar_feed
from tournament.models import Venue
from tournament.queries.leagues.events import any_public_league, find_league
from tournament.queries.leagues.season import season_of
from tournament.queries.snapshot import snapshot
from tournament.views.event.printouts import Context
from tournament.views.leagues import office as leagues
from tournament.views.leagues import pages as league_pages
from tournament.views.leagues.standings import listed as standings_listed
from tournament.views.public import results, schedule
from tournament.views.public.addresses import Files
from tournament.views.screens.accents import accent_css
from tournament.wording.times import day_and_time

_DAYS = 90
# The archive lists every event. The latest have their places too, until either of these is used up.
MOST_RESULTS = 1000
_MOST_PLACES = 100_000
_MOST_PLAYERS = 2000  # with a page of their league results, from the top of the latest league down
_ASSETS = ("icon.svg", "css/fonts.css", "css/base.css", "css/public.css", "fonts/*")
_AT = Files()
_one_at_a_time = threading.Lock()

_Page = tuple[str, str, Context]  # its file's name, its template and its data


def static_site(pause: Callable[[], None]) -> BytesIO:
    """Holds one page at a time besides the zip, and calls `pause` between them so that play goes first."""
    out = BytesIO()
    with _one_at_a_time, snapshot(), ZipFile(out, "w", ZIP_DEFLATED) as site:
        venue, now = Venue.get(), instants.now()
        logo = Venue.objects.values_list("logo", flat=True).first()
        shared = {"venue": venue, "has_logo": bool(logo), "has_leagues": any_public_league(), "at": _AT}
        for pages in (_results(venue, pause), _schedule(venue, now), _leagues(venue, pause)):
            for name, template, context in pages:
                if name not in site.NameToInfo:  # the results of an event that is still on today's schedule
                    pause()
                    site.writestr(name, render_to_string(f"public/{template}.html", shared | context))
        site.writestr(_AT.feed, calendar_feed(now, pause=pause))
        site.writestr("css/accent.css", accent_css(venue.accent))
        if logo:
            site.writestr(_AT.logo, bytes(logo))
        for pattern in _ASSETS:
            for path in sorted(settings.STATIC_ROOT.glob(pattern)):
                site.writestr(path.relative_to(settings.STATIC_ROOT).as_posix(), path.read_bytes())
    out.seek(0)
    return out


def _schedule(venue: Venue, now: int) -> Iterator[_Page]:
    events = schedule.coming(venue, now, _DAYS)
    as_of = {"as_of": day_and_time(now, venue)}
    listed = schedule.schedule_page(events, venue, now, _AT) | as_of
    yield _AT.schedule, "schedule", listed
    yield "embed.html", "embed", listed
    for one in events:
        yield _AT.details(one), "details", schedule.details_page(one, venue, now, _AT) | as_of


def _results(venue: Venue, pause: Callable[[], None]) -> Iterator[_Page]:
    pages = results.page_count(results.archived().count(), results.EVENTS_A_PAGE)
    events_left, places_left = MOST_RESULTS, _MOST_PLACES
    for page in range(1, pages + 1):
        rows = results.archived_on(page)
        linked = 0
        for row in rows:
            if events_left <= 0 or places_left <= 0:
                break
            own = results.Results(row.one, row.pool, pause)
            for part in range(1, own.pages + 1):
                yield _AT.results(row.one, part), "results", own.page(part, venue, _AT)
            events_left -= 1
            places_left -= row.pool.entries
            linked += 1
        yield _AT.archive(page), "archive", results.archive_page(rows, page, pages, venue, _AT, linked)


def _leagues(venue: Venue, pause: Callable[[], None]) -> Iterator[_Page]:
    if not any_public_league():
        return
    yield _AT.leagues, "leagues/list", league_pages.list_page(_AT)
    linked = _MOST_PLAYERS
    for one in leagues.leagues(public=True):
        season = season_of(find_league(one["id"]), pause)
        for page in range(1, league_pages.pages_of(season) + 1):
            context = league_pages.standings_page(season, page, "", venue, _AT, linked)
            yield _AT.league(one["id"], page), "leagues/standings", context
        for _standing, who in standings_listed(season, season.standings[:linked], None, "", public=True):
            if who.player:
                context = league_pages.player_page(season, who.player, venue, _AT)
                yield _AT.league_player(one["id"], who.player), "leagues/player", context
        linked = max(0, linked - len(season.standings))
