"""What follows from any command: first buttons, and the end of the tournament."""

from django.db.models import Sum

from rules.money.prizes import split
from rules.play.hand_for_hand import all_in
from tables import store
from tournament.engine.context import Work
from tournament.engine.table_changes import needs_a_button
from tournament.models import Call, Entry, Line, Tournament
from tournament.queries.pool import Purse


def bounty_pool(work: Work) -> int:
    lines = Line.objects.filter(tournament__in=work.before.purse.family)
    return int(lines.aggregate(total=Sum("bounty", default=0))["total"]) + sum(line.bounty for line in work.till.lines)


def settle(work: Work) -> None:
    tournament = work.tournament
    work.field.recount()
    over = _is_over(tournament, work.now) and not _waits_for_an_all_in(work)
    finishes = over and None in (work.was["finished_at"], tournament.finished_at)  # an undo may have unfinished it
    tournament.finished_at = (work.was["finished_at"] or tournament.finished_at or work.now) if over else None
    if finishes:
        _finish(work)
    elif not over and work.was["finished_at"] is not None:
        _take_up_again(work)
    changed = work.floor.changed()
    if tournament.running:
        for felt in filter(needs_a_button, changed):
            work.floor.put(work.floor.with_a_button(felt, work.chance))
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
    purse = Purse(tournament)
    guarantee_unmet = tournament.takes_entries(now) and purse.overlay > 0
    return tournament.players_left <= min(purse.seats_to_win, tournament.people - 1) and not guarantee_unmet


def _waits_for_an_all_in(work: Work) -> bool:
    """A satellite's last bust may yet be tied at another table."""
    tournament = work.tournament
    if tournament.ended or tournament.round is None or tournament.players_left <= 1 or not tournament.playing:
        return False
    return bool(all_in(work.floor.counts(), tournament.round))


def _finish(work: Work) -> None:
    tournament = work.tournament
    tournament.round = None
    store.hold(tournament.pk, None)
    Call.objects.filter(tournament=tournament).delete()
    never_filled = tournament.bounty_kind == "mystery" and not tournament.envelopes and not tournament.flight_of_id
    if never_filled and tournament.players_left and (pool := bounty_pool(work)):
        tournament.envelopes = [[pool, 1, 1]]
    unopened = sum(amount * left for amount, _all, left in tournament.envelopes or ())
    if unopened and tournament.players_left:
        standing = [entry for entry in work.field.matching(status__in=Entry.LIVE) if entry.status in Entry.LIVE]
        for entry, share in zip(standing, split(unopened, len(standing), 1), strict=True):
            entry.bounty += share
        tournament.envelopes = [[amount, how_many, 0] for amount, how_many, _left in tournament.envelopes or ()]


def _take_up_again(work: Work) -> None:
    for count in work.floor.counts():
        work.floor.require_free(count.number)
    store.hold(work.tournament.pk, work.tournament.room_id)
