"""Tells the events that are not over when a league begins or ceases to count their knockouts."""

from django.utils.translation import gettext_lazy

from tournament.engine.context import CommandContext
from tournament.models import League, Tournament
from tournament.queries.leagues.events import events_of, uses_knockouts
from tournament.wording.facts import Fact

_CHANGED = Fact("league_changed", gettext_lazy("A league has changed whether it counts this event's knockouts."))


def asking(league: League) -> set[int]:
    """Returns the main events, not yet over, whose knockouts this league counts."""
    live = [event for event in events_of(league) if event.counts and event.status != "finished"]
    return {event.id for event in live if uses_knockouts(league, event.formula)}


def tell_events(context: CommandContext, league: League | None, before: set[int]) -> None:
    """`before` is what `asking` gave before the change. A deleted league is None."""
    mains = before ^ (asking(league) if league else set())
    flights = Tournament.objects.filter(flight_of__in=mains, finished_at=None).values_list("pk", flat=True)
    for changes in context.lock([*mains, *flights]):
        changes.record(_CHANGED())
