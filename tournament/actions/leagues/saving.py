"""Making, changing and deleting a league."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.actions.leagues import news
from tournament.actions.leagues.events import MOST_EVENTS, choose_only
from tournament.actions.leagues.rules import Rules
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Day, Id, Name
from tournament.models import League, Schedule
from tournament.queries.leagues.events import find_league
from tournament.queries.leagues.fund import has_money_or_a_final, paying_in
from tournament.refusal import Malformed, Missing, Refusal
from tournament.wording.facts import Fact

_MOST_LEAGUES = 500
_ADDED = Fact("league_added", gettext_lazy("Added the league %(name)s."))
_SAVED = Fact("league_saved", gettext_lazy("Saved the league %(name)s."))
_DELETED = Fact("league_deleted", gettext_lazy("Deleted the league %(name)s."))


class SaveLeague(Rules):
    league: Id | None = Field(None, description="Left out: a new league")
    name: Name | None = Field(None, description="A new league needs one")
    public: bool = True
    tournaments: list[Id] = Field([], max_length=MOST_EVENTS, description="All that are chosen by hand")
    first_day: Day | None = None
    last_day: Day | None = None
    by_dates: bool = Field(False, description="Every event from the first day to the last counts")
    schedules: list[Id] = Field([], max_length=200, description="Weekly events that count between those days")


class OfLeague(Body):
    league: Id


class LeagueSaved(TypedDict):
    league: int


@venue_command("league", DIRECTOR, "/leagues/save")
def save_league(context: CommandContext, body: SaveLeague) -> LeagueSaved:
    """Saves a league. In a change, whatever is left out stays as it is."""
    league = find_league(body.league) if body.league else _new_league(body)
    before = news.asking(league) if body.league else set()
    league.name = body.name or league.name
    body.set_on(league)
    for name in body.model_fields_set & {"public", "first_day", "last_day", "by_dates"}:
        setattr(league, name, getattr(body, name))
    if body.given("schedules"):
        league.schedules = _weekly(body.schedules)
    if league.first_day and league.last_day and league.last_day < league.first_day:
        raise Malformed("malformed", _("The last day is before the first."), fields=["last_day"])
    league.save()
    if body.given("tournaments"):
        choose_only(league, body.tournaments)
    context.record((_SAVED if body.league else _ADDED)(name=league.name, league=league.pk))
    news.tell_events(context, league, before)
    return {"league": league.pk}


def _new_league(body: SaveLeague) -> League:
    if body.name is None:
        raise Malformed("malformed", _("Give the league a name."), fields=["name"])
    if League.objects.count() >= _MOST_LEAGUES:
        sentence = _("There can be at most %(most)d leagues. Delete an old one.")
        raise Refusal("too_many", sentence % {"most": _MOST_LEAGUES})
    return League()


def _weekly(ids: list[int]) -> list[int]:
    """One that has been removed still counts, for the days that were played."""
    if Schedule.objects.filter(pk__in=ids).count() != len(set(ids)):
        raise Missing("no_such_schedule", _("There is no such weekly event."))
    return sorted(set(ids))


@venue_command("delete-league", DIRECTOR, "/leagues/delete")
def delete_league(context: CommandContext, body: OfLeague) -> None:
    """Deletes a league with its adjustments. Its events stay."""
    league = find_league(body.league)
    _require_no_fund(league)
    before = news.asking(league)
    context.record(_DELETED(name=league.name))
    league.delete()
    news.tell_events(context, None, before)


def _require_no_fund(league: League) -> None:
    if has_money_or_a_final(league.pk):
        sentence = _("%(name)s has a final, or receipts for its fund, so it must be kept.")
        raise Refusal("has_a_fund", sentence % {"name": league.name})
    if events := paying_in(league.pk):
        sentence = _("Entries to %(name)s pay into this league's fund. Clear that share first.")
        raise Refusal("has_a_fund", sentence % {"name": events[0]})
