"""A league's final: who has qualified for it, and for what stack."""

from rules.leagues.season import Standing
from rules.leagues.stacks import stack_for
from tournament.models import Tournament
from tournament.queries.leagues.events import find_league
from tournament.queries.leagues.season import Season, season_of


class Qualifying:
    """The standings as they are now, for a final. `entered_at` is the final itself, or one of its flights."""

    def __init__(self, final: Tournament, entered_at: Tournament) -> None:
        self.league = find_league(final.final_of_id or 0)
        self._tally = season_of(self.league).tally
        self._terms = entered_at.starting_stack, final.chips_per_point, final.smallest_chip

    @property
    def standings(self) -> list[Standing]:
        return self._tally.standings

    def qualifies(self, player: int) -> bool:
        standing = self._tally.by_player.get(player)
        return standing is not None and standing.qualifies

    def stack_of(self, player: int) -> int:
        standing = self._tally.by_player.get(player)
        return stack_for(standing.points if standing else 0, *self._terms)


def usual_model(season: Season) -> Tournament | None:
    """Returns the event whose settings a final takes: the league's latest that has begun, or else its latest."""
    events = [event for event in season.events if event.counts]
    begun = [event for event in events if event.status != "registering"]
    return Tournament.objects.get(pk=(begun or events)[-1].id) if events else None
