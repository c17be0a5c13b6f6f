"""The numbers that were skipped after a loss of data, and why."""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Loss, ReceiptGap, Tournament, Venue
from tournament.wording.times import day_and_time

_WHY = {
    Loss.RESTORE: gettext_lazy(
        "On %(at)s a backup was restored, whose last action was on %(copied_at)s. "
        "These numbers may have been issued in between, so they are never used."
    ),
    Loss.TAKE_OVER: gettext_lazy(
        "On %(at)s another computer took over, with a copy whose last action was on %(copied_at)s. "
        "These numbers may have been issued in between, so they are never used."
    ),
}


class GapView(TypedDict):
    """Receipts `first` to `last` of a tournament. With no `tournament`, they are the numbers of events."""

    tournament: int | None
    name: str | None
    first: int
    last: int
    cause: str
    at: str
    copied_at: str
    what: str
    why: str


def of_tournaments(tournaments: Sequence[Tournament]) -> list[GapView]:
    skipping = [one.pk for one in tournaments if one.receipts_skipped_to]
    return _of_receipts(ReceiptGap.objects.filter(tournament__in=skipping)) if skipping else []


def between(start: int, end: int) -> list[GapView]:
    """Returns the gaps of each loss that may have taken something from this time."""
    found: list[GapView] = []
    for loss in Loss.objects.filter(copied_at__lt=end, at__gte=start).order_by("pk"):
        found += _of_receipts(loss.gaps.all())
        what = _("Event numbers %(first)d to %(last)d were skipped.")
        found.append(_view(loss, loss.first_event, loss.last_event, what, Venue.get()))
    return found


def _of_receipts(gaps: QuerySet[ReceiptGap]) -> list[GapView]:
    """An event that was already over has a gap only once it has a later receipt. Until then its reports stand."""
    shown = gaps.filter(Q(in_play=True) | Q(tournament__receipts__gt=F("last")))
    venue = Venue.get()
    what = _("Receipts %(first)d to %(last)d were skipped.")
    return [
        {**_view(gap.loss, gap.first, gap.last, what, venue), "tournament": gap.tournament_id, "name": gap.name}
        for gap in shown.select_related("loss").annotate(name=F("tournament__name")).order_by("tournament", "first")
    ]


def _view(loss: Loss, first: int, last: int, what: str, venue: Venue) -> GapView:
    times = {"at": day_and_time(loss.at, venue), "copied_at": day_and_time(loss.copied_at, venue)}
    return {
        "tournament": None,
        "name": None,
        "first": first,
        "last": last,
        "cause": loss.cause,
        "at": instants.iso(loss.at),
        "copied_at": instants.iso(loss.copied_at),
        "what": what % {"first": first, "last": last},
        "why": _WHY[loss.cause] % times,
    }
