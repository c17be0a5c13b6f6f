"""Leagues as staff see them: the list, and one league's rules, events, adjustments and problems."""

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.leagues.presets import PRESETS, table_in
from tournament import instants
from tournament.models import League, Tournament
from tournament.models.tournament import Status
from tournament.queries.leagues.events import Reason, uses_knockouts
from tournament.queries.leagues.season import Season, season_of
from tournament.views.leagues.standings import LeagueHeadingView, heading, names_of
from tournament.wording.formulas import no_value
from tournament.wording.lists import by_name

_MOST_PROBLEMS = 20


class ListedLeagueView(TypedDict):
    """`last_at` is the time of its latest event, which may be to come."""

    id: int
    name: str
    public: bool
    events_held: int
    events_in_play: int
    events_to_come: int
    last_at: str | None


def leagues(*, public: bool) -> list[ListedLeagueView]:
    """Returns those with the latest event first, after any that have none yet."""
    views: list[ListedLeagueView] = []
    for league in by_name(League.objects.filter(public=True) if public else League.objects.all()):
        season = season_of(league)
        counted = [event for event in season.events if event.counts]
        views.append(
            {
                "id": league.pk,
                "name": league.name,
                "public": league.public,
                "events_held": len(season.held),
                "events_in_play": len(season.in_play),
                "events_to_come": len(counted) - len(season.held) - len(season.in_play),
                "last_at": instants.iso(counted[-1].at) if counted else None,
            }
        )
    return sorted(views, key=lambda view: (view["last_at"] is None, view["last_at"] or ""), reverse=True)


class LeagueRulesView(TypedDict):
    """As `/leagues/save` takes them. `preset` or `table` is set if the formula is one."""

    formula: str
    preset: str | None
    table: list[float] | None
    knockout_points: float
    attendance_points: float
    shared_knockouts: str
    tied_places: str
    best: int | None
    drop_worst: int | None
    total: str
    season_formula: str
    tie_break: str
    public: bool
    first_day: str | None
    last_day: str | None
    by_dates: bool
    schedules: list[int]


class LeagueEventView(TypedDict):
    tournament: int
    name: str
    at: str
    status: Status
    by: Reason
    counts: bool
    percent: int
    formula: str
    players: int | None


class AdjustmentView(TypedDict):
    """One does not count if it is part of a result that the standings lack."""

    id: int
    player: int
    name: str
    tournament: int | None
    tournament_name: str | None
    points: float
    reason: str
    at: str
    counts: bool


class LeagueView(LeagueHeadingView):
    """`problems` has the first 20 of `problem_count` results or totals for which a formula gave no points."""

    rules: LeagueRulesView
    uses_knockouts: bool
    events: list[LeagueEventView]
    adjustments: list[AdjustmentView]
    problems: list[str]
    problem_count: int


def league_view(season: Season) -> LeagueView:
    scored = season.tally.scored
    problems, count = problems_of(season, public=False)
    return {
        **heading(season),
        "rules": _rules(season.league),
        "uses_knockouts": any(uses_knockouts(season.league, own) for own in {"", *(e.formula for e in season.events)}),
        "events": [
            {
                "tournament": event.id,
                "name": event.name,
                "at": instants.iso(event.at),
                "status": event.status,
                "by": event.by,
                "counts": event.counts,
                "percent": event.percent,
                "formula": event.formula,
                "players": scored[event.id].field.players if event.id in scored else None,
            }
            for event in season.events
        ],
        "adjustments": _adjustments(season),
        "problems": problems,
        "problem_count": count,
    }


def _rules(league: League) -> LeagueRulesView:
    formulas = league.formula, league.season_formula
    return {
        "formula": league.formula,
        "preset": next((name for name, preset in PRESETS.items() if preset == formulas), None),
        "table": table_in(league.formula),
        "knockout_points": league.knockout_points / 100,
        "attendance_points": league.attendance_points / 100,
        "shared_knockouts": league.shared_knockouts,
        "tied_places": league.tied_places,
        "best": league.best,
        "drop_worst": league.drop_worst,
        "total": league.total,
        "season_formula": league.season_formula,
        "tie_break": league.tie_break,
        "public": league.public,
        "first_day": league.first_day.isoformat() if league.first_day else None,
        "last_day": league.last_day.isoformat() if league.last_day else None,
        "by_dates": league.by_dates,
        "schedules": league.schedules,
    }


def _adjustments(season: Season) -> list[AdjustmentView]:
    rows = list(season.league.adjustments.select_related("player").order_by("-at", "-pk"))
    events = Tournament.objects.filter(pk__in=season.league.adjustments.values("tournament"))
    event_names = dict(events.values_list("pk", "name"))

    def counts(player: int, event: int | None) -> bool:
        standing = season.tally.by_player.get(player)
        return event is None or bool(standing and any(result.event == event for result in standing.total.results))

    return [
        {
            "id": one.pk,
            "player": one.player_id,
            "name": one.player.name,
            "tournament": one.tournament_id,
            "tournament_name": event_names.get(one.tournament_id or 0),
            "points": one.points / 100,
            "reason": one.reason,
            "at": instants.iso(one.at),
            "counts": counts(one.player_id, one.tournament_id),
        }
        for one in rows
    ]


def problems_of(season: Season, *, public: bool) -> tuple[list[str], int]:
    """Returns sentences on the first few, and how many there are."""
    events = {event.id: event.name for event in season.held}
    failed = [(score.finish.player, events[event], score.failure) for event, score in season.tally.failed]
    failed += [(one.player, "", one.total.failure) for one in season.standings if one.total.failure]
    names = names_of({player for player, _event, _why in failed[:_MOST_PROBLEMS]}, public=public)
    in_an_event = _("%(name)s gets nothing from the formula in %(event)s. %(why)s")
    in_the_season = _("%(name)s gets nothing from the season's formula. %(why)s")
    sentences = [
        (in_an_event if event else in_the_season) % {"name": names[player].name, "event": event, "why": no_value(why)}
        for player, event, why in failed[:_MOST_PROBLEMS]
        if why
    ]
    return sentences, len(failed)
