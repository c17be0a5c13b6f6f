"""Drawing seats for new entries, and queueing those that get none."""

from collections.abc import Sequence

from rules.seating.draws import spread
from tournament.actions.shared.seats import arriving, seat_late, send_to
from tournament.engine.context import Work
from tournament.models import Entry


def seat_or_queue(work: Work, entries: Sequence[Entry], just_left: Sequence[int | None] = ()) -> None:
    if not entries:
        return
    if work.tournament.started_at is None:
        waiting = draw_before_play(work, entries)
    else:
        waiting = list(entries) if work.tournament.alternates else seat_late(work, entries, just_left)
    for entry in waiting:
        entry.status, entry.queue = Entry.ALTERNATE, work.version


def draw_before_play(work: Work, entries: Sequence[Entry]) -> list[Entry]:
    """Opens as few more tables as hold everyone, and returns those that the room has no seat for."""
    short = len(entries) - sum(count.seats - count.players for count in work.floor.counts())
    opening = []
    for felt in work.floor.spare() if short > 0 else ():
        opening.append(felt.number)
        if (short := short - len(felt.ring.seats)) <= 0:
            break
    work.floor.open(opening)
    tables = spread(work.floor.counts(), len(entries), work.chance)
    work.chance.shuffle(tables)  # or neighbours in the list could never meet
    work.floor.load(set(tables))
    for entry, table in zip(entries, tables, strict=False):
        send_to(work, table, arriving(entry))
    return list(entries[len(tables) :])
