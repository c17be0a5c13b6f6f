"""Opening, breaking and redrawing tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field, model_validator

from rules.seating.balancing import seat_map
from rules.seating.draws import draw_seat, spread
from rules.seating.orders import final_table, tables_that_stay, work_out
from rules.table.felt import MOST_CHAIRS, Departure, Felt, Sitter
from tournament.actions.shared.seats import note_departures, send_to, sit_down
from tournament.engine.bodies import AtTable, Body
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, command
from tournament.inputs import MOST_TABLES, TableNumber
from tournament.models import Entry
from tournament.refusal import Refusal
from tournament.wording.lists import listed


class OpenTable(Body):
    table: TableNumber | None = Field(None, description="Left out: the lowest that is free")
    seat_alternates: bool = False


class BreakTable(Body):
    table: TableNumber | None = None
    tables: list[TableNumber] | None = Field(None, min_length=1, max_length=MOST_TABLES)

    @model_validator(mode="after")
    def _names_tables_once(self) -> Self:
        if (self.table is None) == (self.tables is None):
            raise ValueError(_("Give either table or tables"))
        return self


class Resize(AtTable):
    size: Annotated[int, Field(ge=2, le=MOST_CHAIRS)] = Field(description="How many players it seats")


@command("open-table", LIVE)
def open_table(changes: TournamentChanges, body: OpenTable) -> None:
    """Opens a table, and if asked fills it from the queue of alternates."""
    number = body.table or next((felt.number for felt in changes.tables.spare()), None)
    if number is None:
        raise Refusal("room_full", _("Every table in the room is in use."))
    changes.tables.open([number])
    changes.say(_("Opened table %(table)d."), table=number)
    if body.seat_alternates:
        queue = Entry.objects.filter(tournament=changes.tournament, status=Entry.ALTERNATE).order_by("queue", "pk")
        seated = changes.entries.of(queue[: len(changes.tables.table(number).ring.seats)])
        for entry in seated:
            entry.status, entry.called_at = Entry.PLAYING, None
            send_to(changes, number, Sitter(entry.pk, None))
        changes.say(
            _("Opened table %(table)d, and seated alternates there: %(count)d."), table=number, count=len(seated)
        )


@command("resize-table", LIVE)
def resize_table(changes: TournamentChanges, body: Resize) -> None:
    """Adds chairs to a table, or takes empty ones away."""
    felt = changes.tables.table(body.table)
    resized = felt.sized_for(body.size)
    if len(resized.ring.seats) < body.size:
        sentence = _("Table %(table)d seats at most %(most)d.")
        raise Refusal("table_too_small", sentence % {"table": felt.number, "most": len(resized.ring.seats)})
    if max(seat_map(felt), default=0) > resized.size:
        raise Refusal("seat_taken", _("Move the player out of seat %(seat)d first.") % {"seat": max(seat_map(felt))})
    if felt.last and max(felt.last.button, felt.last.small_blind_seat or 0, *felt.last.big_blinds) > resized.size:
        raise Refusal("button_there", _("The button or a blind is at that chair. Take it away after the next hand."))
    changes.tables.put(resized)
    changes.say(_("Table %(table)d seats %(size)d."), table=felt.number, size=body.size)


@command("break-table", LIVE)
def break_table(changes: TournamentChanges, body: BreakTable) -> None:
    """Draws the players of one table, or of several, into free seats."""
    numbers = sorted(set(body.tables or [body.table or 0]))
    for number in numbers:
        changes.own_table(number)
    if changes.by_tablet and {"kind": "break", "from_table": numbers[0]} not in changes.before.plan.orders:
        felt = changes.tables.find(numbers[0])
        raise stale(_("This table is not ordered broken."), already=bool(felt and not felt.open))
    changes.tables.load(numbers)
    felts = [changes.tables.table(number) for number in numbers]
    leaving = _clear(changes, felts, keep_open=())
    tournament, others = changes.tournament, changes.tables.counts()
    due = work_out(others, tournament.playing + tournament.alternates, tournament.policy(changes.now)).breaks
    tables = spread([c for c in others if c.number not in due or not tournament.running], len(leaving), changes.chance)
    if len(tables) < len(leaving):
        sentence = _("There are too few free seats: %(seats)d, for %(players)d.")
        raise Refusal("not_enough_seats", sentence % {"players": len(leaving), "seats": len(tables)})
    changes.tables.load(set(tables))
    note_departures(
        changes,
        [
            Departure(sitter.entry, source, sitter.seat or 0, table, send_to(changes, table, sitter))
            for (source, sitter), table in zip(leaving, tables, strict=True)
        ],
    )
    for number in numbers:
        changes.release_claim(f"break:{number}")
    sentence = ngettext("Broke table %(tables)s.", "Broke tables %(tables)s.", len(numbers))
    changes.say(sentence, tables=listed(numbers))


def _clear(changes: TournamentChanges, felts: Sequence[Felt], keep_open: Sequence[int]) -> list[tuple[int, Sitter]]:
    """Empties the tables, and returns who left which in a random order."""
    leaving = []
    for felt in felts:
        for seat, sitter in seat_map(felt).items():
            leaving.append((felt.number, replace(sitter, seat=seat, penalty_until=felt.penalty(sitter))))
        changes.tables.put(replace(felt.cleared(), open=felt.number in keep_open, halt_waived=False))
    changes.chance.shuffle(leaving)
    return leaving


@command("redraw", LIVE)
def redraw(changes: TournamentChanges, body: Body) -> None:
    """New seats and buttons, on as few tables as hold the field."""
    tournament = changes.tournament
    felts, counts, policy = changes.tables.every_table(), changes.tables.counts(), tournament.policy(changes.now)
    field = tournament.playing + tournament.alternates
    if not tournament.playing:
        raise Refusal("too_few_players", _("Nobody is seated."))
    final = final_table(counts, field, policy)
    staying = [final.number] if final else [count.number for count in tables_that_stay(counts, field, policy)]
    leaving = _clear(changes, felts, keep_open=staying)
    if final and final.seats < tournament.final_table_size:
        changes.tables.put(changes.tables.table(final.number).sized_for(tournament.final_table_size))
    note_departures(changes, draw_afresh(changes, leaving))
    changes.wrote |= {f"table:{number}" for number in staying}
    changes.release_claim("redraw")
    if final and tournament.running:
        changes.say(_("Drew the final table: table %(table)d."), table=final.number)
    else:
        sentence = ngettext(
            "Redrew %(players)d players on %(tables)d table.",
            "Redrew %(players)d players on %(tables)d tables.",
            len(staying),
        )
        changes.say(sentence, players=len(leaving), tables=len(staying))


def draw_afresh(changes: TournamentChanges, players: Sequence[tuple[int, Sitter]]) -> list[Departure]:
    """Onto the open tables. Whoever is locked to a seat at one of them keeps it."""
    open_tables = {count.number for count in changes.tables.counts()}
    kept = [(table, p) for table, p in players if p.locked and table in open_tables]
    for table, sitter in kept:
        sit_down(changes, changes.tables.table(table), replace(sitter, incoming=False, mover=False, since=0))
    drawn, departures = [(table, p) for table, p in players if not (p.locked and table in open_tables)], []
    for (source, sitter), table in zip(drawn, spread(changes.tables.counts(), len(drawn), changes.chance), strict=True):
        felt = changes.tables.table(table)
        seat = draw_seat(felt, changes.chance)
        sit_down(changes, felt, replace(sitter, seat=seat, incoming=False, mover=False, since=0))
        departures.append(Departure(sitter.entry, source, sitter.seat or 0, table, seat))
    return departures
