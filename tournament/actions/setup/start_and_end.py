"""Starting a tournament, and ending it early."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.setup.first_tables import OpenSeating, draw_those_entered
from tournament.actions.shared.fund import bring_the_fund_in
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import BEFORE, LIVE, command
from tournament.queries.leagues.events import counts_knockouts
from tournament.queries.pool import PrizePool
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_STARTED = Fact("started", ngettext_lazy("Started with %(count)s player.", "Started with %(count)s players.", "count"))
_ENDED = Fact(
    "ended", ngettext_lazy("Ended with %(count)s player left.", "Ended with %(count)s players left.", "count")
)


@command("start", DIRECTOR, BEFORE, bulk=True)
def start(changes: TournamentChanges, body: Body) -> None:
    """Closes empty tables, draws the buttons and starts the clock. A final takes what its league's fund has gained."""
    tournament = changes.tournament
    fewest = 1 if tournament.waits_for_entries(changes.now) else 2
    if tournament.playing < fewest:
        raise Refusal("too_few_players", _("It takes two seated players to start."))
    flights = [] if tournament.flight_of_id else PrizePool(tournament).flights
    if waiting := [flight.name for flight in flights if not flight.gathered and flight.entry_count]:
        raise Refusal("flights_left", _("Finish and gather %(name)s first.") % {"name": waiting[0]})
    if not tournament.seating_open:
        draw_those_entered(changes, OpenSeating())
        changes.entries.recount()
    tournament.started_at = changes.now
    tournament.counts_knockouts = counts_knockouts(tournament)
    tournament.resume_clock(changes.now)
    for felt in changes.tables.every_table():
        if felt.players:
            changes.tables.put(changes.tables.with_a_button(felt, changes.chance))
        else:
            changes.tables.put(replace(felt, open=False))
    changes.record(_STARTED(count=tournament.playing))
    bring_the_fund_in(changes)


@command("end", DIRECTOR, LIVE)
def end(changes: TournamentChanges, body: Body) -> None:
    """Stops with players left: after a deal for all the money, or to call the tournament off."""
    tournament = changes.tournament
    if tournament.to_play_for:
        raise Refusal("money_to_play_for", _("The deal leaves money to play for, so play on to a winner."))
    if tournament.flight_of_id and tournament.playing:
        raise Refusal("not_bagged", _("A flight ends when its players have bagged."))
    tournament.ended = True
    changes.record(_ENDED(count=tournament.players_left))
