"""Order on the floor: halts, locks, absences, penalties, and players who leave without a bust."""

from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field

from rules.seating.balancing import seat_of
from tournament.actions.shared.busts import earlier_bust_stands, put_out, require_a_survivor
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import AtTable, OfEntry
from tournament.engine.context import TournamentChanges, stale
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
def waive_halt(changes: TournamentChanges, body: AtTable) -> None:
    """Lets a short table play on."""
    changes.tables.put(replace(changes.tables.table(body.table), halt_waived=True))
    changes.say(_("Table %(table)d plays on short-handed."), table=body.table)


def _mark(changes: TournamentChanges, body: Switch, **marks: Any) -> Entry:
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    felt = changes.tables.table_of(entry.pk)
    changes.own_table(body.table or felt.number)
    if body.table not in (None, felt.number):
        raise stale(_("That player is no longer at table %(table)d.") % {"table": body.table})
    if marks.get("locked"):
        marks["seat"] = seat_of(felt, entry.pk)
    changes.tables.put(felt.with_player(replace(felt.sitter(entry.pk), **marks)))
    return entry


@command("lock-seat", LIVE)
def lock_seat(changes: TournamentChanges, body: Switch) -> None:
    """For access needs: balancing passes this player over, and the table breaks last."""
    entry = _mark(changes, body, locked=body.on)
    changes.say(_("%(name)s keeps this seat.") if body.on else _("%(name)s can be moved again."), name=entry.name)


@command("absent", LIVE)
def absent(changes: TournamentChanges, body: Switch) -> None:
    """Marks a player away or back. Their chips stay in the rotation and post blinds."""
    entry = _mark(changes, body, absent=body.on)
    changes.say(_("%(name)s is away, and posts blinds.") if body.on else _("%(name)s is back."), name=entry.name)


@command("penalty", RUNNING)
def penalty(changes: TournamentChanges, body: Penalty) -> None:
    """A round is one hand for each player now at the table. No hands and no rounds lifts a penalty."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    felt = changes.tables.table_of(entry.pk)
    hands = body.hands + body.rounds * len(felt.seated.keys() | {seat_of(felt, entry.pk)})
    changes.tables.put(felt.with_player(replace(felt.sitter(entry.pk), penalty_until=hands and felt.hands + hands)))
    changes.reason = body.reason
    sentence = (
        _("Penalty for %(name)s. Hands to sit out: %(hands)d.") if hands else _("Lifted the penalty on %(name)s.")
    )
    changes.say(sentence, name=entry.name, hands=hands)


def _leave_with_chips(changes: TournamentChanges, body: Leave, kind: str) -> Entry:
    entry = changes.entries.one(body.entry, *Entry.LIVE)
    require_a_survivor(changes, 1)
    put_out(changes, entry, kind)
    chips = (entry.stack or changes.tournament.starting_stack) if body.stack is None else body.stack
    changes.ledger.chips(kind, -min(chips, changes.tournament.chips), entry, changes.reason)
    return entry


@command("disqualify", RUNNING)
def disqualify(changes: TournamentChanges, body: Disqualify) -> None:
    """The player takes the next place, and their chips leave play."""
    changes.reason = body.reason
    changes.say(_("%(name)s is disqualified."), name=_leave_with_chips(changes, body, "disqualified").name)


@command("forfeit", RUNNING)
def forfeit(changes: TournamentChanges, body: Leave) -> None:
    """A player gives up a stack, perhaps to re-enter. The chips leave play."""
    changes.say(_("%(name)s forfeits the stack."), name=_leave_with_chips(changes, body, "forfeit").name)


@command("no-show", LIVE)
def no_show(changes: TournamentChanges, body: Leave) -> None:
    """Someone who never came loses the seat and gets no place. The money stays in until a director voids it."""
    entry = changes.entries.one(body.entry, *Entry.LIVE)
    require_a_survivor(changes, 1)
    require_pool_open(changes)
    put_out(changes, entry, "no_show")
    earlier_bust_stands(changes, entry)
    issued = sum(Line.objects.filter(entry=entry).values_list("chips", flat=True))
    chips = (entry.stack or issued) if body.stack is None else body.stack
    changes.ledger.chips("no_show", -min(chips, changes.tournament.chips), entry)
    changes.say(_("%(name)s did not show."), name=entry.name)
