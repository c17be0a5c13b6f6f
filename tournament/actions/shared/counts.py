"""Recording stacks, for a chip count or for bagging."""

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.engine.bodies import A_FEW, Body, Stack
from tournament.engine.context import TournamentChanges, stale
from tournament.inputs import MOST_ENTRIES, TableNumber
from tournament.models import Entry


class Stacks(Body):
    stacks: list[Stack] = Field(min_length=1, max_length=MOST_ENTRIES)
    table: TableNumber | None = None

    def is_small(self) -> bool:
        return len(self.stacks) <= A_FEW


def take_counts(changes: TournamentChanges, body: Stacks) -> list[Entry]:
    """Records the stacks of players who are seated, or who have bagged and are counted again. Returns their entries."""
    entries = changes.entries.several([stack.entry for stack in body.stacks], Entry.PLAYING, Entry.BAGGED)
    tables = changes.tables.tables_of([entry.pk for entry in entries])
    for entry, counted in zip(entries, body.stacks, strict=True):
        changes.require_own_table(body.table or tables.get(entry.pk))
        if body.table not in (None, tables.get(entry.pk)):
            raise stale(_("%(name)s is no longer at table %(table)d.") % {"name": entry.name, "table": body.table})
        entry.stack = counted.stack
        entry.counted = changes.version
    return entries
