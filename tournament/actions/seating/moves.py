"""Moving one player, and checking them in."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.seating.balancing import opened_last, seat_map, seat_of, worst_position
from rules.table.felt import Departure, Sitter
from tournament.access.roles import DEALERS
from tournament.actions.shared.seats import must_check_in, note_departures, require_free, sit_down, stand_up, where
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import SeatNumber, TableNumber
from tournament.models import Entry
from tournament.refusal import Forbidden, Refusal
from tournament.wording.facts import Fact

_MOVED = Fact(
    "moved",
    gettext_lazy("%(entry)s moves from table %(from_table)d, seat %(from_seat)d to table %(table)d, seat %(seat)d."),
)
_ARRIVED = Fact("arrived", gettext_lazy("%(entry)s is in seat %(seat)d at table %(table)d."))


class Move(OfEntry):
    to_table: TableNumber
    to_seat: SeatNumber | None = Field(None, description="Left out: the worst position, or in stud the seat left last")
    from_table: TableNumber | None = None
    arrived: bool = Field(False, description="The player has sat down there, and needs no check-in")


class Arrive(OfEntry):
    table: TableNumber | None = None
    absent: bool = Field(False, description="Only the chips have come, and they post blinds")


@command("move", DEALERS, LIVE)
def move(changes: TournamentChanges, body: Move) -> None:
    """Makes a balancing move, ordered or the floor's own."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    source = changes.tables.table_of(entry.pk)
    changes.require_own_table(body.from_table or source.number, body.to_table)
    there = source.number == body.to_table
    if body.arrived and changes.by_tablet:
        changes.require_own_table(body.to_table)
    if body.from_table not in (None, source.number):
        if there and body.arrived and source.sitter(entry.pk).incoming:  # the other dealer has just sent them
            arrive(changes, Arrive(entry=entry.pk))
            return
        sentence = _("%(name)s is no longer at table %(table)d.") % {"name": entry.name, "table": body.from_table}
        raise stale(sentence, already=there)
    if changes.by_tablet:
        _require_an_order(changes, body, source.number)
    if there and body.to_seat is None:
        raise Refusal("same_table", _("%(name)s is at that table already. Name a seat.") % {"name": entry.name})
    if there and source.sitter(entry.pk).seat == body.to_seat:
        raise Refusal("same_seat", _("%(name)s is in that seat already.") % {"name": entry.name})
    sitter = stand_up(changes, source, entry.pk)
    target = changes.tables.table(body.to_table)
    require_free(target, body.to_seat)
    if there:
        sit_down(changes, target, replace(sitter, seat=body.to_seat, mover=sitter.mover and sitter.incoming))
    else:
        _cross_the_room(changes, body, source.number, sitter)
    changes.release_claim(f"balance:{source.number}")
    changes.record(_MOVED(from_table=source.number, from_seat=sitter.seat, **where(changes, entry)))


def _cross_the_room(changes: TournamentChanges, body: Move, source: int, sitter: Sitter) -> None:
    """Seats a player at another table. One who must still check in gets the worst position only on arrival."""
    target = changes.tables.table(body.to_table)
    running = changes.tournament.running
    walks = must_check_in(changes, target) and not body.arrived
    seat = body.to_seat
    if seat is None and changes.tournament.stud_only:
        ordered = {(m.entry, m.to_table): m.to_seat for m in changes.before.plan.moves.get(source, ())}
        seat = ordered.get((body.entry, target.number)) or opened_last(target, seat_map(target))
    elif seat is None and not walks:
        seat = worst_position(target, seat_map(target))
    since = changes.now if running else 0
    sit_down(changes, target, replace(sitter, seat=seat, incoming=walks, mover=running, since=since))
    if not (changes.by_tablet and changes.caller.table == source):  # that dealer has just sent them, and knows
        seat = seat_of(changes.tables.table(body.to_table), sitter.entry)
        note_departures(changes, [Departure(sitter.entry, source, sitter.seat or 0, body.to_table, seat)])


def _require_an_order(changes: TournamentChanges, body: Move, source: int) -> None:
    orders = changes.before.plan.at_table.get(source, [])
    if not any((o.get("entry"), o.get("to_table")) == (body.entry, body.to_table) for o in orders):
        if body.from_table:
            raise stale(_("That move is no longer ordered. Call the floor if the player has left."))
        raise Forbidden("not_ordered", _("A tablet can only carry out a move that is ordered."))
    if body.to_seat:
        raise Forbidden("not_ordered", _("Only the floor can name the seat."))


@command("arrive", DEALERS, RUNNING)
def arrive(changes: TournamentChanges, body: Arrive) -> None:
    """Checks an incoming player in."""
    entry = changes.entries.one(body.entry, Entry.PLAYING)
    felt = changes.tables.table_of(entry.pk)
    changes.require_own_table(body.table or felt.number)
    if body.table not in (None, felt.number):
        raise stale(_("%(name)s is no longer coming to table %(table)d.") % {"name": entry.name, "table": body.table})
    sitter = felt.sitter(entry.pk)
    seat = seat_of(felt, entry.pk)
    if not sitter.incoming:
        raise Refusal("not_incoming", _("%(name)s is checked in already.") % {"name": entry.name})
    changes.tables.put(felt.with_player(replace(sitter, seat=seat, incoming=False, absent=body.absent)))
    changes.release_claim(f"late:{entry.pk}")
    changes.record(_ARRIVED(entry=entry.pk, seat=seat, table=felt.number))
