"""Bringing the starting flights together."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from rules.play.flights import Bag, best_bags
from tournament.actions.shared.bags import keep_the_larger, pay_for_bags
from tournament.actions.shared.draws import seat_or_queue
from tournament.actions.shared.players import earlier_entries
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Amount, Counting
from tournament.models import Entry, Player
from tournament.refusal import Malformed, Refusal
from tournament.views.venue.namesakes import namesakes


class Gather(Body):
    surrender_pays: Amount = Field(0, description="From the pool, for each bag that does not go forward")
    level: Counting | None = Field(None, description="The level at which play will start")


@command("gather", LIVE, undoable=False)
def gather(changes: TournamentChanges, body: Gather) -> None:
    """Seats here the players bagged in this tournament's finished flights. Each brings their largest stack.

    Replies with the `namesakes` that it took for different people.
    """
    flights = changes.context.lock(
        [f.pk for f in changes.tournament.flights.filter(finished_at__isnull=False, gathered=False)]
    )
    if not flights:
        raise Refusal("nothing_to_gather", _("No finished flight is waiting to be gathered."))
    require_pool_open(changes)
    changes.context.reply["namesakes"] = namesakes(changes.tournament)
    bagged = {entry.pk: entry for flight in flights for entry in flight.entries.matching(status=Entry.BAGGED)}
    players = Player.objects.in_bulk({entry.player_id for entry in bagged.values()})
    here = earlier_entries(changes, list(players.values()))
    forward, surrendered = best_bags(Bag(e.pk, e.player_id, e.stack or 0) for e in bagged.values())
    new = []
    for bag in forward:
        seated = next((e for e in here.get(bag.player, []) if e.status in Entry.LIVE), None)
        if seated is None:
            new.append(_carried(changes, bagged[bag.entry], here.get(bag.player, [])))
        else:
            surrendered.append(keep_the_larger(changes, seated, bagged[bag.entry]))
    changes.entries.add(new)
    for entry in new:
        changes.ledger.chips("bag", entry.stack or 0, entry)
    seat_or_queue(changes, new)
    pay_for_bags(changes, [bagged[bag.entry] for bag in surrendered], body.surrender_pays)
    for flight in flights:
        flight.tournament.gathered = True
        flight.wrote.add("everything")
        flight.say(_("Gathered into %(name)s."), name=changes.tournament.name)
    if body.level:
        _start_at(changes, body.level)
    sentence = ngettext(
        "Gathered %(count)d player. Bags surrendered: %(left)d.",
        "Gathered %(count)d players. Bags surrendered: %(left)d.",
        len(new),
    )
    changes.say(sentence, count=len(new), left=len(surrendered))


def _carried(changes: TournamentChanges, bag: Entry, earlier: list[Entry]) -> Entry:
    for entry in earlier:
        entry.replaced = True
    entry = Entry(tournament=changes.tournament, player_id=bag.player_id, name=bag.name, anonymous=bag.anonymous)
    entry.status, entry.carried_from, entry.stack, entry.marks = Entry.PLAYING, bag, bag.stack, bag.marks
    entry.bounty, bag.bounty = bag.bounty, 0
    return entry


def _start_at(changes: TournamentChanges, level: int) -> None:
    tournament = changes.tournament
    steps = [position for position, step in enumerate(tournament.steps, 1) if step.kind == "level"]
    if level > len(steps):
        raise Malformed("no_such_level", _("The structure has only %(count)d levels.") % {"count": len(steps)})
    tournament.set_clock(tournament.clock.jumped(changes.now, tournament.steps, steps[level - 1]))
