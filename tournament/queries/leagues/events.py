"""Which events count for which league. Flights count through their main event."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from rules.leagues.formula import parse
from tables.prepared import Prepared
from tournament.models import League, LeagueEvent, Tournament, Venue
from tournament.models.tournament import Status
from tournament.queries.schedule import span
from tournament.refusal import Missing

Reason = Literal["hand", "dates", "schedule"]
_KNOCKOUTS = frozenset({"nh", "nb"})
_NO_WORD = LeagueEvent()
_EVER = date(2000, 1, 1), date(2099, 12, 31)


class Counted(NamedTuple):
    id: int
    name: str
    at: int
    status: Status
    by: Reason
    counts: bool  # if not, the director has taken it out
    percent: int
    formula: str  # blank is the league's


def no_such_league() -> Missing:
    return Missing("no_such_league", _("There is no such league."))


def find_league(pk: int, *, public: bool = False) -> League:
    league = League.objects.filter(pk=pk).first()
    if league is None or (public and not league.public):
        raise no_such_league()
    return league


_a_public_one = Prepared(lambda: League.objects.filter(public=True).values_list("pk")[:1])


def any_public_league() -> bool:
    return bool(_a_public_one())


def _main_events() -> QuerySet[Any]:
    played = Tournament.objects.filter(flight_of=None, cancelled=False)
    return played.annotate(at=Coalesce("starts_at", "started_at", "created_at"))


def _by_rule(league: League) -> Q:
    """Returns the condition on `_main_events` under which one counts without the director's word."""
    if not (league.by_dates or league.schedules):
        return Q(pk=0)
    begins, ends = span(league.first_day or _EVER[0], league.last_day or _EVER[1], Venue.get().zone)
    in_season = Q(at__gte=begins, at__lt=ends, final_of=None)  # a final would move the standings that it follows
    return in_season & (Q() if league.by_dates else Q(opened_day__schedule__in=league.schedules))


def counts_by_rule(league: League, tournament: int) -> bool:
    return _main_events().filter(_by_rule(league), pk=tournament).exists()


def events_of(league: League) -> list[Counted]:
    """Returns them in order of time, with those that were taken out. Cancelled events are not among them."""
    chosen = {one.tournament_id: one for one in league.chosen.all()}
    rows = _main_events().filter(_by_rule(league) | Q(pk__in=league.chosen.values("tournament")))
    usual: Reason = "dates" if league.by_dates else "schedule"
    events = []
    for pk, name, at, started_at, finished_at in rows.order_by("at", "pk").values_list(
        "pk", "name", "at", "started_at", "finished_at"
    ):
        status: Status = "finished" if finished_at else "running" if started_at else "registering"
        word = chosen.get(pk) or _NO_WORD
        by: Reason = "hand" if word.pk else usual
        events.append(Counted(pk, name, at, status, by, word.counts, word.percent, word.formula))
    return events


def _words_on(tournament: Tournament) -> Iterable[tuple[League, LeagueEvent]]:
    main = tournament.flight_of_id or tournament.pk
    ruled = Q(by_dates=True) | ~Q(schedules=[])
    chosen = LeagueEvent.objects.filter(tournament=main)
    leagues = list(League.objects.filter(ruled | Q(pk__in=chosen.values("league"))).order_by("pk"))
    words = {one.league_id: one for one in chosen} if leagues else {}
    for league in leagues:
        if words[league.pk].counts if league.pk in words else counts_by_rule(league, main):
            yield league, words.get(league.pk) or _NO_WORD


def leagues_of(tournament: Tournament) -> list[League]:
    """It makes one query in a room that has no league."""
    return [] if tournament.cancelled else [league for league, _word in _words_on(tournament)]


def public_leagues_of(tournament: Tournament) -> list[League]:
    """Every phone asks, so it costs a room with no league next to nothing."""
    return [league for league in leagues_of(tournament) if league.public] if any_public_league() else []


def uses_knockouts(league: League, formula: str = "") -> bool:
    """`formula` is an event's own."""
    names = parse(formula or league.formula).names
    if league.season_formula:
        names |= parse(league.season_formula, of_season=True).names
    return bool(league.knockout_points or names & _KNOCKOUTS)


def counts_knockouts(tournament: Tournament) -> bool:
    return any(uses_knockouts(league, word.formula) for league, word in _words_on(tournament))
