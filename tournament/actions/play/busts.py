"""Players going out."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from pydantic import Field

from tables.prepared import Prepared
from tournament import instants
from tournament.access.roles import DEALERS
from tournament.actions.shared import knockouts
from tournament.actions.shared.busts import put_out, rank_before, require_a_survivor
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.journal import Recorded
from tournament.engine.registry import RUNNING, command
from tournament.inputs import Id, Instant, Positive, Strict, TableNumber
from tournament.models import Entry, Event
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_CLOCK_SLACK = 60_000  # how far a sender's idea of now may be off
_BUSTED = Fact(
    "busted",
    ngettext_lazy("%(entries)s is out at table %(table)d.", "%(entries)s are out at table %(table)d.", "count"),
)


class Busted(Strict):
    entry: Id
    stack: Positive | None = Field(None, description="At the start of the hand, after any big blind ante")
    by: list[Id] | None = Field(None, min_length=1, max_length=10, description="Who knocked this player out")


class Bust(Body):
    players: list[Busted] = Field(min_length=1, max_length=11)
    at: Instant | None = None
    by: list[Id] | None = Field(None, min_length=1, max_length=10, description="Who won the hand, and any bounties")
    table: TableNumber | None = None
    round: Id | None = None


@command("bust", DEALERS, RUNNING)
def bust(changes: TournamentChanges, body: Bust) -> None:
    """Records all who went out in one hand at one table."""
    ids = [player.entry for player in body.players]
    if body.table:
        changes.require_own_table(body.table)
        changes.tables.load([body.table])  # which saves asking where they sit
    winners = {pk for player in body.players for pk in player.by or body.by or ()}
    changes.entries.load({*ids, *winners})  # in one query
    entries = changes.entries.several(ids, Entry.PLAYING)
    table = _their_table(changes, ids, body)
    require_a_survivor(changes, len(ids))
    at = _when(changes, body)
    long_ago = changes.now - at > _CLOCK_SLACK and not changes.by_tablet  # the winner may have been moved since
    if len(ids) == len(changes.tables.table(table).players) > 1 and not long_ago:
        raise Refusal("nobody_won", _("Somebody at the table must have won the hand."))
    if len({player.stack is None for player in body.players}) > 1:
        raise Malformed("stacks_missing", _("Give the starting stack of every player who went out, or of none."))
    rank, gap = _rank_at(changes, at)
    in_round = body.round if body.given("round") else _round_at(changes, at)
    for turn, (entry, player) in enumerate(zip(entries, body.players, strict=True)):
        put_out(changes, entry, "bust")
        entry.out_at = at
        entry.out_stack = player.stack
        entry.out_round = in_round
        entry.out_rank = rank + gap * turn / len(entries)
    if in_round:
        changes.read.add(keys.hand_for_hand_round(in_round))
    changes.record(_BUSTED(entries=ids, count=len(ids), table=table))
    for entry, player in zip(entries, body.players, strict=True):
        knockouts.knocked_out(changes, entry, player.by or body.by)


def _their_table(changes: TournamentChanges, ids: Sequence[int], body: Bust) -> int:
    tables = set(changes.tables.tables_of(ids).values())
    if body.table and tables != {body.table}:
        raise stale(_("That player is no longer at table %(table)d.") % {"table": body.table})
    for table in tables:
        changes.require_own_table(table)
    if len(tables) > 1:
        raise Refusal("different_tables", _("Players who go out in one hand sit at one table."))
    if body.given("round") and body.round != changes.tournament.round:
        raise stale(_("Hand-for-hand has moved on since that tap. Call the floor to place the bust."))
    return tables.pop()


def _when(changes: TournamentChanges, body: Bust) -> int:
    at = changes.now if body.at is None else instants.of(body.at)
    if not (changes.tournament.started_at or 0) - _CLOCK_SLACK <= at <= changes.now + _CLOCK_SLACK:
        raise Malformed("wrong_time", _("A bust falls between the start of the tournament and now."))
    return min(at, changes.now)


def _out(tournament: int) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament=tournament, status=Entry.OUT).order_by("out_rank")


_last_out_at = Prepared(lambda tournament: _out(tournament).reverse().values_list("out_at")[:1])


def _rank_at(changes: TournamentChanges, at: int) -> tuple[float, float]:
    """Returns the rank of a bust at this instant, and a gap above it within which one hand's busts can be spread."""
    if at == changes.now or all((latest or 0) <= at for (latest,) in _last_out_at(changes.tournament.pk)):
        return float(changes.version), 0.5
    later = _out(changes.tournament.pk).filter(out_at__gt=at)[0]
    if changes.tournament.to_play_for is not None and later.deal is None:
        raise Refusal("deal_made", _("Those in the deal finish above all others. Cancel the deal first."))
    rank = rank_before(later)
    return rank, ((later.out_rank or 0) - rank) / 2


def _round_at(changes: TournamentChanges, at: int) -> int | None:
    """Returns the round of hand-for-hand that was being played at this instant."""
    tournament = changes.tournament
    if at == changes.now or not tournament.last_round:
        return tournament.round
    since = Event.objects.filter(tournament=tournament, at__gt=at, wrote__contains=keys.within(keys.field("round")))
    event = since.order_by("version").first()
    return Recorded.read(event.changes).tournament.was["round"] if event else tournament.round
