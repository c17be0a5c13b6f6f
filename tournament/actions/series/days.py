"""The end of one day, and the start of the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from rules.seating.balancing import seat_map
from rules.seating.orders import tables_that_stay
from rules.table.felt import Departure, Felt
from tournament.actions.shared.counts import Stacks, take_counts
from tournament.actions.shared.draws import draw_before_play
from tournament.actions.shared.seats import keep_marks, must_check_in, note_departures, stand_up
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import RUNNING, command
from tournament.inputs import Positive
from tournament.models import Entry
from tournament.refusal import Refusal

_LAST_HANDS = range(3, 8)


class LastHands(Body):
    hands: Annotated[int, Field(ge=0, le=20)] | None = Field(
        None, description="Left out: drawn, 3 to 7. 0 calls them off"
    )


class NextRound(Body):
    stack: Positive | None = Field(None, description="Left out: the starting stack")


@command("last-hands", RUNNING)
def last_hands(changes: TournamentChanges, body: LastHands) -> None:
    """Stops the clock, and has every table play the same number of hands before it bags."""
    tournament = changes.tournament
    if body.hands == 0:
        tournament.last_hands = None
        for felt in changes.tables.every_table():
            changes.tables.put(replace(felt, last_hand=None))
        changes.say(_("Called off the last hands. Resume the clock to play on."))
        return
    hands = tournament.last_hands = body.hands or changes.chance.choice(_LAST_HANDS)
    tournament.set_clock(tournament.clock.paused(changes.now, tournament.steps))
    for felt in changes.tables.every_table():
        changes.tables.put(replace(felt, last_hand=felt.hands + hands))
    changes.say(_("Hands left to play today: %(hands)d."), hands=hands)


@command("bag", RUNNING)
def bag(changes: TournamentChanges, body: Stacks) -> None:
    """Ends the day for these players. A flight is finished when all are bagged."""
    tournament = changes.tournament
    changes.entries.several([stack.entry for stack in body.stacks], Entry.PLAYING)
    entries = take_counts(changes, body)
    tables = changes.tables.tables_of([entry.pk for entry in entries])
    for entry in entries:
        keep_marks(entry, stand_up(changes, changes.tables.table(tables[entry.pk]), entry.pk))
        entry.status = Entry.BAGGED
    if len(entries) == tournament.playing:
        tournament.set_clock(tournament.clock.paused(changes.now, tournament.steps))
    changes.say(_("Bagged: %(who)s."), who=entries[0].name if len(entries) == 1 else _("%d players") % len(entries))


@command("next-day", RUNNING)
def next_day(changes: TournamentChanges, body: Body) -> None:
    """Draws seats for those who have bagged. The clock waits where it stopped, and dealers check the bags in."""
    tournament = changes.tournament
    if tournament.playing or not tournament.bagged or tournament.flight_of_id:
        raise Refusal("not_bagged", _("The next day is drawn once every player has bagged."))
    entries = changes.entries.matching(status=Entry.BAGGED)
    _draw_a_new_room(changes, entries)
    for felt in changes.tables.changed():
        if must_check_in(changes, felt):
            changes.tables.put(replace(felt, players=tuple(replace(p, absent=True) for p in felt.players)))
    tournament.last_hands = tournament.counting_since = tournament.round = None
    sentence = ngettext(
        "Drew the next day's seat for %(count)d player.",
        "Drew the next day's seats for %(count)d players.",
        len(entries),
    )
    changes.say(sentence, count=len(entries))


@command("next-round", RUNNING)
def next_round(changes: TournamentChanges, body: NextRound) -> None:
    """Shootout: draws the winners of the tables into the next round, with new stacks and the clock at level 1."""
    tournament = changes.tournament
    if not tournament.shootout:
        raise Refusal("not_a_shootout", _("This tournament is not a shootout."))
    if unfinished := [count.number for count in changes.tables.counts() if count.players > 1]:
        raise Refusal("still_playing", _("Table %(table)d has no winner yet.") % {"table": unfinished[0]})
    entries, stack = changes.entries.matching(status__in=Entry.LIVE), body.stack or tournament.starting_stack
    for entry in entries:
        entry.stack = stack
    changes.ledger.chips("new_round", stack * len(entries) - tournament.chips)
    were = _seats(changes.tables.every_table())
    _draw_a_new_room(changes, entries)
    now = _seats(changes.tables.every_table())
    note_departures(changes, [Departure(entry, *were[entry], *now[entry]) for entry in were.keys() & now.keys()])
    tournament.set_clock(
        tournament.clock.paused(changes.now, tournament.steps).jumped(changes.now, tournament.steps, 1)
    )
    tournament.registration = "closed"
    changes.say(_("Drew the next round for %(count)d winners."), count=len(entries))


def _seats(felts: Sequence[Felt]) -> dict[int, tuple[int, int]]:
    return {p.entry: (felt.number, seat) for felt in felts for seat, p in seat_map(felt).items()}


def _draw_a_new_room(changes: TournamentChanges, entries: list[Entry]) -> None:
    felts = changes.tables.every_table()
    staying = {
        c.number
        for c in tables_that_stay(changes.tables.counts(), len(entries), changes.tournament.policy(changes.now))
    }
    for felt in felts:
        for sitter in felt.players:
            keep_marks(changes.entries.one(sitter.entry), replace(sitter, penalty_until=felt.penalty(sitter)))
        changes.tables.put(replace(felt.cleared(), open=felt.number in staying, last_hand=None, halt_waived=False))
        changes.wrote.add(f"table:{felt.number}")
    for entry in entries:
        entry.status = Entry.PLAYING
    for entry in draw_before_play(changes, entries):
        entry.status, entry.queue = Entry.ALTERNATE, changes.version
    for felt in changes.tables.changed():
        changes.tables.put(replace(felt, players=tuple(replace(p, incoming=False, since=0) for p in felt.players)))
