"""Moving one player, and checking them in."""

from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import Field

from rules.seating.balancing import seat_map, seat_of, worst_position
from rules.table.felt import Departure, Sitter
from tournament.actions.shared.seats import must_check_in, note_departures, require_free, sit_down, stand_up, where
from tournament.engine.bodies import OfEntry
from tournament.engine.context import Work, stale
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import SeatNumber, TableNumber
from tournament.models import Entry
from tournament.refusal import Forbidden, Refusal


class Move(OfEntry):
    to_table: TableNumber
    to_seat: SeatNumber | None = Field(None, description="Left out: the worst position")
    from_table: TableNumber | None = None
    arrived: bool = Field(False, description="The player has sat down there, and needs no check-in")


class Arrive(OfEntry):
    table: TableNumber | None = None
    absent: bool = Field(False, description="Only the chips have come, and they post blinds")


@command("move", LIVE)
def move(work: Work, body: Move) -> None:
    """A balancing move, ordered or the floor's own."""
    entry = work.field.one(body.entry, Entry.PLAYING)
    source = work.floor.table_of(entry.pk)
    work.own_table(body.from_table or source.number, body.to_table)
    there = source.number == body.to_table
    if body.arrived and work.by_tablet:
        work.own_table(body.to_table)
    if body.from_table not in (None, source.number):
        if there and body.arrived and source.sitter(entry.pk).incoming:  # the other dealer has just sent them
            arrive(work, Arrive(entry=entry.pk))
            return
        sentence = _("%(name)s is no longer at table %(table)d.") % {"name": entry.name, "table": body.from_table}
        raise stale(sentence, already=there)
    if work.by_tablet:
        _require_an_order(work, body, source.number)
    if there and body.to_seat is None:
        raise Refusal("same_table", _("%(name)s is at that table already. Name a seat.") % {"name": entry.name})
    if there and source.sitter(entry.pk).seat == body.to_seat:
        raise Refusal("same_seat", _("%(name)s is in that seat already.") % {"name": entry.name})
    sitter = stand_up(work, source, entry.pk)
    target = work.floor.table(body.to_table)
    require_free(target, body.to_seat)
    if there:
        sit_down(work, target, replace(sitter, seat=body.to_seat, mover=sitter.mover and sitter.incoming))
    else:
        _cross_the_room(work, body, source.number, sitter)
    work.release_claim(f"balance:{source.number}")
    sentence = _("%(name)s moves from table %(source)d, seat %(left)d to table %(table)d, seat %(seat)d.")
    work.say(sentence, source=source.number, left=sitter.seat, **where(work, entry))


def _cross_the_room(work: Work, body: Move, source: int, sitter: Sitter) -> None:
    target, running = work.floor.table(body.to_table), work.tournament.running
    walks = must_check_in(work, target) and not body.arrived
    seat = body.to_seat or (None if walks else worst_position(target, seat_map(target)))
    sit_down(work, target, replace(sitter, seat=seat, incoming=walks, mover=running, since=work.now * running))
    if not (work.by_tablet and work.caller.table == source):  # that dealer has just sent them, and knows
        seat = seat_of(work.floor.table(body.to_table), sitter.entry)
        note_departures(work, [Departure(sitter.entry, source, sitter.seat or 0, body.to_table, seat)])


def _require_an_order(work: Work, body: Move, source: int) -> None:
    orders = work.before.plan.at_table.get(source, [])
    if not any((o.get("entry"), o.get("to_table")) == (body.entry, body.to_table) for o in orders):
        if body.from_table:
            raise stale(_("That move is no longer ordered. Call the floor if the player has left."))
        raise Forbidden("not_ordered", _("A tablet can only carry out a move that is ordered."))
    if body.to_seat:
        raise Forbidden("not_ordered", _("Only the floor can name the seat."))


@command("arrive", RUNNING)
def arrive(work: Work, body: Arrive) -> None:
    """Checks an incoming player in."""
    entry = work.field.one(body.entry, Entry.PLAYING)
    felt = work.floor.table_of(entry.pk)
    work.own_table(body.table or felt.number)
    if body.table not in (None, felt.number):
        raise stale(_("%(name)s is no longer coming to table %(table)d.") % {"name": entry.name, "table": body.table})
    sitter, seat = felt.sitter(entry.pk), seat_of(felt, entry.pk)
    if not sitter.incoming:
        raise Refusal("not_incoming", _("%(name)s is checked in already.") % {"name": entry.name})
    work.floor.put(felt.with_player(replace(sitter, seat=seat, incoming=False, absent=body.absent)))
    work.release_claim(f"late:{entry.pk}")
    work.say(_("%(name)s is in seat %(seat)d at table %(table)d."), name=entry.name, seat=seat, table=felt.number)
