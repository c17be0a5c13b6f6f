"""Making a league's final, and keeping its pool level with the fund."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from rules.leagues.stacks import stack_for
from rules.play.clock import before_the_start
from tournament import instants
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.fund import bring_the_fund_in, require_the_funds_currency
from tournament.actions.shared.pool import require_pool_open
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges, stale
from tournament.engine.registry import LIVE, command, venue_command
from tournament.inputs import LARGEST_TOTAL, Counting, Id, Name, Positive, Small, Start
from tournament.languages import as_the_venue
from tournament.models import League, Tournament
from tournament.models.schedule import COPIED
from tournament.models.tournament import new_epoch
from tournament.queries.leagues.events import find_league
from tournament.queries.leagues.final import usual_model
from tournament.queries.leagues.fund import currency_of
from tournament.queries.leagues.season import Season, season_of
from tournament.queries.reader import find
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_MADE = Fact("made_as_final", gettext_lazy("Created %(name)s as a league's final."))
_ADDED = Fact("league_final_made", gettext_lazy("Made the final of the league %(name)s."))
_REPLACED = Fact("final_replaced", gettext_lazy("The league has made another final."))

# A final is a free freezeout whose prizes come from its own pool, whatever the event that it is modelled on.
_OF_A_FINAL = {
    **dict.fromkeys(("buy_in", "fee", "staff_share", "bounty", "fund_share", "guarantee", "re_entries"), 0),
    **dict.fromkeys(("fund_league", "rebuy", "add_on", "seat_value", "reservations"), None),
    **dict.fromkeys(("prizes", "min_cash", "first_prize"), None),
    "bounty_kind": "flat",
}


class MakeFinal(Body):
    league: Id
    name: Name | None = Field(None, description="Left out: after the league")
    like: Id | None = Field(None, description="The event whose settings and levels it takes. Left out: the latest")
    starts_at: Start | None = None
    starting_stack: Positive | None = Field(None, description="Left out: that of `like`")
    chips_per_point: Small = Field(0, description="On top of the starting stack")
    smallest_chip: Counting = Field(1, description="The chips for points are rounded to it")


class FinalMade(TypedDict):
    tournament: int


@venue_command("league-final", DIRECTOR, "/leagues/final")
def make_final(context: CommandContext, body: MakeFinal) -> FinalMade:
    """Makes a free tournament for the league's qualifiers, with the fund as its pool. They enter as they turn up."""
    league = find_league(body.league)
    _make_way(context, league)
    season = season_of(league)
    final = _new_final(season, body, context.now)
    _size_it(final, season)
    final.save()
    changes = context.adopt(final)
    changes.record(_MADE(name=final.name))
    bring_the_fund_in(changes)
    context.record(_ADDED(name=league.name, league=league.pk, tournament=final.pk))
    return {"tournament": final.pk}


def _make_way(context: CommandContext, league: League) -> None:
    """Refuses while an earlier final is to be played. A cancelled one must stay so, or it would take the fund again."""
    for earlier in context.lock(list(league.finals.values_list("pk", flat=True))):
        if earlier.tournament.finished_at is None:
            sentence = _("The league has a final already: %(name)s.") % {"name": earlier.tournament.name}
            raise Refusal("has_a_final", sentence)
        if earlier.tournament.cancelled:
            earlier.wrote.add(keys.EVERYTHING)
            earlier.record(_REPLACED())


def _new_final(season: Season, body: MakeFinal, now: int) -> Tournament:
    league = season.league
    like = find(body.like) if body.like else usual_model(season)
    if like is None:
        sentence = _("The league has no event yet, so choose one whose settings the final takes.")
        raise Malformed("malformed", sentence, fields=["like"])
    like = like.flight_of or like
    final = Tournament(
        name=body.name or _usual_name(league),
        epoch=new_epoch(),
        created_at=now,
        starts_at=instants.of(body.starts_at) if body.starts_at else None,
        seating_open=False,  # it may be weeks away, so it holds no table
        room_id=like.room_id,
        final_of=league,
        chips_per_point=body.chips_per_point,
        smallest_chip=body.smallest_chip,
        **{name: getattr(like, name) for name in COPIED} | _OF_A_FINAL,
    )
    final.starting_stack = body.starting_stack or like.starting_stack
    final.set_clock(before_the_start(now, final.steps))
    if (currency := currency_of(league.pk)) and currency != (like.currency, like.digits):
        final.currency, final.digits = currency
        final.payout_unit = 10**final.digits
    return final


def _size_it(final: Tournament, season: Season) -> None:
    """Expects the qualifiers, or refuses stacks that the ledger could not hold for them all."""
    points = [standing.points for standing in season.standings if standing.qualifies]
    chips = sum(stack_for(one, final.starting_stack, final.chips_per_point, final.smallest_chip) for one in points)
    if chips > LARGEST_TOTAL:
        raise Malformed("total_too_large", _("That is too many chips for so many points."), fields=["chips_per_point"])
    final.expected = len(points) if len(points) > 1 else None


@command("take-fund", DIRECTOR, LIVE)
def take_fund(changes: TournamentChanges, body: Body) -> None:
    """Moves into a final's pool what the league's fund has gained since, or gives back what refunds have cost it."""
    league = changes.tournament.final_of
    if league is None:
        raise Refusal("not_a_final", _("This tournament is not a league's final."))
    require_pool_open(changes)
    require_the_funds_currency(league, changes.tournament)
    if not bring_the_fund_in(changes):
        raise stale(_("The pool has all that the fund holds."), already=True)


@as_the_venue()
def _usual_name(league: League) -> str:
    return _("%(league)s final") % {"league": league.name[:80]}
