"""Choosing a league's events by hand."""

from collections.abc import Collection
from typing import Annotated

from django.utils.translation import gettext_lazy
from pydantic import Field

from tables.batches import batches
from tournament.access.roles import DIRECTOR
from tournament.actions.leagues import news
from tournament.actions.leagues.rules import FormulaText, checked
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id
from tournament.models import League, LeagueEvent, Tournament
from tournament.queries.leagues.events import counts_by_rule, find_league
from tournament.queries.reader import find, no_such_tournament
from tournament.wording.facts import Fact

MOST_EVENTS = 2000  # in one request
_COUNTS = Fact("league_event_counts", gettext_lazy("%(tournament_name)s counts for %(name)s, at %(percent)d%%."))
_TAKEN_OUT = Fact("league_event_taken_out", gettext_lazy("%(tournament_name)s no longer counts for %(name)s."))


class ChooseEvent(Body):
    league: Id
    tournament: Id = Field(description="A flight stands for its main event")
    counts: bool = Field(True, description="False takes it out, whatever the dates and weekly events say")
    percent: Annotated[int, Field(ge=0, le=10_000)] = Field(100, description="Of the formula's points")
    formula: FormulaText = Field("", description="Its own. Blank: the league's")


@venue_command("league-event", DIRECTOR, "/leagues/event")
def choose_event(context: CommandContext, body: ChooseEvent) -> None:
    """Adds an event to a league, or takes it out. `percent` and `formula` stay as they are if left out."""
    league = find_league(body.league)
    event = find(body.tournament)
    event = event.flight_of or event
    before = news.asking(league)
    word = league.chosen.filter(tournament=event).first() or LeagueEvent(league=league, tournament=event)
    word.counts = body.counts
    if body.given("percent"):
        word.percent = body.percent
    if body.given("formula"):
        word.formula = body.formula.strip() and checked(body.formula)
    word.save()
    if not (word.counts or counts_by_rule(league, event.pk)):
        word.delete()
    fact = _COUNTS if body.counts else _TAKEN_OUT
    context.record(fact(name=league.name, league=league.pk, tournament_name=event.name, percent=word.percent))
    news.tell_events(context, league, before)


def choose_only(league: League, tournaments: Collection[int]) -> None:
    """Makes these the events that are chosen by hand. One that already is keeps its own points."""
    mains: dict[int, int] = {}
    for batch in batches(sorted(set(tournaments))):
        rows = Tournament.objects.filter(pk__in=batch).values_list("pk", "flight_of")
        mains |= {pk: main or pk for pk, main in rows}
    if mains.keys() != set(tournaments):
        raise no_such_tournament()
    counted = dict(league.chosen.values_list("tournament", "counts"))
    wanted = set(mains.values())
    for batch in batches([pk for pk, counts in counted.items() if counts != (pk in wanted)]):
        league.chosen.filter(tournament__in=batch).delete()
    LeagueEvent.objects.bulk_create(
        LeagueEvent(league=league, tournament_id=pk) for pk in sorted(wanted) if not counted.get(pk)
    )
