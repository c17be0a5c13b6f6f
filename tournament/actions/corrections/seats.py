"""Correcting two players who sat in each other's seats."""

from dataclasses import replace

from django.utils.translation import gettext_lazy

from rules.seating.balancing import seat_map
from tournament.access.roles import FLOOR
from tournament.actions.shared.seats import sit_down, stand_up
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Id, Reason
from tournament.models import Entry
from tournament.wording.facts import Fact

_SWAPPED = Fact("seats_swapped", gettext_lazy("%(entry)s and %(other_entry)s swap seats."))


class SwapSeats(OfEntry):
    other: Id
    reason: Reason


@command("swap-seats", FLOOR, LIVE)
def swap_seats(changes: TournamentChanges, body: SwapSeats) -> None:
    """Two players sat in each other's seats."""
    changes.tables.require_seating_open()
    first, second = changes.entries.several([body.entry, body.other], Entry.PLAYING)
    tables = changes.tables.tables_of([first.pk, second.pk])
    seats = {p.entry: seat for table in tables.values() for seat, p in seat_map(changes.tables.table(table)).items()}
    sitters = {entry: stand_up(changes, changes.tables.table(table), entry) for entry, table in tables.items()}
    for entry, other in ((first.pk, second.pk), (second.pk, first.pk)):
        place = sitters[other]
        sitter = replace(
            sitters[entry], seat=seats[other], incoming=place.incoming, mover=place.mover, since=place.since
        )
        sit_down(changes, changes.tables.table(tables[other]), sitter)
    swapped = {first.pk: second.pk, second.pk: first.pk}
    for table in set(tables.values()):  # the chairs were never empty, so the blinds go on as they were
        felt = changes.tables.table(table)
        last_seen = tuple((seat, swapped.get(entry, entry)) for seat, entry in felt.last_seen)
        changes.tables.put(replace(felt, last_seen=last_seen))
    changes.reason = body.reason
    changes.record(_SWAPPED(entry=first.pk, other_entry=second.pk))
