"""What follows from any command: first buttons, the reservations, and the end of the tournament."""

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from rules.money.bounties import fill_envelopes, unopened
from rules.money.prizes import split
from rules.play import ending
from tables import store
from tables.prepared import delete
from tournament.engine.context import TournamentChanges
from tournament.engine.reservation_changes import follow_the_event
from tournament.engine.table_changes import needs_a_button
from tournament.models import Call, Entry, Line, Tournament
from tournament.queries.pool import PrizePool
from tournament.refusal import Refusal

_MAY_CHANGE_IN_HISTORY = {"name", "anonymous", "knocked_out_by", "message", "show", "claims", "has_excluded"}


def settle(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    if changes.was["imported"] == Tournament.RESULT:
        _require_history_kept(changes)
    changes.entries.recount()
    follow_the_event(changes)
    _finish_or_play_on(changes)
    changed = changes.tables.changed()
    if tournament.running:
        for felt in filter(needs_a_button, changed):
            changes.tables.put(changes.tables.with_a_button(felt, changes.chance))
    if closed := [felt.number for felt in changed if not felt.open]:
        _drop(Call.objects.filter(tournament=tournament, table__in=closed))


def _require_history_kept(changes: TournamentChanges) -> None:
    """Refuses, whatever the command, a change that could make an imported result owe someone money."""
    changed = {name for one in (changes.own_fields(), *changes.entries.changed().values()) for name in one.became}
    if changes.ledger.lines or changed - _MAY_CHANGE_IN_HISTORY:
        sentence = _("An imported result cannot change. Delete it under Settings, and import a corrected save.")
        raise Refusal("imported_result", sentence)


def _drop(calls: QuerySet[Call]) -> None:
    delete(Call, list(calls.values_list("pk", flat=True)))


def bounty_pool(changes: TournamentChanges) -> int:
    """Returns all the bounty money taken, in every flight, with what this command takes."""
    lines = Line.objects.filter(tournament__in=changes.before.pool.played)
    stored = int(lines.aggregate(total=Sum("bounty", default=0))["total"])
    return stored + sum(line.bounty for line in changes.ledger.lines)


def _finish_or_play_on(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    finished_before = changes.was["finished_at"]
    if _is_over(changes):
        finishes = finished_before is None or tournament.finished_at is None  # an undo may have just cleared it
        tournament.finished_at = finished_before or tournament.finished_at or changes.now
        if finishes:
            _finish(changes)
    else:
        tournament.finished_at = None
        if finished_before is not None:
            _take_the_tables_again(changes)


def _is_over(changes: TournamentChanges) -> bool:
    tournament = changes.tournament
    if tournament.cancelled:
        return True
    progress = ending.Progress(
        tournament.playing,
        tournament.alternates,
        tournament.bagged,
        started=tournament.started_at is not None,
        ended=tournament.ended,
        is_flight=tournament.flight_of_id is not None,
        waits_for_entries=tournament.waits_for_entries(changes.now),
    )
    satellite = None
    if tournament.seat_value:
        pool = PrizePool(tournament)
        guarantee_unmet = tournament.takes_entries(changes.now) and pool.overlay > 0
        satellite = ending.Satellite(pool.seats_to_win, tournament.people, guarantee_unmet)
    if not ending.is_over(progress, satellite):
        return False
    return not ending.waits_for_an_all_in(progress, changes.tables.counts(), tournament.round)


def _finish(changes: TournamentChanges) -> None:
    tournament = changes.tournament
    tournament.round = None
    store.hold(tournament.pk, None)
    _drop(Call.objects.filter(tournament=tournament))
    if tournament.players_left and not tournament.cancelled:
        _share_the_unopened_envelopes(changes)


def _share_the_unopened_envelopes(changes: TournamentChanges) -> None:
    """Shares the undrawn mystery bounties among those still in: the whole bounty pool, if no envelope was filled."""
    tournament = changes.tournament
    never_filled = tournament.bounty_kind == "mystery" and not tournament.envelopes and not tournament.flight_of_id
    if never_filled and (total := bounty_pool(changes)):
        tournament.set_mystery_envelopes(fill_envelopes([total]))
    if left := sum(unopened(tournament.mystery_envelopes)):
        # The query goes by stored values, so it also finds a player whom this command has put out.
        standing = [entry for entry in changes.entries.matching(status__in=Entry.LIVE) if entry.status in Entry.LIVE]
        for entry, share in zip(standing, split(left, len(standing), 1), strict=True):
            entry.bounty += share
        tournament.set_mystery_envelopes(kind._replace(left=0) for kind in tournament.mystery_envelopes)


def _take_the_tables_again(changes: TournamentChanges) -> None:
    """Takes the room's tables back for a finished tournament that plays on, or refuses if another has one now."""
    for count in changes.tables.counts():
        changes.tables.require_free(count.number)
    store.hold(changes.tournament.pk, changes.tournament.room_id)
