"""Standings and one player's results, for staff and for the public."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.leagues.season import Standing
from tables.batches import batches
from tournament import instants
from tournament.models import League, Player
from tournament.models.entries import folded
from tournament.queries.leagues.season import Season, rules_of
from tournament.refusal import Missing


class Named(NamedTuple):
    player: int | None
    name: str


def names_of(players: Collection[int], *, public: bool) -> dict[int, Named]:
    """The public gets neither the name nor the id of an anonymous player, whose results could tell who they are."""
    names = {}
    for batch in batches(list(players)):
        for pk, name, anonymous in Player.objects.filter(pk__in=batch).values_list("pk", "name", "anonymous"):
            names[pk] = Named(None, _("Anonymous")) if public and anonymous else Named(pk, name)
    return names


class LeagueStandingView(TypedDict):
    """`player` is null for one who is anonymous in public."""

    rank: int
    player: int | None
    name: str
    points: float
    events: int
    wins: int
    knockouts: float
    qualifies: bool


def standing_view(one: Standing, who: Named) -> LeagueStandingView:
    return {
        "rank": one.rank,
        "player": who.player,
        "name": who.name,
        "points": one.points / 100,
        "events": len(one.total.results),
        "wins": one.total.wins,
        "knockouts": round(one.total.knockouts, 2),
        "qualifies": one.qualifies,
    }


class LeagueHeadingView(TypedDict):
    """`counted` results of each player count, of `events_held`. Without `has_cut`, all who played qualify."""

    id: int
    name: str
    events_held: int
    counted: int
    has_cut: bool
    least_events: int | None
    qualifiers: int | None
    qualifying_points: float | None


def has_cut(league: League) -> bool:
    return any(one is not None for one in (league.least_events, league.qualifiers, league.qualifying_points))


def heading(season: Season) -> LeagueHeadingView:
    league, held = season.league, len(season.held)
    return {
        "id": league.pk,
        "name": league.name,
        "events_held": held,
        "counted": min(held, rules_of(league).kept(held)),
        "has_cut": has_cut(league),
        "least_events": league.least_events,
        "qualifiers": league.qualifiers,
        "qualifying_points": None if league.qualifying_points is None else league.qualifying_points / 100,
    }


class LeagueStandingsView(LeagueHeadingView):
    """`players` counts them all, however many are listed."""

    standings: list[LeagueStandingView]
    players: int


def listed(
    season: Season, standings: Sequence[Standing], first: int | None, q: str, *, public: bool
) -> list[tuple[Standing, Named]]:
    """Returns the `first` so many whose name holds every word of `q`."""
    words = folded(q).split()
    found: list[tuple[Standing, Named]] = []
    for batch in batches(list(standings if words else standings[:first])):
        season.pause()
        names = names_of([one.player for one in batch], public=public)
        found += [(one, names[one.player]) for one in batch if _holds(names[one.player].name, words)]
        if first and len(found) >= first:
            break
    return found[:first]


def _holds(name: str, words: Sequence[str]) -> bool:
    return all(word in folded(name) for word in words)


def standings_view(season: Season, first: int | None = None, q: str = "", *, public: bool) -> LeagueStandingsView:
    rows = []
    for one, who in listed(season, season.standings, first, q, public=public):
        season.pause()
        rows.append(standing_view(one, who))
    return {**heading(season), "standings": rows, "players": len(season.standings)}


class LeagueResultView(TypedDict):
    """`points` has `adjustment` in it. A result that is not `counted` is outside the player's best."""

    tournament: int
    name: str
    at: str
    place: int
    players: int
    knockouts: float
    points: float
    adjustment: float
    counted: bool


class LeaguePlayerView(LeagueStandingView):
    """`adjustment` is that of the season, beside those in the results. The results are in order of time."""

    league: LeagueHeadingView
    results: list[LeagueResultView]
    adjustment: float


def results_view(season: Season, standing: Standing) -> list[LeagueResultView]:
    own = {result.event: (result, turn < standing.total.counted) for turn, result in enumerate(standing.total.results)}
    views: list[LeagueResultView] = []
    for event in season.held:
        if event.id in own:
            result, counted = own[event.id]
            views.append(
                {
                    "tournament": event.id,
                    "name": event.name,
                    "at": instants.iso(event.at),
                    "place": result.score.finish.place,
                    "players": season.tally.scored[event.id].field.players,
                    "knockouts": round(result.score.finish.knockouts, 2),
                    "points": result.points / 100,
                    "adjustment": result.adjustment / 100,
                    "counted": counted,
                }
            )
    return views


def player_view(season: Season, player: int, *, public: bool) -> LeaguePlayerView:
    standing = season.tally.by_player.get(player)
    who = standing and names_of([player], public=public)[player]
    if not (standing and who and who.player):
        raise Missing("no_such_player", _("That player is not in the standings."))
    return {
        **standing_view(standing, who),
        "league": heading(season),
        "results": results_view(season, standing),
        "adjustment": standing.total.adjustment / 100,
    }
