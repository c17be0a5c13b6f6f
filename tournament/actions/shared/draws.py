"""Drawing seats for new entries, and queueing those that get none."""

from collections.abc import Sequence

from rules.seating.draws import spread
from rules.seating.sizes import spare_seats
from tournament.actions.shared.seats import seat_late, send_to_drawn_tables, size_limit
from tournament.engine import keys
from tournament.engine.context import TournamentChanges
from tournament.models import Entry


def seat_or_queue(changes: TournamentChanges, entries: Sequence[Entry], just_left: Sequence[int | None] = ()) -> None:
    """Draws a seat for each entry, and queues the rest. `just_left` has the table where each last went out, if any."""
    changes.read.add(keys.field("seating_open"))
    if not entries or not changes.tournament.seating_open:
        return
    if changes.tournament.started_at is None:
        waiting = draw_before_play(changes, entries)
    elif changes.tournament.alternates:  # nobody passes those who are waiting
        waiting = list(entries)
    else:
        waiting = seat_late(changes, entries, just_left)
    for entry in waiting:
        entry.status = Entry.ALTERNATE
        entry.queue = changes.version


def draw_before_play(changes: TournamentChanges, entries: Sequence[Entry]) -> list[Entry]:
    """Opens as few more tables as hold everyone, and returns those that the room has no seat for.

    The draw fills the emptiest tables first, so it passes a size limit only if the room has run out of tables.
    """
    limit = size_limit(changes)
    short = len(entries) - spare_seats(changes.tables.counts(), limit)
    opening = []
    for felt in changes.tables.spare() if short > 0 else ():
        opening.append(felt.number)
        short -= min(len(felt.ring.seats), limit)
        if short <= 0:
            break
    changes.tables.open(opening)
    tables = spread(changes.tables.counts(), len(entries), changes.chance)
    changes.chance.shuffle(tables)  # or neighbours in the list could never meet
    send_to_drawn_tables(changes, entries, tables)
    return list(entries[len(tables) :])
