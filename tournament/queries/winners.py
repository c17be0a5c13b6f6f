"""What one person has won in one tournament, over all their entries and its flights."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Sum

from tournament.models import Entry, Line, Tournament, Winner


class Winnings(NamedTuple):
    paid: int  # before tax
    withheld: int
    buy_in: int
    record: Winner | None  # the latest whose payout stands

    def net(self, more: int) -> int:
        return self.paid + more - self.buy_in


def standing_payouts() -> QuerySet[Line]:
    """Returns the payouts that reached their winners, and are not void."""
    return Line.objects.filter(kind="payout", reversal=None, handed_to=None)


def winnings(family: Sequence[Tournament], entry: Entry) -> Winnings:
    """Only the buy-in of the entry that is being paid is deducted: no earlier entry, rebuy or add-on."""
    theirs = {"tournament__in": family, "entry__player": entry.player_id}
    sums = standing_payouts().filter(**theirs).aggregate(out=Sum("payout", default=0), tax=Sum("withheld", default=0))
    bought = Line.objects.filter(entry=entry.carried_from_id or entry.pk, kind="entry").first()
    stands = Exists(standing_payouts().filter(tournament=OuterRef("tournament"), receipt=OuterRef("receipt")))
    record = Winner.objects.filter(stands, **theirs).order_by("pk").last()
    buy_in = record.buy_in if record else bought.amount if bought else 0
    return Winnings(-int(sums["out"]), int(sums["tax"]), buy_in, record)
