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
    """Records the entry as the latest to go out, tied with nobody, and frees its seat."""
    if entry.status == Entry.PLAYING:
        felt = changes.tables.table_of(entry.pk)
        sitter = stand_up(changes, felt, entry.pk)
        keep_marks(entry, sitter)
        entry.out_table = felt.number
        entry.out_seat = sitter.seat
    entry.status = Entry.OUT
    entry.out_kind = kind
    entry.out_at = changes.now
    entry.out_level = changes.tournament.level_at(changes.now)
    entry.out_rank = float(changes.version)
    entry.out_hand = changes.version


def earlier_bust_stands(changes: TournamentChanges, entry: Entry) -> None:
    """Gives a player their earlier place back, when their re-entry is voided or never played."""
    earlier = changes.entries.matching(player=entry.player_id, pk__lt=entry.pk, status=Entry.OUT)
    played = [other for other in earlier if other.out_kind != "no_show"]
    if played and not entry.replaced:
        played[-1].replaced = False


def rank_before(entry: Entry) -> float:
    """Returns a rank halfway between this bust and the one before it."""
    rank = entry.out_rank or 0
    earlier = Entry.objects.filter(tournament=entry.tournament_id, status=Entry.OUT, out_rank__lt=rank)
    return (rank + float(earlier.aggregate(most=Max("out_rank"))["most"] or 0)) / 2
