"""The data for the public pages of leagues, which the server and the static site share."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache

from babel.numbers import format_decimal
from django.utils.translation import ngettext

from tournament.models import Venue
from tournament.queries.leagues.season import Season
from tournament.views.event.printouts import Context
from tournament.views.leagues import office
from tournament.views.leagues.standings import (
    LeagueHeadingView,
    LeagueStandingView,
    heading,
    listed,
    player_view,
    standing_view,
)
from tournament.views.leagues.tonight import tonight_view
from tournament.views.public.addresses import Live
from tournament.views.public.results import page_count, pager
from tournament.wording.amounts import number
from tournament.wording.times import short_day

_A_PAGE = 200
_TONIGHT = 30  # rows of the standings as they would be


def _figure(value: float, venue: Venue) -> str:
    return number(Decimal(f"{value:.2f}"), venue.locale)


def _column(values: Iterable[float], venue: Venue) -> Callable[[float], str]:
    """Returns a function that writes points so that a column of these lines up."""
    pattern = "#,##0.00" if any(value % 1 for value in values) else None
    return cache(lambda value: format_decimal(round(value, 2), pattern, venue.locale.replace("-", "_")))


def list_page(at: Live) -> Context:
    return {"leagues": [{**one, "address": at.league(one["id"])} for one in office.leagues(public=True)]}


def _notes(league: LeagueHeadingView, venue: Venue) -> list[str]:
    """static/js/lib/leagues.js says the same."""
    held, counted, top, events = league["events_held"], league["counted"], league["qualifiers"], league["least_events"]
    notes = [(ngettext("After %(count)s event", "After %(count)s events", held), held)] if held else []
    if counted < held:
        notes.append((ngettext("The best result counts", "The best %(count)s results count", counted), counted))
    if top:
        notes.append((ngettext("The leader qualifies", "The top %(count)s qualify", top), top))
    if events:
        sentence = ngettext("%(count)s event is needed to qualify", "%(count)s events are needed to qualify", events)
        notes.append((sentence, events))
    worded = [sentence % {"count": number(count, venue.locale)} for sentence, count in notes]
    if (points := league["qualifying_points"]) is not None:
        form = 1 if points == 1 else 2  # gettext takes no fractions
        needed = ngettext("%(count)s point is needed to qualify", "%(count)s points are needed to qualify", form)
        worded.append(needed % {"count": _figure(points, venue)})
    return worded


def pages_of(season: Season) -> int:
    return page_count(len(season.standings), _A_PAGE)


def standings_page(season: Season, page: int, q: str, venue: Venue, at: Live, linked: int | None = None) -> Context:
    """A search has one page. Only the first `linked` rows of the standings lead to a player's results."""
    league = heading(season)
    paging = pager(page, 1 if q else pages_of(season), lambda other: at.league(league["id"], other))
    skipped = (page - 1) * _A_PAGE
    found = listed(season, season.standings[skipped:], _A_PAGE, q, public=True)
    in_play = season.in_play if at.is_live and page == 1 else []
    nights = [tonight_view(season, event, _TONIGHT, q, public=True) for event in in_play]
    to_earn = [place["points"] for night in nights for place in night["places"]]
    figure = _column([*(one.points / 100 for one, _who in found), *to_earn], venue)

    def row(one: LeagueStandingView, links: bool = True) -> Mapping[str, object]:
        address = links and one["player"] and at.league_player(league["id"], one["player"])
        figures = {"points": figure(one["points"]), "knockouts": _figure(one["knockouts"], venue)}
        return {**one, **figures, "address": address, "qualifies": league["has_cut"] and one["qualifies"]}

    return {
        **paging,
        "league": league,
        "q": q,
        "notes": _notes(league, venue),
        "searchable": at.is_live and len(season.standings) > 20,
        "has_knockouts": any(one.total.knockouts for one, _who in found),
        "standings": [row(standing_view(*one), linked is None or i < linked) for i, one in enumerate(found, skipped)],
        "tonight": [
            {
                **night,
                "places": [(one["place"], figure(one["points"])) for one in night["places"]],
                "knockout_points": night["knockout_points"] and _figure(night["knockout_points"], venue),
                "standings": [row(one, links=False) for one in night["standings"]],
            }
            for night in nights
        ],
    }


def player_page(season: Season, player: int, venue: Venue, at: Live) -> Context:
    view = player_view(season, player, public=True)
    days = {event.id: event.at for event in season.held}
    results = [
        {
            **one,
            **{name: _figure(one[name], venue) for name in ("points", "knockouts")},
            "adjustment": one["adjustment"] and _figure(one["adjustment"], venue),
            "day": short_day(days[one["tournament"]], venue),
        }
        for one in view["results"]
    ]
    return {
        **view,
        "points": _figure(view["points"], venue),
        "adjustment": view["adjustment"] and _figure(view["adjustment"], venue),
        "has_knockouts": bool(view["knockouts"]),
        "results": results,
        "back": at.league(season.league.pk),
    }
