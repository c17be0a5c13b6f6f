"""Corrections to busts, for when an undo is blocked. Each takes a reason."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.play.knockouts import winners_at
from rules.seating.balancing import seat_map
from rules.table.ring import Seat
from tournament.access.roles import DIRECTOR, FLOOR
from tournament.actions.shared import knockouts
from tournament.actions.shared.busts import put_out, rank_before
from tournament.actions.shared.draws import draw_before_play
from tournament.actions.shared.seats import arriving, seat_late, send_to, sit_down, size_limit, where
from tournament.engine import keys
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, OVER, RUNNING, command
from tournament.inputs import Id, Positive, Reason
from tournament.models import Entry, Line
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_BACK_IN = Fact("reinstated", gettext_lazy("%(entry)s is back in: table %(table)d, seat %(seat)d."))
_BACK_IN_THE_QUEUE = Fact(
    "reinstated_as_alternate", gettext_lazy("%(entry)s is back in, and is first in the queue for a seat.")
)
_SWAPPED = Fact(
    "bust_swapped", gettext_lazy("%(other_entry)s is out, and %(entry)s plays on at table %(table)d, seat %(seat)d.")
)
_PLACED = Fact("bust_placed", gettext_lazy("%(entry)s went out before %(other_entry)s."))
_TIED = Fact("busts_tied", gettext_lazy("%(entry)s ties with %(other_entry)s."))

# The fields that describe a bust, with their values for a player who is still in.
_NOT_OUT = {field.name: field.get_default() for field in Entry._meta.concrete_fields if field.name.startswith("out_")}


class Reinstate(OfEntry):
    reason: Reason
    stack: Positive | None = None


class SwapBust(OfEntry):
    instead: Id = Field(description="The player who really went out")
    reason: Reason


class PlaceBust(OfEntry):
    before: Id = Field(description="The player who went out next")
    reason: Reason


class TieBusts(OfEntry):
    other: Id = Field(description="The player whose place is shared")
    reason: Reason


def _bring_back(changes: TournamentChanges, entry: Entry) -> None:
    """Makes an entry live again, with its bounty and without a seat, or refuses if too much has happened since."""
    if entry.replaced:
        raise Refusal("re_entered", _("%(name)s has re-entered since. Void that entry first.") % {"name": entry.name})
    if entry.deal is None and changes.main.to_play_for is not None:
        raise Refusal("deal_made", _("The others have made a deal without this player. Cancel the deal first."))
    if changes.tournament.gathered:
        raise Refusal("gathered", _("This flight has been gathered, so its field cannot change."))
    for other in changes.entries.matching(player=entry.player_id):
        if other.status in Entry.LIVE:
            raise Refusal("already_entered", _("%(name)s is already in this tournament.") % {"name": entry.name})
        other.replaced = other.status == Entry.OUT and other != entry
    knockouts.not_knocked_out(changes, entry)
    vars(entry).update(_NOT_OUT)
    entry.status = Entry.PLAYING
    entry.confirmed = False


def _own_seat(changes: TournamentChanges, entry: Entry) -> tuple[int, Seat] | None:
    """Returns the table and seat where a player who is out last sat, if that seat is free."""
    felt = changes.tables.find(entry.out_table) if entry.out_table else None
    if felt and felt.open and entry.out_seat and entry.out_seat in felt.ring.without(seat_map(felt)).seats:
        return felt.number, entry.out_seat
    return None


@command("reinstate", DIRECTOR, LIVE + OVER)
def reinstate(changes: TournamentChanges, body: Reinstate) -> None:
    """Brings back a player who is out, ahead of any alternates: into their own seat if it is free, or a drawn one."""
    entry = changes.entries.one(body.entry, Entry.OUT)
    # Chips that left play with the player, as at a disqualification, come back.
    moved = Line.objects.filter(~Line.IMPORTED, entry=entry, receipt=None).exclude(kind="bag")
    moved = moved.exclude(kind="void", reverses=None)
    if taken_away := sum(moved.values_list("chips", flat=True)):
        changes.ledger.chips("reinstated", -taken_away, entry, body.reason)
    own = _own_seat(changes, entry)
    _bring_back(changes, entry)
    changes.tournament.set_clock(changes.tournament.clock)  # if it was over, play goes on from where it stopped
    entry.stack = body.stack or entry.stack
    unseated = []
    if own and len(changes.tables.table(own[0]).players) < size_limit(changes):
        table, seat = own
        send_to(changes, table, arriving(entry), seat)
    elif changes.tournament.started_at:
        unseated = seat_late(changes, [entry])
    else:
        unseated = draw_before_play(changes, [entry])
    changes.reason = body.reason
    if unseated:
        entry.status = Entry.ALTERNATE
        entry.queue = 0
        changes.record(_BACK_IN_THE_QUEUE(entry=entry.pk))
    else:
        changes.record(_BACK_IN(**where(changes, entry)))


@command("swap-bust", FLOOR, RUNNING + OVER)
def swap_bust(changes: TournamentChanges, body: SwapBust) -> None:
    """The wrong player was busted. The right one takes that place, and the wrong one plays on."""
    wrong = changes.entries.one(body.entry, Entry.OUT)
    right = changes.entries.one(body.instead, Entry.PLAYING)
    if wrong.out_kind != "bust":
        raise Refusal("not_a_bust", _("%(name)s did not bust. Reinstate the player.") % {"name": wrong.name})
    bust = {name: getattr(wrong, name) for name in _NOT_OUT}
    by = winners_at(wrong.knockout_turns, wrong.rebuys)
    put_out(changes, right, "bust")
    table, seat = _own_seat(changes, wrong) or (right.out_table or 0, right.out_seat)
    _bring_back(changes, wrong)
    vars(right).update(bust | {"out_seat": right.out_seat})
    sit_down(changes, changes.tables.table(table), arriving(wrong, seat))
    knockouts.knocked_out(changes, right, None)
    if not right.bounty and right.pk not in by:  # a bounty waits for the floor, whose award says who won
        knockouts.note(right, right.rebuys, by)
    changes.reason = body.reason
    changes.record(_SWAPPED(other_entry=right.pk, **where(changes, wrong)))


@command("place-bust", FLOOR, RUNNING + OVER)
def place_bust(changes: TournamentChanges, body: PlaceBust) -> None:
    """Puts a bust just before another, and so one place lower."""
    entry, later = _two_busts(changes, body.entry, body.before)
    out = Entry.objects.filter(tournament=changes.tournament, status=Entry.OUT).exclude(pk=entry.pk)
    together = out.filter(out_round=later.out_round) if later.out_round else out.filter(out_hand=later.out_hand)
    first = together.order_by("out_rank").first() or later
    entry.out_rank = rank_before(first)
    entry.out_at = first.out_at
    entry.out_level = first.out_level
    entry.out_hand = changes.version
    entry.out_round = None
    changes.reason = body.reason
    changes.record(_PLACED(entry=entry.pk, other_entry=later.pk))


@command("tie-busts", FLOOR, RUNNING + OVER)
def tie_busts(changes: TournamentChanges, body: TieBusts) -> None:
    """Puts a bust with another, so that the two share a place and its prizes."""
    entry, other = _two_busts(changes, body.entry, body.other)
    for one in (entry, other):
        if one.replaced or one.out_kind == "no_show":
            raise Refusal("no_place", _("%(name)s has no place to share.") % {"name": one.name})
    for name in ("out_rank", "out_hand", "out_round", "out_at", "out_level", "out_stack"):
        setattr(entry, name, getattr(other, name))
    if other.out_stack is not None:  # stacks rank players only within a table
        entry.out_table = other.out_table
    changes.read.add(keys.entry(other.pk))
    changes.reason = body.reason
    changes.record(_TIED(entry=entry.pk, other_entry=other.pk))


def _two_busts(changes: TournamentChanges, first: int, second: int) -> tuple[Entry, Entry]:
    entry, other = changes.entries.several([first, second], Entry.OUT)
    if (entry.deal is None) != (other.deal is None):
        raise Refusal("deal_made", _("Those in the deal finish above all others. Cancel the deal first."))
    return entry, other
