"""What has been imported of a save's event before."""

from typing import Literal, NamedTuple

from django.db.models import Q

from tournament.imports.saves.save import Save
from tournament.models import ImportedSave, Tournament

Outcome = Literal["new", "replaces", "imported", "changed_here"]


class Earlier(NamedTuple):
    """A later save `replaces` an earlier one, unless that is a result already or has been `changed_here` since.

    One that is `imported` is `replaceable` on request, where that would lose no play.
    """

    outcome: Outcome
    tournament: Tournament | None = None
    replaceable: bool = False


def earlier(save: Save) -> Earlier:
    stored = ImportedSave.objects.select_related("tournament").order_by("pk")
    related = list(stored.filter(Q(mark=save.mark) | Q(origin=save.origin)))
    same = [one for one in related if one.mark == save.mark]
    # A restart keeps the entries, so two events that have both started can share an origin.
    same += [one for one in related if one.mark == one.origin or not save.started_at]
    if not same:
        return Earlier("new")
    tournament = same[0].tournament
    if tournament.is_history:
        return Earlier("imported", tournament, replaceable=save.finished_at is not None)
    untouched = tournament.version == 1 and not tournament.flights.exists()
    if save.progress <= same[0].progress:
        return Earlier("imported", tournament, replaceable=untouched and save.progress == same[0].progress)
    return Earlier("replaces" if untouched else "changed_here", tournament)
