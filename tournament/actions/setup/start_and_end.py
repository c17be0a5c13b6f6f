"""Starting a tournament, and ending it early."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import BEFORE, LIVE, command
from tournament.queries.pool import PrizePool
from tournament.refusal import Refusal


@command("start", BEFORE)
def start(changes: TournamentChanges, body: Body) -> None:
    """Closes empty tables, draws the buttons and starts the clock."""
    tournament = changes.tournament
    if tournament.playing < (1 if tournament.waits_for_entries(changes.now) else 2):
        raise Refusal("too_few_players", _("It takes two seated players to start."))
    flights = [] if tournament.flight_of_id else PrizePool(tournament).flights
    if waiting := [flight.name for flight in flights if not flight.gathered and flight.entry_count]:
        raise Refusal("flights_left", _("Finish and gather %(name)s first.") % {"name": waiting[0]})
    tournament.started_at = changes.now
    tournament.set_clock(tournament.clock.resumed(changes.now, tournament.steps))
    for felt in changes.tables.every_table():
        changes.tables.put(
            changes.tables.with_a_button(felt, changes.chance) if felt.players else replace(felt, open=False)
        )
    sentence = ngettext("Started with %(count)d player.", "Started with %(count)d players.", tournament.playing)
    changes.say(sentence, count=tournament.playing)


@command("end", LIVE)
def end(changes: TournamentChanges, body: Body) -> None:
    """Stops with players left: after a deal for all the money, or to call the tournament off."""
    tournament = changes.tournament
    if tournament.to_play_for:
        raise Refusal("money_to_play_for", _("The deal leaves money to play for, so play on to a winner."))
    if tournament.flight_of_id and tournament.playing:
        raise Refusal("not_bagged", _("A flight ends when its players have bagged."))
    tournament.ended = True
    sentence = ngettext(
        "Ended with %(count)d player left.", "Ended with %(count)d players left.", tournament.players_left
    )
    changes.say(sentence, count=tournament.players_left)
