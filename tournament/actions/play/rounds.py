"""Hand-for-hand play."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.play import hand_for_hand as rounds
from tournament.access.roles import DEALERS, FLOOR
from tournament.engine import keys
from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.journal import Recorded
from tournament.engine.registry import RUNNING, command
from tournament.inputs import MOST_TABLES, Id, TableNumber
from tournament.models import Event
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_BEGUN = Fact("hand_for_hand_begun", gettext_lazy("Hand-for-hand begins."))
_ENDED = Fact("hand_for_hand_ended", gettext_lazy("Hand-for-hand is over, and the clock runs again."))
_ENDED_PAUSED = Fact("hand_for_hand_ended_paused", gettext_lazy("Hand-for-hand is over. The clock stays paused."))
_HAND_ENDED = Fact("hand_ended", gettext_lazy("Table %(table)d has finished round %(round)d."))
_ALL_IN = Fact("all_in", gettext_lazy("All-in and a call at table %(table)d."))
_ROUND_CLOSED = Fact("round_closed", gettext_lazy("Closed round %(round)d."))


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


@command("hand-for-hand", FLOOR, RUNNING)
def hand_for_hand(changes: TournamentChanges, body: HandForHand) -> None:
    """Begins or ends hand-for-hand play. The clock stops meanwhile, and loses two minutes a round."""
    if body.on:
        _begin(changes)
    else:
        _end(changes, body)


def _begin(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    if tournament.round is not None:
        raise Refusal("hand_for_hand", _("Hand-for-hand is on already."))
    tournament.announced_round = _begin_a_round(changes)
    tournament.pause_clock(changes.now)
    changes.record(_BEGUN())


def _end(changes: TournamentChanges, body: HandForHand) -> None:
    tournament = changes.tournament
    _present_round(changes, InRound())
    _require_no_all_in(changes, body)
    tournament.round = None
    if tournament.last_hands is None and _clock_ran_before(changes):
        tournament.resume_clock(changes.now)
        changes.record(_ENDED())
    else:
        changes.record(_ENDED_PAUSED())


@command("end-hand", DEALERS, RUNNING)
def end_hand(changes: TournamentChanges, body: TableInRound) -> None:
    """Hand-for-hand: this table is done. The round closes with the last table."""
    changes.require_own_table(body.table)
    number = _present_round(changes, body)
    felt = changes.tables.table(body.table)
    if felt.round_done == number:
        raise Refusal("already_done", _("Table %(table)d has finished this round already.") % {"table": felt.number})
    changes.tables.put(replace(felt, round_done=number))
    changes.record(_HAND_ENDED(table=felt.number, round=number))
    if not rounds.still_playing(changes.tables.counts(), number, changes.before.busts_this_round):
        _close(changes)


@command("all-in", DEALERS, RUNNING, on_board=False)
def all_in(changes: TournamentChanges, body: TableInRound) -> None:
    """Hand-for-hand: an all-in and a call, with the cards held until the other tables are done."""
    changes.require_own_table(body.table)
    felt = changes.tables.table(body.table)
    changes.tables.put(replace(felt, round_all_in=_present_round(changes, body)))
    changes.record(_ALL_IN(table=body.table))


@command("end-round", FLOOR, RUNNING)
def end_round(changes: TournamentChanges, body: EndRound) -> None:
    """Closes the round of hand-for-hand for all tables."""
    number = _present_round(changes, body)
    _require_no_all_in(changes, body)
    _close(changes)
    changes.record(_ROUND_CLOSED(round=number))


def _require_no_all_in(changes: TournamentChanges, body: Ending) -> None:
    """Refuses while a table is all-in that the sender did not know of."""
    if body.all_in is None:
        return
    for table in rounds.all_in(changes.tables.counts(), changes.tournament.round):
        if table not in body.all_in:
            sentence = _("Table %(table)d is all-in. Record any bust there, then finish its hand.")
            raise Refusal("all_in", sentence % {"table": table})


def _clock_ran_before(changes: TournamentChanges) -> bool:
    """Whether the clock was running when hand-for-hand was announced."""
    first_round = keys.hand_for_hand_round(changes.tournament.announced_round)
    began = Event.objects.filter(tournament=changes.tournament, command="hand-for-hand")
    event = began.filter(wrote__contains=keys.within(first_round)).order_by("version").last()
    return event is None or bool(Recorded.read(event.changes).tournament.was.get("anchor", {}).get("running"))


def _present_round(changes: TournamentChanges, body: InRound) -> int:
    """Returns the round being played, or refuses if there is none or the sender meant another."""
    number = changes.tournament.round
    if body.given("round") and body.round != number:
        raise stale(_("That round of hand-for-hand is over."))
    if number is None:
        raise Refusal("not_hand_for_hand", _("Play is not hand-for-hand."))
    changes.read.add(keys.field("round"))
    return number


def _close(changes: TournamentChanges) -> None:
    changes.tournament.set_clock(changes.tournament.clock.less_one_hand(changes.now, changes.tournament.steps))
    _begin_a_round(changes)


def _begin_a_round(changes: TournamentChanges) -> int:
    number = changes.tournament.last_round + 1
    changes.tournament.round = number
    changes.tournament.last_round = number
    changes.wrote.add(keys.hand_for_hand_round(number))
    return number
