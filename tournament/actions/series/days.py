"""The end of one day, and the start of the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from pydantic import Field

from rules.play.days import draw_last_hands
from rules.seating.balancing import seat_map
from rules.seating.orders import tables_that_stay
from rules.table.felt import Departure, Felt
from tournament.access.roles import DEALERS, DIRECTOR
from tournament.actions.shared.counts import Stacks, take_counts
from tournament.actions.shared.draws import draw_before_play
from tournament.actions.shared.seats import keep_marks, must_check_in, note_departures, stand_up
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import RUNNING, command
from tournament.inputs import Positive
from tournament.models import Entry
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_LAST_HANDS_SET = Fact("last_hands_set", gettext_lazy("Hands left to play today: %(hands)d."))
_CALLED_OFF = Fact("last_hands_called_off", gettext_lazy("Called off the last hands. Resume the clock to play on."))
_BAGGED = Fact("bagged", gettext_lazy("Bagged: %(entry)s."))
_SEVERAL_BAGGED = Fact(
    "bagged_several", ngettext_lazy("Bagged: %(count)s player.", "Bagged: %(count)s players.", "count")
)
_DAY_DRAWN = Fact(
    "next_day_drawn",
    ngettext_lazy(
        "Drew the next day's seat for %(count)s player.", "Drew the next day's seats for %(count)s players.", "count"
    ),
)
_ROUND_DRAWN = Fact(
    "next_round_drawn",
    ngettext_lazy("Drew the next round for %(count)s winner.", "Drew the next round for %(count)s winners.", "count"),
)


class LastHands(Body):
    hands: Annotated[int, Field(ge=0, le=20)] | None = Field(
        None, description="Left out: drawn, 3 to 7. 0 calls them off"
    )


class NextRound(Body):
    stack: Positive | None = Field(None, description="Left out: the starting stack")


@command("last-hands", DIRECTOR, RUNNING, bulk=True)
def last_hands(changes: TournamentChanges, body: LastHands) -> None:
    """Stops the clock, and has every table play the same number of hands before it bags."""
    tournament = changes.tournament
    if body.hands == 0:
        tournament.last_hands = None
        for felt in changes.tables.every_table():
            changes.tables.put(replace(felt, last_hand=None))
        changes.record(_CALLED_OFF())
        return
    hands = body.hands or draw_last_hands(changes.chance)
    tournament.last_hands = hands
    tournament.pause_clock(changes.now)
    for felt in changes.tables.every_table():
        changes.tables.put(replace(felt, last_hand=felt.hands + hands))
    changes.record(_LAST_HANDS_SET(hands=hands))


@command("bag", DEALERS, RUNNING, bulk=True)
def bag(changes: TournamentChanges, body: Stacks) -> None:
    """Ends the day for these players. A flight is finished when all are bagged."""
    tournament = changes.tournament
    changes.entries.several([stack.entry for stack in body.stacks], Entry.PLAYING)  # refuses any who have bagged
    entries = take_counts(changes, body)
    for entry in entries:
        keep_marks(entry, stand_up(changes, changes.tables.table_of(entry.pk), entry.pk))
        entry.status = Entry.BAGGED
    if len(entries) == tournament.playing:
        tournament.pause_clock(changes.now)
    changes.record(_BAGGED(entry=entries[0].pk) if len(entries) == 1 else _SEVERAL_BAGGED(count=len(entries)))


@command("next-day", DIRECTOR, RUNNING, bulk=True)
def next_day(changes: TournamentChanges, body: Body) -> None:
    """Draws seats for those who have bagged. The clock waits where it stopped, and dealers check the bags in."""
    tournament = changes.tournament
    if tournament.playing or not tournament.bagged or tournament.flight_of_id:
        raise Refusal("not_bagged", _("The next day is drawn once every player has bagged."))
    entries = changes.entries.matching(status=Entry.BAGGED)
    _draw_all_seats(changes, entries)
    for felt in changes.tables.changed():
        if must_check_in(changes, felt):
            changes.tables.put(replace(felt, players=tuple(replace(p, absent=True) for p in felt.players)))
    tournament.last_hands = None
    tournament.counting_since = None
    tournament.round = None
    changes.record(_DAY_DRAWN(count=len(entries)))


@command("next-round", DIRECTOR, RUNNING, bulk=True)
def next_round(changes: TournamentChanges, body: NextRound) -> None:
    """Shootout: draws the winners of the tables into the next round, with new stacks and the clock at level 1."""
    tournament = changes.tournament
    if not tournament.shootout:
        raise Refusal("not_a_shootout", _("This tournament is not a shootout."))
    if unfinished := [count.number for count in changes.tables.counts() if count.players > 1]:
        raise Refusal("still_playing", _("Table %(table)d has no winner yet.") % {"table": unfinished[0]})
    entries = changes.entries.matching(status__in=Entry.LIVE)
    stack = body.stack or tournament.starting_stack
    for entry in entries:
        entry.stack = stack
    changes.ledger.chips("new_round", stack * len(entries) - tournament.chips)
    before = _seats(changes.tables.every_table())
    _draw_all_seats(changes, entries)
    after = _seats(changes.tables.every_table())
    note_departures(changes, [Departure(pk, *before[pk], *after[pk]) for pk in before.keys() & after.keys()])
    tournament.pause_clock(changes.now)
    tournament.set_clock(tournament.clock.jumped(changes.now, tournament.steps, 1))
    tournament.registration = "closed"
    changes.record(_ROUND_DRAWN(count=len(entries)))


def _seats(felts: Sequence[Felt]) -> dict[int, tuple[int, int]]:
    """Returns each entry's table and seat."""
    return {p.entry: (felt.number, seat) for felt in felts for seat, p in seat_map(felt).items()}


def _draw_all_seats(changes: TournamentChanges, entries: list[Entry]) -> None:
    """Clears every table, and draws these entries onto as few as hold them."""
    felts = changes.tables.every_table()
    policy = changes.tournament.policy(changes.now)
    staying = {count.number for count in tables_that_stay(changes.tables.counts(), len(entries), policy)}
    for felt in felts:
        for sitter in felt.players:
            keep_marks(changes.entries.one(sitter.entry), replace(sitter, penalty_until=felt.penalty(sitter)))
        changes.tables.put(replace(felt.cleared(), open=felt.number in staying, last_hand=None, halt_waived=False))
        changes.wrote.add(keys.table(felt.number))
    for entry in entries:
        entry.status = Entry.PLAYING
    for entry in draw_before_play(changes, entries):
        entry.status = Entry.ALTERNATE
        entry.queue = changes.version
    for felt in changes.tables.changed():
        changes.tables.put(replace(felt, players=tuple(replace(p, incoming=False, since=0) for p in felt.players)))
