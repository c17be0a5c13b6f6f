"""Tells the events in play when a league begins or ceases to count their knockouts."""

from django.utils.translation import gettext_lazy

from tournament.engine.context import CommandContext
from tournament.models import League, Tournament
from tournament.queries.leagues.events import counts_knockouts, events_of, uses_knockouts
from tournament.wording.facts import Fact

_COUNTED = Fact("knockouts_counted", gettext_lazy("A league now counts this event's knockouts."))
_NOT_COUNTED = Fact("knockouts_not_counted", gettext_lazy("No league counts this event's knockouts any more."))


def asking(league: League) -> set[int]:
    """Returns the main events, not yet over, whose knockouts this league counts."""
    live = [event for event in events_of(league) if event.counts and event.status != "finished"]
    return {event.id for event in live if uses_knockouts(league, event.formula)}


def tell_events(context: CommandContext, league: League | None, before: set[int]) -> None:
    """`before` is what `asking` gave before the change. A deleted league is None."""
    mains = before ^ (asking(league) if league else set())
    running = Tournament.objects.filter(finished_at=None, started_at__isnull=False)  # the others ask as they start
    affected = [pk for pk, main in running.values_list("pk", "flight_of") if (main or pk) in mains]
    for changes in context.lock(affected):
        counts = counts_knockouts(changes.tournament)  # another league may count them too
        if counts != changes.tournament.counts_knockouts:
            changes.tournament.counts_knockouts = counts
            changes.record(_COUNTED() if counts else _NOT_COUNTED())
