"""The progress of a chip count."""

from django.db.models import Q, Sum
from typing_extensions import TypedDict

from tables import store
from tournament.models import Entry, Tournament

_UNCOUNTED_LISTED = 50


class ChipCountView(TypedDict):
    counted: int
    difference: int
    flagged: bool
    tables_left: int
    uncounted: list[int]


def chip_count(tournament: Tournament) -> ChipCountView | None:
    """Compares the chips counted or bagged with the chips in play. Returns None unless a count or bagging is on."""
    if tournament.counting_since is None and not tournament.bagged:
        return None
    fresh = Q(status=Entry.BAGGED)
    if tournament.counting_since is not None:
        fresh |= Q(status=Entry.PLAYING, counted__gt=tournament.counting_since)
    entries = Entry.objects.filter(tournament=tournament)
    counted = int(entries.filter(fresh).aggregate(total=Sum("stack", default=0))["total"])
    queued = entries.filter(status=Entry.ALTERNATE).values_list("stack", flat=True)
    counted += sum(stack or tournament.starting_stack for stack in queued)
    waiting = set(entries.filter(status=Entry.PLAYING).exclude(fresh).values_list("pk", flat=True))
    tables = sorted({table for entry, table in store.everyone(tournament.pk).items() if entry in waiting})
    difference = counted - tournament.chips
    return {
        "counted": counted,
        "difference": difference,
        "flagged": difference > 0 or (difference < 0 and not waiting),
        "tables_left": len(tables),
        "uncounted": tables[:_UNCOUNTED_LISTED],
    }
