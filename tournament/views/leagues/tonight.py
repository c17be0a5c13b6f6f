"""What each place of an event in play would earn, and who would then qualify."""

from typing_extensions import TypedDict

from tournament.queries.leagues.events import Counted
from tournament.queries.leagues.season import Season
from tournament.queries.leagues.tonight import tonight
from tournament.views.leagues.standings import LeagueStandingView, listed, standing_view


class PlacePointsView(TypedDict):
    place: int
    points: float


class ProjectedView(LeagueStandingView):
    """`rank_before` and `points_tonight` are null for one who had no rank, or who is not playing."""

    rank_before: int | None
    points_tonight: float | None
    still_in: bool


class TonightView(TypedDict):
    """`places` are for one entry and no knockout: the first 100 that are open, and the next to go.

    In `standings`, all who are still in have the points that they would get by going out next.
    """

    tournament: int
    name: str
    percent: int
    players_left: int
    knockout_points: float
    places: list[PlacePointsView]
    standings: list[ProjectedView]
    players: int


def tonight_view(season: Season, event: Counted, first: int | None, q: str = "", *, public: bool) -> TonightView:
    found = tonight(season, event)
    rows: list[ProjectedView] = []
    for one, who in listed(season, found.tally.standings, first, q, public=public):
        season.pause()
        before = season.tally.by_player.get(one.player)
        earned = next((result.points / 100 for result in one.total.results if result.event == event.id), None)
        rows.append(
            {
                **standing_view(one, who),
                "rank_before": before.rank if before else None,
                "points_tonight": earned,
                "still_in": one.player in found.scored.still_in,
            }
        )
    return {
        "tournament": event.id,
        "name": event.name,
        "percent": event.percent,
        "players_left": len(found.scored.still_in),
        "knockout_points": season.league.knockout_points / 100,
        "places": [{"place": score.finish.place, "points": score.points / 100} for score in found.places],
        "standings": rows,
        "players": len(found.tally.standings),
    }
