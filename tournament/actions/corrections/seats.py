"""Correcting two players who sat in each other's seats."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.seating.balancing import seat_map
from tournament.actions.shared.seats import sit_down, stand_up
from tournament.engine.bodies import OfEntry
from tournament.engine.context import Work
from tournament.engine.registry import LIVE, command
from tournament.inputs import Id, Reason
from tournament.models import Entry


class SwapSeats(OfEntry):
    other: Id
    reason: Reason


@command("swap-seats", LIVE)
def swap_seats(work: Work, body: SwapSeats) -> None:
    """Two players sat in each other's seats."""
    first, second = work.field.several([body.entry, body.other], Entry.PLAYING)
    tables = work.floor.tables_of([first.pk, second.pk])
    seats = {p.entry: seat for table in tables.values() for seat, p in seat_map(work.floor.table(table)).items()}
    sitters = {entry: stand_up(work, work.floor.table(table), entry) for entry, table in tables.items()}
    for entry, other in ((first.pk, second.pk), (second.pk, first.pk)):
        place = sitters[other]
        sitter = replace(
            sitters[entry], seat=seats[other], incoming=place.incoming, mover=place.mover, since=place.since
        )
        sit_down(work, work.floor.table(tables[other]), sitter)
    names = {first.pk: second.pk, second.pk: first.pk}
    for table in set(tables.values()):  # the chairs were never empty, so the blinds go on as they were
        felt = work.floor.table(table)
        work.floor.put(replace(felt, last_seen=tuple((seat, names.get(e, e)) for seat, e in felt.last_seen)))
    work.reason = body.reason
    work.say(_("%(name)s and %(other)s swap seats."), name=first.name, other=second.name)
