"""Taking a tournament's first tables: as it is created or, if it has a date, when seating opens."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy
from pydantic import Field

from tournament.access.roles import FLOOR
from tournament.actions.shared.draws import seat_or_queue
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import BEFORE, command
from tournament.inputs import MOST_TABLES, TableNumber
from tournament.models import Entry
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_OPENED = Fact(
    "seating_opened",
    ngettext_lazy("Opened seating at %(count)s table.", "Opened seating at %(count)s tables.", "count"),
)
_QUEUED = Fact(
    "queued_at_the_draw",
    ngettext_lazy("%(count)s player is an alternate.", "%(count)s players are alternates.", "count"),
)


class OpenSeating(Body):
    tables: Annotated[int, Field(ge=1, le=MOST_TABLES)] | None = Field(
        None, description="At least this many. Left out, as many as seat those who have entered, or those expected"
    )
    table_numbers: list[TableNumber] | None = Field(None, min_length=1, max_length=MOST_TABLES)


@command("open-seating", FLOOR, BEFORE, bulk=True)
def open_seating(changes: TournamentChanges, body: OpenSeating) -> None:
    """Takes free tables for a dated event, and draws those who have entered. If seats run out, the last wait."""
    if changes.tournament.seating_open:
        raise Refusal("seating_open", _("Seating is open already."))
    draw_those_entered(changes, body, expected=changes.tournament.expected or 0)


def draw_those_entered(changes: TournamentChanges, body: OpenSeating, expected: int = 0) -> None:
    changes.tournament.seating_open = True
    entered = changes.entries.matching(status=Entry.PLAYING)
    open_first_tables(changes, body.tables, body.table_numbers, players=max(len(entered), expected))
    seat_or_queue(changes, entered)
    changes.record(_OPENED(count=len(changes.tables.counts())))
    if waiting := sum(entry.status == Entry.ALTERNATE for entry in entered):
        changes.record(_QUEUED(count=waiting))


def open_first_tables(
    changes: TournamentChanges, tables: int | None, numbers: Collection[int] | None, players: int
) -> None:
    """Opens the tables that are named, or so many free ones, or as many as seat the players if the room has them."""
    if not numbers:
        numbers = _free(changes, tables, players)
        if len(numbers) < (tables or 1):
            sentence = ngettext(
                "The room has only %(count)d table free.", "The room has only %(count)d tables free.", len(numbers)
            )
            raise Refusal("room_full", sentence % {"count": len(numbers)})
    changes.tables.open(sorted(set(numbers)))


def _free(changes: TournamentChanges, tables: int | None, players: int) -> list[int]:
    numbers = []
    limit = changes.tournament.size_limit_at(players)
    for felt in islice(changes.tables.spare(), tables or MOST_TABLES):
        numbers.append(felt.number)
        players -= min(len(felt.ring.seats), limit)
        if not tables and players <= 0:
            break
    return numbers


def give_back_the_tables(changes: TournamentChanges) -> list[int]:
    """Closes every table, whoever sits there, and returns their numbers."""
    felts = changes.tables.every_table()
    for felt in felts:
        changes.tables.put(replace(felt.cleared(), open=False))
    return [felt.number for felt in felts]
