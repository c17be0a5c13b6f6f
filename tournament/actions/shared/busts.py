"""Steps for taking a player out of the tournament."""

from django.db.models import Max
from django.utils.translation import gettext as _

from tournament.actions.shared.seats import keep_marks, stand_up
from tournament.engine.context import TournamentChanges
from tournament.models import Entry
from tournament.refusal import Refusal


def require_a_survivor(changes: TournamentChanges, leaving: int) -> None:
    if changes.tournament.started_at is not None and leaving >= changes.tournament.players_left:
        raise Refusal("nobody_left", _("That would leave nobody in the tournament."))


def put_out(changes: TournamentChanges, entry: Entry, kind: str) -> None:
    """As the latest to go, and alone."""
    if entry.status == Entry.PLAYING:
        felt = changes.tables.table_of(entry.pk)
        keep_marks(entry, sitter := stand_up(changes, felt, entry.pk))
        entry.out_table, entry.out_seat = felt.number, sitter.seat
    entry.status, entry.out_kind, entry.out_at = Entry.OUT, kind, changes.now
    entry.out_rank, entry.out_hand = float(changes.version), changes.version


def earlier_bust_stands(changes: TournamentChanges, entry: Entry) -> None:
    """A re-entry that came to nothing gives the player their earlier place back."""
    earlier = changes.entries.matching(player=entry.player_id, pk__lt=entry.pk, status=Entry.OUT)
    if (played := [other for other in earlier if other.out_kind != "no_show"]) and not entry.replaced:
        played[-1].replaced = False


def rank_before(entry: Entry) -> float:
    rank = entry.out_rank or 0
    earlier = Entry.objects.filter(tournament=entry.tournament_id, status=Entry.OUT, out_rank__lt=rank)
    return (rank + float(earlier.aggregate(most=Max("out_rank"))["most"] or 0)) / 2
