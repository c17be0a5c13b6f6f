"""What follows from any command: first buttons, and the end of the tournament."""

from django.db.models import Sum

from rules.money.prizes import split
from rules.play.hand_for_hand import all_in
from tables import store
from tournament.engine.context import TournamentChanges
from tournament.engine.table_changes import needs_a_button
from tournament.models import Call, Entry, Line, Tournament
from tournament.queries.pool import PrizePool


def bounty_pool(changes: TournamentChanges) -> int:
    lines = Line.objects.filter(tournament__in=changes.before.pool.family)
    return int(lines.aggregate(total=Sum("bounty", default=0))["total"]) + sum(
        line.bounty for line in changes.ledger.lines
    )


def settle(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    changes.entries.recount()
    over = _is_over(tournament, changes.now) and not _waits_for_an_all_in(changes)
    finishes = over and None in (changes.was["finished_at"], tournament.finished_at)  # an undo may have unfinished it
    tournament.finished_at = (changes.was["finished_at"] or tournament.finished_at or changes.now) if over else None
    if finishes:
        _finish(changes)
    elif not over and changes.was["finished_at"] is not None:
        _take_up_again(changes)
    changed = changes.tables.changed()
    if tournament.running:
        for felt in filter(needs_a_button, changed):
            changes.tables.put(changes.tables.with_a_button(felt, changes.chance))
    if closed := [felt.number for felt in changed if not felt.open]:
        Call.objects.filter(tournament=tournament, table__in=closed).delete()


def _is_over(tournament: Tournament, now: int) -> bool:
    if tournament.ended or tournament.started_at is None:
        return tournament.ended
    if tournament.flight_of_id:
        return tournament.playing + tournament.alternates == 0
    if tournament.players_left and tournament.waits_for_entries(now):
        return False
    if tournament.players_left <= 1 or not tournament.seat_value:
        return tournament.players_left <= 1
    pool = PrizePool(tournament)
    guarantee_unmet = tournament.takes_entries(now) and pool.overlay > 0
    return tournament.players_left <= min(pool.seats_to_win, tournament.people - 1) and not guarantee_unmet


def _waits_for_an_all_in(changes: TournamentChanges) -> bool:
    """A satellite's last bust may yet be tied at another table."""
    tournament = changes.tournament
    if tournament.ended or tournament.round is None or tournament.players_left <= 1 or not tournament.playing:
        return False
    return bool(all_in(changes.tables.counts(), tournament.round))


def _finish(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    tournament.round = None
    store.hold(tournament.pk, None)
    Call.objects.filter(tournament=tournament).delete()
    never_filled = tournament.bounty_kind == "mystery" and not tournament.envelopes and not tournament.flight_of_id
    if never_filled and tournament.players_left and (pool := bounty_pool(changes)):
        tournament.envelopes = [[pool, 1, 1]]
    unopened = sum(amount * left for amount, _all, left in tournament.envelopes or ())
    if unopened and tournament.players_left:
        standing = [entry for entry in changes.entries.matching(status__in=Entry.LIVE) if entry.status in Entry.LIVE]
        for entry, share in zip(standing, split(unopened, len(standing), 1), strict=True):
            entry.bounty += share
        tournament.envelopes = [[amount, how_many, 0] for amount, how_many, _left in tournament.envelopes or ()]


def _take_up_again(changes: TournamentChanges) -> None:
    for count in changes.tables.counts():
        changes.tables.require_free(count.number)
    store.hold(changes.tournament.pk, changes.tournament.room_id)
