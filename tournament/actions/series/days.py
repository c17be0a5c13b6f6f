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
from tournament.engine.context import Work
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
def last_hands(work: Work, body: LastHands) -> None:
    """Stops the clock, and has every table play the same number of hands before it bags."""
    tournament = work.tournament
    if body.hands == 0:
        tournament.last_hands = None
        for felt in work.floor.every_table():
            work.floor.put(replace(felt, last_hand=None))
        work.say(_("Called off the last hands. Resume the clock to play on."))
        return
    hands = tournament.last_hands = body.hands or work.chance.choice(_LAST_HANDS)
    tournament.set_clock(tournament.clock.paused(work.now, tournament.steps))
    for felt in work.floor.every_table():
        work.floor.put(replace(felt, last_hand=felt.hands + hands))
    work.say(_("Hands left to play today: %(hands)d."), hands=hands)


@command("bag", RUNNING)
def bag(work: Work, body: Stacks) -> None:
    """Ends the day for these players. A flight is finished when all are bagged."""
    tournament = work.tournament
    work.field.several([stack.entry for stack in body.stacks], Entry.PLAYING)
    entries = take_counts(work, body)
    tables = work.floor.tables_of([entry.pk for entry in entries])
    for entry in entries:
        keep_marks(entry, stand_up(work, work.floor.table(tables[entry.pk]), entry.pk))
        entry.status = Entry.BAGGED
    if len(entries) == tournament.playing:
        tournament.set_clock(tournament.clock.paused(work.now, tournament.steps))
    work.say(_("Bagged: %(who)s."), who=entries[0].name if len(entries) == 1 else _("%d players") % len(entries))


@command("next-day", RUNNING)
def next_day(work: Work, body: Body) -> None:
    """Draws seats for those who have bagged. The clock waits where it stopped, and dealers check the bags in."""
    tournament = work.tournament
    if tournament.playing or not tournament.bagged or tournament.flight_of_id:
        raise Refusal("not_bagged", _("The next day is drawn once every player has bagged."))
    entries = work.field.matching(status=Entry.BAGGED)
    _draw_a_new_room(work, entries)
    for felt in work.floor.changed():
        if must_check_in(work, felt):
            work.floor.put(replace(felt, players=tuple(replace(p, absent=True) for p in felt.players)))
    tournament.last_hands = tournament.counting_since = tournament.round = None
    sentence = ngettext(
        "Drew the next day's seat for %(count)d player.",
        "Drew the next day's seats for %(count)d players.",
        len(entries),
    )
    work.say(sentence, count=len(entries))


@command("next-round", RUNNING)
def next_round(work: Work, body: NextRound) -> None:
    """Shootout: draws the winners of the tables into the next round, with new stacks and the clock at level 1."""
    tournament = work.tournament
    if not tournament.shootout:
        raise Refusal("not_a_shootout", _("This tournament is not a shootout."))
    if unfinished := [count.number for count in work.floor.counts() if count.players > 1]:
        raise Refusal("still_playing", _("Table %(table)d has no winner yet.") % {"table": unfinished[0]})
    entries, stack = work.field.matching(status__in=Entry.LIVE), body.stack or tournament.starting_stack
    for entry in entries:
        entry.stack = stack
    work.till.chips("new_round", stack * len(entries) - tournament.chips)
    were = _seats(work.floor.every_table())
    _draw_a_new_room(work, entries)
    now = _seats(work.floor.every_table())
    note_departures(work, [Departure(entry, *were[entry], *now[entry]) for entry in were.keys() & now.keys()])
    tournament.set_clock(tournament.clock.paused(work.now, tournament.steps).jumped(work.now, tournament.steps, 1))
    tournament.registration = "closed"
    work.say(_("Drew the next round for %(count)d winners."), count=len(entries))


def _seats(felts: Sequence[Felt]) -> dict[int, tuple[int, int]]:
    return {p.entry: (felt.number, seat) for felt in felts for seat, p in seat_map(felt).items()}


def _draw_a_new_room(work: Work, entries: list[Entry]) -> None:
    felts = work.floor.every_table()
    staying = {c.number for c in tables_that_stay(work.floor.counts(), len(entries), work.tournament.policy(work.now))}
    for felt in felts:
        for sitter in felt.players:
            keep_marks(work.field.one(sitter.entry), replace(sitter, penalty_until=felt.penalty(sitter)))
        work.floor.put(replace(felt.cleared(), open=felt.number in staying, last_hand=None, halt_waived=False))
        work.wrote.add(f"table:{felt.number}")
    for entry in entries:
        entry.status = Entry.PLAYING
    for entry in draw_before_play(work, entries):
        entry.status, entry.queue = Entry.ALTERNATE, work.version
    for felt in work.floor.changed():
        work.floor.put(replace(felt, players=tuple(replace(p, incoming=False, since=0) for p in felt.players)))
