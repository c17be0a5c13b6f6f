"""Bringing the starting flights together."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from rules.play.flights import Bag, best_bags
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.bags import keep_the_larger, pay_for_bags
from tournament.actions.shared.draws import seat_or_queue
from tournament.actions.shared.players import earlier_entries
from tournament.actions.shared.pool import require_pool_open
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Amount, Counting
from tournament.models import Entry
from tournament.refusal import Malformed, Refusal
from tournament.views.venue.namesakes import NamesakeView, namesakes
from tournament.wording.facts import Fact

_GATHERED_INTO = Fact("gathered_into", gettext_lazy("Gathered into %(name)s."))
_GATHERED = Fact(
    "gathered",
    ngettext_lazy(
        "Gathered %(count)s player. Bags surrendered: %(surrendered)d.",
        "Gathered %(count)s players. Bags surrendered: %(surrendered)d.",
        "count",
    ),
)


class Gathered(TypedDict):
    namesakes: list[NamesakeView]


class Gather(Body):
    surrender_pays: Amount = Field(0, description="From the pool, for each bag that does not go forward")
    level: Counting | None = Field(None, description="The level at which play will start")


@command("gather", DIRECTOR, LIVE, undoable=False, bulk=True)
def gather(changes: TournamentChanges, body: Gather) -> Gathered:
    """Seats here the players bagged in this tournament's finished flights. Each brings their largest stack.

    Replies with the `namesakes` that it took for different people.
    """
    due = changes.tournament.flights.filter(finished_at__isnull=False, gathered=False, cancelled=False)
    flights = changes.context.lock([flight.pk for flight in due])
    if not flights:
        raise Refusal("nothing_to_gather", _("No finished flight is waiting to be gathered."))
    require_pool_open(changes)
    alike = namesakes(changes.tournament)
    bagged = {entry.pk: entry for flight in flights for entry in flight.entries.matching(status=Entry.BAGGED)}
    new, surrendered = _bring_forward(changes, bagged)
    changes.entries.add(new)
    for entry in new:
        changes.ledger.chips("bag", entry.stack or 0, entry)
    seat_or_queue(changes, new)
    pay_for_bags(changes, surrendered, body.surrender_pays)
    for flight in flights:
        flight.tournament.gathered = True
        flight.wrote.add(keys.EVERYTHING)
        flight.record(_GATHERED_INTO(name=changes.tournament.name))
    if body.level:
        _start_at(changes, body.level)
    changes.record(_GATHERED(count=len(new), surrendered=len(surrendered)))
    return {"namesakes": alike}


def _bring_forward(changes: TournamentChanges, bagged: dict[int, Entry]) -> tuple[list[Entry], list[Entry]]:
    """Returns a new entry for each player who has no seat here yet, and the bags that are surrendered."""
    here = earlier_entries(changes, {entry.player_id for entry in bagged.values()})
    largest, smaller = best_bags(Bag(entry.pk, entry.player_id, entry.stack or 0) for entry in bagged.values())
    new = []
    surrendered = [bagged[bag.entry] for bag in smaller]
    for bag in largest:
        earlier = here.get(bag.player, [])
        seated = next((entry for entry in earlier if entry.status in Entry.LIVE), None)
        if seated is None:
            new.append(_carried(changes, bagged[bag.entry], earlier))
        else:
            keep_the_larger(changes, seated, bagged[bag.entry])
            surrendered.append(bagged[bag.entry])
    return new, surrendered


def _carried(changes: TournamentChanges, bag: Entry, earlier: list[Entry]) -> Entry:
    """Returns the entry that plays on with a bag. It takes the bag's bounty, and replaces any earlier entries."""
    for entry in earlier:
        entry.replaced = True
    carried = Entry(
        tournament_id=changes.tournament.pk,
        player_id=bag.player_id,
        name=bag.name,
        anonymous=bag.anonymous,
        status=Entry.PLAYING,
        carried_from_id=bag.pk,
        stack=bag.stack,
        marks=bag.marks,
        bounty=bag.bounty,
    )
    bag.bounty = 0
    return carried


def _start_at(changes: TournamentChanges, level: int) -> None:
    tournament = changes.tournament
    steps = [position for position, step in enumerate(tournament.steps, 1) if step.kind == "level"]
    if level > len(steps):
        raise Malformed(
            "no_such_level",
            ngettext("The structure has only %(count)d level.", "The structure has only %(count)d levels.", len(steps))
            % {"count": len(steps)},
        )
    tournament.set_clock(tournament.clock.jumped(changes.now, tournament.steps, steps[level - 1]))
