"""Halts, locks, absences, penalties, and players who leave without a bust."""

from dataclasses import replace
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.seating.balancing import seat_of
from rules.table.felt import Felt
from tournament.access.roles import DEALERS, DIRECTOR, FLOOR
from tournament.actions.shared.busts import earlier_bust_stands, put_out, require_a_survivor
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import AtTable, OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import Amount, Note, Reason, TableNumber
from tournament.models import Entry, Line
from tournament.wording.facts import Fact

_HALT_WAIVED = Fact("halt_waived", gettext_lazy("Table %(table)d plays on short-handed."))
_SEAT_LOCKED = Fact("seat_locked", gettext_lazy("%(entry)s keeps this seat."))
_SEAT_UNLOCKED = Fact("seat_unlocked", gettext_lazy("%(entry)s can be moved again."))
_AWAY = Fact("away", gettext_lazy("%(entry)s is away, and posts blinds."))
_BACK = Fact("back", gettext_lazy("%(entry)s is back."))
_PENALISED = Fact("penalised", gettext_lazy("Penalty for %(entry)s. Hands to sit out: %(hands)d."))
_PENALTY_LIFTED = Fact("penalty_lifted", gettext_lazy("Lifted the penalty on %(entry)s."))
_DISQUALIFIED = Fact("disqualified", gettext_lazy("%(entry)s is disqualified."))
_FORFEITED = Fact("forfeited", gettext_lazy("%(entry)s forfeits the stack."))
_NO_SHOW = Fact("no_show", gettext_lazy("%(entry)s did not show."))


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


@command("waive-halt", FLOOR, RUNNING, on_board=False)
def waive_halt(changes: TournamentChanges, body: AtTable) -> None:
    """Lets a short table play on."""
    changes.tables.put(replace(changes.tables.table(body.table), halt_waived=True))
    changes.record(_HALT_WAIVED(table=body.table))


@command("lock-seat", FLOOR, LIVE)
def lock_seat(changes: TournamentChanges, body: Switch) -> None:
    """For access needs: balancing passes this player over, and the table breaks last."""
    felt = _their_table(changes, body)
    sitter = replace(felt.sitter(body.entry), locked=body.on)
    if body.on:  # a player who is still walking gets a seat now
        sitter = replace(sitter, seat=seat_of(felt, body.entry))
    changes.tables.put(felt.with_player(sitter))
    changes.record((_SEAT_LOCKED if body.on else _SEAT_UNLOCKED)(entry=body.entry))


@command("absent", DEALERS, LIVE, on_board=False)
def absent(changes: TournamentChanges, body: Switch) -> None:
    """Marks a player away or back. Their chips stay in the rotation and post blinds."""
    felt = _their_table(changes, body)
    changes.tables.put(felt.with_player(replace(felt.sitter(body.entry), absent=body.on)))
    changes.record((_AWAY if body.on else _BACK)(entry=body.entry))


def _their_table(changes: TournamentChanges, body: Switch) -> Felt:
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    felt = changes.tables.table_of(entry.pk)
    changes.require_own_table(body.table or felt.number)
    if body.table not in (None, felt.number):
        raise stale(_("That player is no longer at table %(table)d.") % {"table": body.table})
    return felt


@command("penalty", FLOOR, RUNNING, on_board=False)
def penalty(changes: TournamentChanges, body: Penalty) -> None:
    """A round is one hand for each player now at the table. No hands and no rounds lifts a penalty."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    felt = changes.tables.table_of(entry.pk)
    players = len(felt.seated.keys() | {seat_of(felt, entry.pk)})  # the player counts even while walking
    hands = body.hands + body.rounds * players
    until = felt.hands + hands if hands else 0
    changes.tables.put(felt.with_player(replace(felt.sitter(entry.pk), penalty_until=until)))
    changes.reason = body.reason
    changes.record(_PENALISED(entry=entry.pk, hands=hands) if hands else _PENALTY_LIFTED(entry=entry.pk))


@command("disqualify", DIRECTOR, RUNNING)
def disqualify(changes: TournamentChanges, body: Disqualify) -> None:
    """The player takes the next place, and their chips leave play."""
    changes.reason = body.reason
    _leave_with_chips(changes, body, "disqualified")
    changes.record(_DISQUALIFIED(entry=body.entry))


@command("forfeit", FLOOR, RUNNING)
def forfeit(changes: TournamentChanges, body: Leave) -> None:
    """A player gives up a stack, perhaps to re-enter. The chips leave play."""
    _leave_with_chips(changes, body, "forfeit")
    changes.record(_FORFEITED(entry=body.entry))


def _leave_with_chips(changes: TournamentChanges, body: Leave, kind: str) -> None:
    entry = changes.entries.one(body.entry, *Entry.LIVE)
    require_a_survivor(changes, 1)
    put_out(changes, entry, kind)
    chips = (entry.stack or changes.tournament.starting_stack) if body.stack is None else body.stack
    changes.ledger.chips(kind, -min(chips, changes.tournament.chips), entry, changes.reason)


@command("no-show", FLOOR, LIVE)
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
    changes.record(_NO_SHOW(entry=entry.pk))
