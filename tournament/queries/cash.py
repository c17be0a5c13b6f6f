"""The cash that each person has handed over and been handed. The two are never netted."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Coalesce, Greatest

from tables.batches import batches
from tables.prepared import Prepared
from tournament.models import Event, Line


class Cash(NamedTuple):
    player: int
    currency: str
    cash_in: int
    cash_out: int


def _totals(start: int, end: int, *which: Q) -> QuerySet[Line, tuple[int, str, int, int]]:
    """A void counts, as cash that went the other way. What was undone never happened, so neither line counts."""
    lines = Line.objects.filter(*which, at__gte=start, at__lt=end, tender="cash", entry__isnull=False)
    lines = lines.filter(handed_to=None).alias(made=Coalesce("reverses__version", "version"))
    lines = lines.exclude(Exists(Event.objects.filter(tournament=OuterRef("tournament"), undoes=OuterRef("made"))))
    people = lines.values_list("entry__player", "tournament__currency")
    return people.annotate(cash_in=Sum(Greatest(Line.AMOUNT, 0)), cash_out=Sum(Greatest(-Line.AMOUNT, 0)))


@Prepared
def _over(start: int, end: int, amount: int) -> QuerySet[Line, tuple[int, str, int, int]]:
    return _totals(start, end).filter(Q(cash_in__gt=amount) | Q(cash_out__gt=amount))


def _cash(row: Sequence[object]) -> Cash:
    one = Cash._make(row)
    return one._replace(cash_in=int(one.cash_in), cash_out=int(one.cash_out))


def cash_over(span: tuple[int, int], amount: int) -> list[Cash]:
    """Returns everyone with more than `amount` in or out between two instants, once for each currency."""
    return list(map(_cash, _over(*span, amount)))


def cash_of(players: Sequence[int], span: tuple[int, int], currency: str) -> list[Cash]:
    theirs = (Q(entry__player__in=batch, tournament__currency=currency) for batch in batches(players))
    return [_cash(row) for which in theirs for row in _totals(*span, which)]
