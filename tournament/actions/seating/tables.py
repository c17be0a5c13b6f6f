"""Opening, breaking and redrawing tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from pydantic import Field, model_validator

from rules.seating.balancing import seat_map
from rules.seating.draws import draw_seats, spread
from rules.seating.orders import Count, final_table, tables_that_stay, work_out
from rules.seating.sizes import NO_LIMIT, spare_seats
from rules.table.felt import MOST_CHAIRS, Departure, Felt, Sitter
from tournament.access.roles import DEALERS, FLOOR
from tournament.actions.shared.seats import note_departures, send_to, sit_all_down, sit_down, size_limit
from tournament.engine import keys
from tournament.engine.bodies import A_FEW, AtTable, Body
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, command
from tournament.inputs import MOST_TABLES, TableNumber
from tournament.models import Entry
from tournament.queries.entries import queue
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_OPENED = Fact("table_opened", gettext_lazy("Opened table %(table)d."))
_OPENED_FOR_ALTERNATES = Fact(
    "table_opened_for_alternates", gettext_lazy("Opened table %(table)d, and seated alternates there: %(count)s.")
)
_RESIZED = Fact("table_resized", gettext_lazy("Table %(table)d seats %(size)d."))
_BROKEN = Fact("tables_broken", ngettext_lazy("Broke table %(tables)s.", "Broke tables %(tables)s.", "count"))
_FINAL_TABLE_DRAWN = Fact("final_table_drawn", gettext_lazy("Drew the final table: table %(table)d."))
_REDRAWN = Fact(
    "redrawn",
    ngettext_lazy(
        "Redrew %(players)d players on %(count)s table.", "Redrew %(players)d players on %(count)s tables.", "count"
    ),
)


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

    def is_small(self) -> bool:
        return len(self.tables or ()) * MOST_CHAIRS <= A_FEW


class Resize(AtTable):
    size: Annotated[int, Field(ge=2, le=MOST_CHAIRS)] = Field(description="How many players it seats")


@command("open-table", FLOOR, LIVE)
def open_table(changes: TournamentChanges, body: OpenTable) -> None:
    """Opens a table, and if asked fills it from the queue of alternates."""
    number = body.table or next((felt.number for felt in changes.tables.spare()), None)
    if number is None:
        raise Refusal("room_full", _("Every table in the room is in use."))
    changes.tables.open([number])
    if not body.seat_alternates:
        changes.record(_OPENED(table=number))
        return
    seats = min(len(changes.tables.table(number).ring.seats), size_limit(changes))
    seated = changes.entries.track(queue(changes.tournament)[:seats])
    for entry in seated:
        entry.status = Entry.PLAYING
        entry.called_at = None
        send_to(changes, number, Sitter(entry.pk, None))
    changes.record(_OPENED_FOR_ALTERNATES(table=number, count=len(seated)))


@command("resize-table", FLOOR, LIVE)
def resize_table(changes: TournamentChanges, body: Resize) -> None:
    """Adds chairs to a table, or takes empty ones away."""
    felt = changes.tables.table(body.table)
    resized = felt.sized_for(body.size)
    if len(resized.ring.seats) < body.size:
        sentence = _("Table %(table)d seats at most %(most)d.")
        raise Refusal("table_too_small", sentence % {"table": felt.number, "most": len(resized.ring.seats)})
    if max(seat_map(felt), default=0) > resized.size:
        raise Refusal("seat_taken", _("Move the player out of seat %(seat)d first.") % {"seat": max(seat_map(felt))})
    if felt.highest_disc > resized.size:
        raise Refusal("button_there", _("The button or a blind is at that chair. Take it away after the next hand."))
    changes.tables.put(resized)
    changes.record(_RESIZED(table=felt.number, size=body.size))


@command("break-table", DEALERS, LIVE, bulk=True)
def break_table(changes: TournamentChanges, body: BreakTable) -> None:
    """Draws the players of one table, or of several, into free seats."""
    numbers = sorted(set(body.tables or [body.table or 0]))
    for number in numbers:
        changes.require_own_table(number)
    if changes.by_tablet and {"kind": "break", "from_table": numbers[0]} not in changes.before.plan.orders:
        felt = changes.tables.find(numbers[0])
        raise stale(_("This table is not ordered broken."), already=bool(felt and not felt.open))
    changes.tables.load(numbers)
    leaving = _clear(changes, [changes.tables.table(number) for number in numbers], keep_open=())
    receiving = _receiving_tables(changes)
    _require_seats(receiving, len(leaving), size_limit(changes))
    targets = spread(receiving, len(leaving), changes.chance)
    changes.tables.load(set(targets))
    departures = []
    for (source, sitter), target in zip(leaving, targets, strict=True):
        seat = send_to(changes, target, sitter)
        departures.append(Departure(sitter.entry, source, sitter.seat or 0, target, seat))
    note_departures(changes, departures)
    for number in numbers:
        changes.release_claim(f"break:{number}")
    changes.record(_BROKEN(tables=numbers, count=len(numbers)))


def _require_seats(counts: Sequence[Count], players: int, limit: int) -> None:
    free = max(0, spare_seats(counts, limit))
    if free < players:
        sentence = (
            _("There are too few free seats: %(seats)d, for %(players)d.")
            if limit == NO_LIMIT
            else _("There are too few free seats at %(limit)d a table: %(seats)d, for %(players)d.")
        )
        raise Refusal("not_enough_seats", sentence % {"players": players, "seats": free, "limit": limit})


def _receiving_tables(changes: TournamentChanges) -> list[Count]:
    """Returns the open tables, less any that are due to break too, so that nobody is moved twice."""
    tournament = changes.tournament
    counts = changes.tables.counts()
    if not tournament.running:
        return counts
    due = work_out(counts, tournament.playing + tournament.alternates, tournament.policy(changes.now))
    return [count for count in counts if count.number not in due.breaks]


def _clear(changes: TournamentChanges, felts: Sequence[Felt], keep_open: Sequence[int]) -> list[tuple[int, Sitter]]:
    """Empties the tables. Returns each player with the table that they left, in a random order."""
    leaving = []
    for felt in felts:
        for seat, sitter in seat_map(felt).items():
            leaving.append((felt.number, replace(sitter, seat=seat, penalty_until=felt.penalty(sitter))))
        changes.tables.put(replace(felt.cleared(), open=felt.number in keep_open, halt_waived=False))
    changes.chance.shuffle(leaving)
    return leaving


@command("redraw", FLOOR, LIVE, bulk=True)
def redraw(changes: TournamentChanges, body: Body) -> None:
    """Draws new seats and buttons, on as few tables as hold the field."""
    tournament = changes.tournament
    changes.tables.require_seating_open()
    if not tournament.playing:
        raise Refusal("too_few_players", _("Nobody is seated."))
    felts = changes.tables.every_table()
    counts = changes.tables.counts()
    policy = tournament.policy(changes.now)
    field = tournament.playing + tournament.alternates
    final = final_table(counts, field, policy)
    staying = [final.number] if final else [count.number for count in tables_that_stay(counts, field, policy)]
    leaving = _clear(changes, felts, keep_open=staying)
    if final and final.seats < tournament.final_table_size:
        changes.tables.put(changes.tables.table(final.number).sized_for(tournament.final_table_size))
    note_departures(changes, _draw_afresh(changes, leaving))
    changes.wrote.update(map(keys.table, staying))
    changes.release_claim("redraw")
    if final and tournament.running:
        changes.record(_FINAL_TABLE_DRAWN(table=final.number))
    else:
        changes.record(_REDRAWN(players=len(leaving), count=len(staying)))


def _draw_afresh(changes: TournamentChanges, players: Sequence[tuple[int, Sitter]]) -> list[Departure]:
    """Draws players onto the open tables. Whoever is locked to a seat at one of them keeps it."""
    open_tables = {count.number for count in changes.tables.counts()}
    drawn = []
    for source, sitter in players:
        if sitter.locked and source in open_tables:
            sit_down(changes, changes.tables.table(source), _settled(sitter, sitter.seat))
        else:
            drawn.append((source, sitter))
    targets = spread(changes.tables.counts(), len(drawn), changes.chance)
    seats = draw_seats({number: changes.tables.table(number) for number in open_tables}, targets, changes.chance)
    sit_all_down(changes, targets, [_settled(sitter, seat) for (_from, sitter), seat in zip(drawn, seats, strict=True)])
    return [
        Departure(sitter.entry, source, sitter.seat or 0, target, seat)
        for (source, sitter), target, seat in zip(drawn, targets, seats, strict=True)
    ]


def _settled(sitter: Sitter, seat: int | None) -> Sitter:
    return replace(sitter, seat=seat, incoming=False, mover=False, since=0)
