"""Cashiers' drawers, and their counts. A drawer belongs to a log-in, and serves every tournament."""

from typing import NamedTuple

from django.db.models import Max, Min, Q, Sum
from typing_extensions import TypedDict

from rules.money.currencies import digits
from tournament import instants
from tournament.access.callers import Caller
from tournament.models import DrawerCount, Line
from tournament.queries.pool import PrizePool


class DrawerCountView(TypedDict):
    cashier: str
    currency: str
    digits: int
    opening_float: int
    taken: int
    counted: int
    over: int
    at: str


class DrawerView(TypedDict):
    key: str
    cashier: str
    counted_at: str | None


class DrawerAtClosing(NamedTuple):
    cashier: str
    cash: int  # from this tournament
    counts: list[DrawerCountView]  # those that cover that cash
    open: bool  # some of the cash came in after the last count


def uncounted_cash(drawer: str, currency: str) -> int:
    """Returns the cash that has gone into a drawer since it was last counted."""
    lines = Line.objects.filter(drawer=drawer, tender="cash", tournament__currency=currency)
    counts = DrawerCount.objects.filter(drawer=drawer, currency=currency)
    ever = lines.aggregate(total=Sum(Line.AMOUNT, default=0))["total"]
    return int(ever - counts.aggregate(total=Sum("taken", default=0))["total"])


def latest_counts(only: str | None) -> list[DrawerCountView]:
    return [_count(count) for count in DrawerCount.objects.filter(Q(drawer=only) if only else Q()).order_by("-pk")[:50]]


def counts_between(start: int, end: int) -> list[DrawerCountView]:
    return [_count(count) for count in DrawerCount.objects.filter(at__gte=start, at__lt=end).order_by("pk")]


def _count(count: DrawerCount) -> DrawerCountView:
    return {
        "cashier": count.cashier,
        "currency": count.currency,
        "digits": digits(count.currency),
        "opening_float": count.opening_float,
        "taken": count.taken,
        "counted": count.counted,
        "over": count.over,
        "at": instants.iso(count.at),
    }


def in_use(pool: PrizePool, caller: Caller) -> list[DrawerView]:
    """Returns the drawers that a refund can come from: any that has handled this money, and the caller's own."""
    lines = Line.objects.filter(tournament__in=pool.family, receipt__isnull=False)
    used = lines.values_list("drawer", "cashier").annotate(last=Max("pk")).order_by("last")
    names = {drawer: cashier for drawer, cashier, _last in used} | {caller.key: caller.name}
    counts = DrawerCount.objects.filter(drawer__in=names, currency=pool.main.currency)
    counted = {key: instants.iso(at) for key, at in counts.values_list("drawer").annotate(Max("at"))}
    return [{"key": key, "cashier": cashier, "counted_at": counted.get(key)} for key, cashier in names.items()]


def closing(pool: PrizePool) -> list[DrawerAtClosing]:
    """Returns each drawer that has handled this tournament's cash, for the closing report."""
    lines = Line.objects.filter(tournament__in=pool.family, tender="cash").values("drawer")
    drawers = lines.annotate(name=Max("cashier"), cash=Sum(Line.AMOUNT), first=Min("at"), last=Max("at"))
    found = []
    for used in drawers.order_by("first"):
        since = DrawerCount.objects.filter(drawer=used["drawer"], currency=pool.main.currency, at__gte=used["first"])
        closed = list(since.filter(at__gte=used["last"]).order_by("pk")[:1])
        counts = [_count(count) for count in (*since.filter(at__lt=used["last"]).order_by("pk"), *closed)]
        found.append(DrawerAtClosing(used["name"], int(used["cash"]), counts, open=not closed))
    return found
