"""One gaming day: its closes, the money that moved after the last, and what is still to be dealt with."""

from collections.abc import Callable
from datetime import date

from django.db.models import Max, Sum
from typing_extensions import TypedDict

from rules.books.flows import Flows
from tournament import instants
from tournament.models import DayClose, DrawerCount, Line
from tournament.models.entries import folded
from tournament.queries.reader import TournamentReader, find
from tournament.views.books.balances import balances
from tournament.views.books.period import CurrencyFlowsView, Period, UnitView, is_after
from tournament.views.money.drawers import DrawerCountView, counts_between
from tournament.views.money.dues import Dues

_MOST_LINES = 100
_MOST_EVENTS = 20
_MOST_PEOPLE = 10


class CloseView(TypedDict):
    at: str
    by: str
    totals: list[CurrencyFlowsView]


class LateLineView(UnitView):
    tournament: int
    tournament_name: str
    receipt: int
    at: str
    kind: str
    tender: str
    cashier: str
    amount: int


class UncountedDrawerView(UnitView):
    """`cash` moved on this day."""

    drawer: str
    cashier: str
    cash: int


class OwedView(TypedDict):
    """`owed` is below zero for money that is to come back. With `held`, an exclusion stops the payment."""

    tournament: int
    entry: int
    name: str
    owed: int
    refund: bool
    held: bool


class UnpaidEventView(UnitView):
    """A main event with its flights. `owed` is as on its Money page, and `people` has the first few of `count`."""

    tournament: int
    name: str
    owed: int
    count: int
    people: list[OwedView]


class RunningView(TypedDict):
    tournament: int
    name: str


class DayView(TypedDict):
    """The lists are of what is open now. `since` has the latest 100 of `since_count`, and `unpaid` the latest 20."""

    day: str
    starts_at: str
    ends_at: str
    closes: list[CloseView]
    since: list[LateLineView]
    since_count: int
    counts: list[DrawerCountView]
    uncounted: list[UncountedDrawerView]
    unpaid: list[UnpaidEventView]
    more_unpaid: int
    running: list[RunningView]


def day_view(day: date, now: int, pause: Callable[[], None]) -> DayView:
    period = Period(day, day, pause=pause)
    closes = list(DayClose.objects.filter(day=day).order_by("pk"))
    since = lines_since(closes[-1]) if closes else []
    unpaid, more_unpaid = _unpaid(period, now)
    return {
        "day": day.isoformat(),
        "starts_at": instants.iso(period.start),
        "ends_at": instants.iso(period.end),
        "closes": list(map(_close_view, closes)),
        "since": _late_lines(since[-_MOST_LINES:]),
        "since_count": len(since),
        "counts": counts_between(period.start, period.end),
        "uncounted": _uncounted(period),
        "unpaid": unpaid,
        "more_unpaid": more_unpaid,
        "running": [
            {"tournament": one.id, "name": one.name}
            for one in period.events.all.values()
            if one.finished_at is None and one.started_at is not None and one.started_at < period.end
        ],
    }


def _close_view(close: DayClose) -> CloseView:
    """A figure that the books did not have when the day was closed is zero."""
    totals = [Flows()._asdict() | stored for stored in close.totals]
    return {"at": instants.iso(close.at), "by": close.closed_by, "totals": totals}


def lines_since(close: DayClose) -> list[int]:
    """Returns the ids of the day's receipts that its totals do not count."""
    lines = Line.objects.filter(at__gte=close.starts_at, at__lt=close.ends_at, receipt__isnull=False)
    rows = lines.values_list("pk", "tournament")
    return sorted(pk for pk, tournament in rows if is_after(close.last_lines, tournament, pk))


def _late_lines(ids: list[int]) -> list[LateLineView]:
    return [
        {
            "currency": line.tournament.currency,
            "digits": line.tournament.digits,
            "tournament": line.tournament_id,
            "tournament_name": line.tournament.name,
            "receipt": line.receipt or 0,
            "at": instants.iso(line.at),
            "kind": line.kind,
            "tender": line.tender,
            "cashier": line.cashier,
            "amount": line.amount,
        }
        for line in Line.objects.filter(pk__in=ids).select_related("tournament").order_by("pk")
    ]


def _uncounted(period: Period) -> list[UncountedDrawerView]:
    """Returns the drawers that have not been counted since their last cash of the day. A free entry brings none."""
    lines = Line.objects.filter(at__gte=period.start, at__lt=period.end, tender="cash").alias(moved=Line.AMOUNT)
    used = lines.exclude(moved=0).values_list("drawer", "tournament", "cashier")
    counts = DrawerCount.objects.filter(at__gte=period.start).values_list("drawer", "currency")
    counted = {(drawer, currency): at for drawer, currency, at in counts.annotate(Max("at"))}
    found: dict[tuple[str, str], UncountedDrawerView] = {}
    latest = {}
    for drawer, pk, cashier, cash, at in used.annotate(cash=Sum(Line.AMOUNT), last=Max("at")).order_by("last"):
        currency = period.events.all[pk].currency
        key = drawer, currency
        latest[key] = at
        found[key] = {
            "currency": currency,
            "digits": period.events.digits[currency],
            "drawer": drawer,
            "cashier": cashier,
            "cash": int(cash) * period.events.scale(pk) + (found[key]["cash"] if key in found else 0),
        }
    uncounted = (drawer for key, drawer in found.items() if counted.get(key, 0) < latest[key])
    return sorted(uncounted, key=lambda one: (folded(one["cashier"]), one["currency"]))


def _unpaid(period: Period, now: int) -> tuple[list[UnpaidEventView], int]:
    """Returns the latest events that had begun by the day's end and owe someone now, and how many more do."""
    events = period.events
    held = balances(events, now + 1, now, period.pause)
    owing = {events.all[pk].main for pk, one in held.items() if one["prizes_owed"] or one["refunds_due"]}
    # After a correction, one may be owed just what another must hand back, which leaves no balance.
    paying = {events.all[one.tournament].main for one in period.movements if one.nature == "payouts"}
    # Imported money is in no balance, but the winners of an event that was played out here are waiting for it.
    paying |= {main for main in events.imported if events.is_played_out(main, now + 1)}
    began = {
        main: min(one.started_at or one.finished_at or period.end for one in events.families[main])
        for main in owing | paying
    }
    mains = sorted((main for main in began if began[main] < period.end), key=lambda main: (-began[main], -main))
    found: list[UnpaidEventView] = []
    for position, main in enumerate(mains):
        if len(found) == _MOST_EVENTS:
            return found, len(owing.intersection(mains[position:]))
        period.pause()
        if unpaid := _unpaid_in(main, now):
            found.append(unpaid)
    return found, 0


def _unpaid_in(main: int, now: int) -> UnpaidEventView | None:
    tournament = find(main)
    dues = Dues(TournamentReader(tournament, now))
    people: list[OwedView] = [
        {
            "tournament": entry["tournament"],
            "entry": entry["id"],
            "name": entry["name"],
            "owed": entry["owed"],
            "refund": entry["refund"],
            "held": entry["held"],
        }
        for entry in dues.payouts
        if entry["owed"]
    ]
    if not people and not dues.totals["owed"]:
        return None
    return {
        "currency": tournament.currency,
        "digits": tournament.digits,
        "tournament": main,
        "name": tournament.name,
        "owed": dues.totals["owed"],
        "count": len(people),
        "people": sorted(people, key=lambda one: not one["held"])[:_MOST_PEOPLE],
    }
