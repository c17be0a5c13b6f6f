"""Order on the floor: halts, locks, absences, penalties, and players who leave without a bust."""

from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field

from rules.seating.balancing import seat_of
from tournament.actions.shared.busts import earlier_bust_stands, put_out, require_a_survivor
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import AtTable, OfEntry
from tournament.engine.context import Work, stale
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import Amount, Note, Reason, TableNumber
from tournament.models import Entry, Line


class Switch(OfEntry):
    on: bool
    table: TableNumber | None = None


class Penalty(OfEntry):
    hands: Annotated[int, Field(ge=0, le=200)] = 0
    rounds: Annotated[int, Field(ge=0, le=20)] = 0
    reason: Note = ""


class Leave(OfEntry):
    stack: Amount | None = Field(None, description="The chips that leave play. Left out: the last count")


class Disqualify(Leave):
    reason: Reason


@command("waive-halt", RUNNING)
def waive_halt(work: Work, body: AtTable) -> None:
    """Lets a short table play on."""
    work.floor.put(replace(work.floor.table(body.table), halt_waived=True))
    work.say(_("Table %(table)d plays on short-handed."), table=body.table)


def _mark(work: Work, body: Switch, **marks: Any) -> Entry:
    entry = work.field.one(body.entry, Entry.PLAYING)
    felt = work.floor.table_of(entry.pk)
    work.own_table(body.table or felt.number)
    if body.table not in (None, felt.number):
        raise stale(_("That player is no longer at table %(table)d.") % {"table": body.table})
    if marks.get("locked"):
        marks["seat"] = seat_of(felt, entry.pk)
    work.floor.put(felt.with_player(replace(felt.sitter(entry.pk), **marks)))
    return entry


@command("lock-seat", LIVE)
def lock_seat(work: Work, body: Switch) -> None:
    """For access needs: balancing passes this player over, and the table breaks last."""
    entry = _mark(work, body, locked=body.on)
    work.say(_("%(name)s keeps this seat.") if body.on else _("%(name)s can be moved again."), name=entry.name)


@command("absent", LIVE)
def absent(work: Work, body: Switch) -> None:
    """Marks a player away or back. Their chips stay in the rotation and post blinds."""
    entry = _mark(work, body, absent=body.on)
    work.say(_("%(name)s is away, and posts blinds.") if body.on else _("%(name)s is back."), name=entry.name)


@command("penalty", RUNNING)
def penalty(work: Work, body: Penalty) -> None:
    """A round is one hand for each player now at the table. No hands and no rounds lifts a penalty."""
    entry = work.field.one(body.entry, Entry.PLAYING)
    felt = work.floor.table_of(entry.pk)
    hands = body.hands + body.rounds * len(felt.seated.keys() | {seat_of(felt, entry.pk)})
    work.floor.put(felt.with_player(replace(felt.sitter(entry.pk), penalty_until=hands and felt.hands + hands)))
    work.reason = body.reason
    sentence = (
        _("Penalty for %(name)s. Hands to sit out: %(hands)d.") if hands else _("Lifted the penalty on %(name)s.")
    )
    work.say(sentence, name=entry.name, hands=hands)


def _leave_with_chips(work: Work, body: Leave, kind: str) -> Entry:
    entry = work.field.one(body.entry, *Entry.LIVE)
    require_a_survivor(work, 1)
    put_out(work, entry, kind)
    chips = (entry.stack or work.tournament.starting_stack) if body.stack is None else body.stack
    work.till.chips(kind, -min(chips, work.tournament.chips), entry, work.reason)
    return entry


@command("disqualify", RUNNING)
def disqualify(work: Work, body: Disqualify) -> None:
    """The player takes the next place, and their chips leave play."""
    work.reason = body.reason
    work.say(_("%(name)s is disqualified."), name=_leave_with_chips(work, body, "disqualified").name)


@command("forfeit", RUNNING)
def forfeit(work: Work, body: Leave) -> None:
    """A player gives up a stack, perhaps to re-enter. The chips leave play."""
    work.say(_("%(name)s forfeits the stack."), name=_leave_with_chips(work, body, "forfeit").name)


@command("no-show", LIVE)
def no_show(work: Work, body: Leave) -> None:
    """Someone who never came loses the seat and gets no place. The money stays in until a director voids it."""
    entry = work.field.one(body.entry, *Entry.LIVE)
    require_a_survivor(work, 1)
    require_pool_open(work)
    put_out(work, entry, "no_show")
    earlier_bust_stands(work, entry)
    issued = sum(Line.objects.filter(entry=entry).values_list("chips", flat=True))
    chips = (entry.stack or issued) if body.stack is None else body.stack
    work.till.chips("no_show", -min(chips, work.tournament.chips), entry)
    work.say(_("%(name)s did not show."), name=entry.name)
