"""Makes one player of two records that both have entries in a tournament."""

from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.actions.shared.bags import surrender_a_seat
from tournament.engine import keys
from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Line, Player
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_JOINED = Fact("entries_joined", gettext_lazy("Merged two records of %(player)s."))


def join_entries(changes: TournamentChanges, player: Player, duplicate: Player, surrender_pays: int | None) -> None:
    """Leaves one entry standing, as if the others had been re-entered or their bags surrendered."""
    entries = [e for e in changes.entries.matching(player__in=(player, duplicate)) if e.status != Entry.CANCELLED]
    if len({entry.player_id for entry in entries}) < 2:
        return
    standing = [entry for entry in entries if not entry.replaced and entry.out_kind != "no_show"]
    if len(standing) > 1 and changes.tournament.cancelled:
        _keep_only_the_latest(changes, standing)
    elif len(standing) > 1 and not _came_back_in_a_finished_event(changes, standing):
        _require_places_open(changes, standing)
        if out := [entry for entry in standing if entry.status == Entry.OUT]:
            min(out, key=lambda entry: entry.out_rank or 0).replaced = True
        else:
            _give_up_a_seat(changes, standing, surrender_pays)
    changes.wrote |= {keys.entry(entry.pk) for entry in entries}  # an undo could give one person two seats
    changes.record(_JOINED(player=player.pk))


def _keep_only_the_latest(changes: TournamentChanges, standing: list[Entry]) -> None:
    """A cancelled tournament has no seats or places to settle. Each entry is still owed what it paid."""
    for entry in standing[:-1]:
        entry.replaced = True
        if entry.status in Entry.LIVE:
            entry.status, entry.out_kind, entry.out_rank = Entry.OUT, "forfeit", float(changes.version)
    changes.wrote.add(keys.EVERYTHING)  # so the cancellation stands
    changes.entries.save()  # now, since the database allows a player one live entry at every moment


def _came_back_in_a_finished_event(changes: TournamentChanges, standing: list[Entry]) -> bool:
    """A re-entry that was typed as a new name. Each entry keeps its place, since the results are final.

    With flights, places go by who played again, so a merge would move them.
    """
    tournament = changes.tournament
    if tournament.finished_at is None or tournament.flight_of_id or tournament.flights.exists():
        return False
    sold = dict(Line.objects.filter(entry__in=standing, kind="entry").values_list("entry", "at"))
    return all(one.out_at is not None and one.out_at < sold.get(later.pk, 0) for one, later in pairwise(standing))


def _require_places_open(changes: TournamentChanges, standing: list[Entry]) -> None:
    if (
        changes.main.finished_at is not None
        or changes.main.to_play_for is not None
        or any(e.confirmed for e in standing)
    ):
        sentence = _("Both records have entries in %(name)s, where a place is settled, so they stay apart.")
        raise Refusal("both_entered", sentence % {"name": changes.tournament.name})


def _give_up_a_seat(changes: TournamentChanges, live: list[Entry], pays: int | None) -> None:
    where = {"name": changes.tournament.name}
    carried = [entry for entry in live if entry.carried_from_id]
    if not carried or changes.tournament.started_at is not None:
        raise Refusal("both_entered", _("Both records are still in %(name)s. Void or forfeit one entry first.") % where)
    if pays is None:
        sentence = _("Both records have a seat in %(name)s, so one bag must be surrendered.")
        money = {"currency": changes.tournament.currency, "digits": changes.tournament.digits}
        raise Refusal("both_entered", sentence % where, surrender=money)
    smaller = min(carried, key=lambda entry: (entry.stack or 0, -entry.pk))
    surrender_a_seat(changes, smaller, next(entry for entry in live if entry != smaller), pays)
    changes.entries.save()  # now, since the database allows a player one live entry at every moment
