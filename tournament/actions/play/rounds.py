"""Hand-for-hand play."""

from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import Field

from rules.play import hand_for_hand as rounds
from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import RUNNING, command
from tournament.inputs import MOST_TABLES, Id, TableNumber
from tournament.models import Event
from tournament.refusal import Refusal


class InRound(Body):
    round: Id | None = None


class Ending(Body):
    all_in: list[TableNumber] | None = Field(
        None, max_length=MOST_TABLES, description="A guard: refused while any other table's all-in is being played out"
    )


class HandForHand(Ending):
    on: bool


class EndRound(InRound, Ending):
    pass


class TableInRound(InRound, AtTable):
    pass


@command("hand-for-hand", RUNNING)
def hand_for_hand(changes: TournamentChanges, body: HandForHand) -> None:
    """Begins or ends hand-for-hand play. The clock stops meanwhile, and loses two minutes a round."""
    tournament = changes.tournament
    if not body.on:
        _round(changes, InRound())
        _require_no_all_in(changes, body)
        tournament.round = None
        if tournament.last_hands is None and _clock_ran_before(changes):
            tournament.set_clock(tournament.clock.resumed(changes.now, tournament.steps))
            changes.say(_("Hand-for-hand is over, and the clock runs again."))
        else:
            changes.say(_("Hand-for-hand is over. The clock stays paused."))
        return
    if tournament.round is not None:
        raise Refusal("hand_for_hand", _("Hand-for-hand is on already."))
    tournament.announced_round = _begin_a_round(changes)
    tournament.set_clock(tournament.clock.paused(changes.now, tournament.steps))
    changes.say(_("Hand-for-hand begins."))


@command("end-hand", RUNNING)
def end_hand(changes: TournamentChanges, body: TableInRound) -> None:
    """Hand-for-hand: this table is done. The round closes with the last table."""
    changes.own_table(body.table)
    number, felt = _round(changes, body), changes.tables.table(body.table)
    if felt.round_done == number:
        raise Refusal("already_done", _("Table %(table)d has finished this round already.") % {"table": felt.number})
    changes.tables.put(replace(felt, round_done=number))
    changes.say(_("Table %(table)d has finished round %(round)d."), table=felt.number, round=number)
    if not rounds.still_playing(changes.tables.counts(), number, changes.before.busts_this_round):
        _close(changes)


@command("all-in", RUNNING)
def all_in(changes: TournamentChanges, body: TableInRound) -> None:
    """Hand-for-hand: an all-in and a call, with the cards held until the other tables are done."""
    changes.own_table(body.table)
    changes.tables.put(replace(changes.tables.table(body.table), round_all_in=_round(changes, body)))
    changes.say(_("All-in and a call at table %(table)d."), table=body.table)


@command("end-round", RUNNING)
def end_round(changes: TournamentChanges, body: EndRound) -> None:
    """Closes the round of hand-for-hand for all tables."""
    changes.say(_("Closed round %(round)d."), round=_round(changes, body))
    _require_no_all_in(changes, body)
    _close(changes)


def _require_no_all_in(changes: TournamentChanges, body: Ending) -> None:
    if body.all_in is None:
        return
    for table in rounds.all_in(changes.tables.counts(), changes.tournament.round):
        if table not in body.all_in:
            sentence = _("Table %(table)d is all-in. Record any bust there, then finish its hand.")
            raise Refusal("all_in", sentence % {"table": table})


def _clock_ran_before(changes: TournamentChanges) -> bool:
    began = Event.objects.filter(tournament=changes.tournament, command="hand-for-hand")
    event = began.filter(wrote__contains=f" round:{changes.tournament.announced_round} ").order_by("version").last()
    return event is None or bool(event.changes["tournament"][0].get("anchor", {}).get("running"))


def _round(changes: TournamentChanges, body: InRound) -> int:
    number = changes.tournament.round
    if body.given("round") and body.round != number:
        raise stale(_("That round of hand-for-hand is over."))
    if number is None:
        raise Refusal("not_hand_for_hand", _("Play is not hand-for-hand."))
    changes.read.add("field:round")
    return number


def _close(changes: TournamentChanges) -> None:
    changes.tournament.set_clock(changes.tournament.clock.less_one_hand(changes.now, changes.tournament.steps))
    _begin_a_round(changes)


def _begin_a_round(changes: TournamentChanges) -> int:
    number = changes.tournament.round = changes.tournament.last_round = changes.tournament.last_round + 1
    changes.wrote.add(f"round:{number}")
    return number
