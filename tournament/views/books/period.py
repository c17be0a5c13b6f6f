"""A period's report. Every row is in one currency, and every breakdown adds up to the totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, cast

from typing_extensions import TypedDict

from rules.books.flows import Flows
from tournament import instants
from tournament.models import DayClose, Venue
from tournament.models.entries import folded
from tournament.queries.books import movements
from tournament.queries.books.events import Events
from tournament.queries.books.movements import Movement, merged
from tournament.queries.gaming_days import gaming_days
from tournament.views.books.balances import BalancesView, balances, balances_view
from tournament.views.money import gaps

if TYPE_CHECKING:  # a type checker cannot follow a type that is made at run time

    class FlowsView(TypedDict): ...

else:
    FlowsView = TypedDict("FlowsView", dict.fromkeys(Flows._fields, int))


class UnitView(TypedDict):
    currency: str
    digits: int


class CurrencyFlowsView(FlowsView, UnitView):
    """`events` counts those with a receipt, and `players` the different people whose entry still stood at the end."""

    events: int
    players: int


class EventFlowsView(CurrencyFlowsView, BalancesView):
    """With its balances at the period's end. A pool's overlay and prizes owed are under its main event."""

    tournament: int
    name: str
    flight_of: int | None
    day: str  # its first in the period


class DayFlowsView(CurrencyFlowsView):
    day: str
    closed: bool
    moved_since: bool


class CashierFlowsView(CurrencyFlowsView):
    drawer: str
    cashier: str


class TenderFlowsView(CurrencyFlowsView):
    tender: str


class CurrencyBalancesView(BalancesView, UnitView):
    pass


_PeriodDays = TypedDict("_PeriodDays", {"from": str, "to": str})


class PeriodView(_PeriodDays):
    """With `own_drawer`, it has only the money that passed through the caller's drawer, and no overlay or balances."""

    starts_at: str
    ends_at: str
    own_drawer: bool
    totals: list[CurrencyFlowsView]
    balances: list[CurrencyBalancesView]
    earlier_balances: list[CurrencyBalancesView]  # the part of `balances` that is in no row of `by_event`
    by_event: list[EventFlowsView]
    by_day: list[DayFlowsView]
    by_cashier: list[CashierFlowsView]
    by_tender: list[TenderFlowsView]
    skipped: list[gaps.GapView]


def _no_pause() -> None:
    pass


class Period:
    """The books from the first gaming day to the last: the venue's, or one `drawer`'s. Use it in one snapshot."""

    def __init__(
        self, first: date, last: date, drawer: str | None = None, pause: Callable[[], None] = _no_pause
    ) -> None:
        self.first = first
        self.last = last
        self.drawer = drawer
        self.pause = pause
        self.days = gaming_days(first, last, Venue.get())
        self.start, self.end = self.days.span(first, last)

    @cached_property
    def events(self) -> Events:
        return Events()

    @cached_property
    def movements(self) -> list[Movement]:
        moved = movements.of_lines(self.events, self.days, self.first, self.last, self.pause)
        if self.drawer:
            return [movement for movement in moved if movement.drawer == self.drawer]
        overlays = movements.of_overlays(self.events, self.days, self.first, self.last, moved)
        return [*moved, *overlays, *movements.of_imports(self.events, self.start, moved)]

    def view(self) -> PeriodView:
        return {
            "from": self.first.isoformat(),
            "to": self.last.isoformat(),
            "starts_at": instants.iso(self.start),
            "ends_at": instants.iso(self.end),
            "own_drawer": self.drawer is not None,
            "totals": self.totals(),
            "balances": self.balances(),
            "earlier_balances": self.earlier_balances(),
            "by_event": self.by_event(),
            "by_day": self.by_day(),
            "by_cashier": self.by_cashier(),
            "by_tender": self.by_tender(),
            "skipped": self.skipped(),
        }

    def skipped(self) -> list[gaps.GapView]:
        return gaps.between(self.start, self.end)

    def totals(self) -> list[CurrencyFlowsView]:
        return [self._figures(total, self.end) for total in merged(self._by_day, pause=self.pause)]

    def balances(self) -> list[CurrencyBalancesView]:
        return self._balances_of(self._held)

    def _balances_of(self, tournaments: Iterable[int]) -> list[CurrencyBalancesView]:
        by_currency: dict[str, Counter[str]] = defaultdict(Counter)
        for tournament in tournaments:
            if any((held := self._held[tournament]).values()):
                by_currency[self.events.all[tournament].currency].update(held)
        return [{**self._unit(currency), **balances_view(by_currency[currency])} for currency in sorted(by_currency)]

    def by_event(self) -> list[EventFlowsView]:
        moved = [*self._mains_at_rest(), *self.by_day_and_event]
        first_day = {one.tournament: one.day for one in reversed(moved)}
        rows: list[EventFlowsView] = [
            {
                "tournament": one.tournament,
                "name": self.events.all[one.tournament].name,
                "flight_of": self.events.all[one.tournament].flight_of,
                "day": first_day[one.tournament].isoformat(),
                **self._figures(one, self.end),
                **balances_view(self._held.get(one.tournament, Counter())),
            }
            for one in merged(moved, "tournament", pause=self.pause)
        ]
        return sorted(rows, key=lambda row: (row["currency"], row["day"]))

    def _mains_at_rest(self) -> list[Movement]:
        """Returns an empty movement for each main event that holds a balance, though only its flights moved money."""
        moved = {one.tournament for one in self.by_day_and_event}
        first = {self.events.all[one.tournament].main: one for one in reversed(self.by_day_and_event)}
        return [
            Movement(one.currency, one.day, main, "sales", Flows())
            for main, one in first.items()
            if main not in moved and any(self._held.get(main, Counter()).values())
        ]

    def earlier_balances(self) -> list[CurrencyBalancesView]:
        """Returns what the events with no row in `by_event` held, so that those rows and these add up."""
        listed = {one.tournament for one in (*self._mains_at_rest(), *self.by_day_and_event)}
        return self._balances_of(self._held.keys() - listed)

    def by_day(self) -> list[DayFlowsView]:
        closes = DayClose.objects.filter(day__range=(self.first, self.last)).order_by("pk")
        counted = dict(closes.values_list("day", "last_lines"))
        late = {
            one.day
            for one in self.by_day_and_event
            if one.day in counted and is_after(counted[one.day], one.tournament, one.last_line)
        }
        return [
            {
                "day": one.day.isoformat(),
                "closed": one.day in counted,
                "moved_since": one.day in late,
                **self._figures(one, self.days.span(one.day, one.day)[1]),
            }
            for one in self._by_day
        ]

    def by_cashier(self) -> list[CashierFlowsView]:
        drawers = merged(self._by_drawer_and_tender, "drawer", pause=self.pause)
        drawers.sort(key=lambda one: (one.currency, folded(one.cashier)))
        return [{"drawer": one.drawer, "cashier": one.cashier, **self._figures(one, self.end)} for one in drawers]

    def by_tender(self) -> list[TenderFlowsView]:
        tenders = merged(self._by_drawer_and_tender, "tender", pause=self.pause)
        return [{"tender": one.tender, **self._figures(one, self.end)} for one in tenders]

    @cached_property
    def by_day_and_event(self) -> list[Movement]:
        return merged(self.movements, "day", "tournament", pause=self.pause)

    @cached_property
    def _by_day(self) -> list[Movement]:
        return merged(self.by_day_and_event, "day", pause=self.pause)

    @cached_property
    def _by_drawer_and_tender(self) -> list[Movement]:
        return merged((one for one in self.movements if one.drawer), "drawer", "tender", pause=self.pause)

    @cached_property
    def _held(self) -> dict[int, Counter[str]]:
        return {} if self.drawer else balances(self.events, self.end, instants.now(), self.pause)

    def _figures(self, moved: Movement, until: int) -> CurrencyFlowsView:
        self.pause()
        voided_later = (player for at, player in moved.voided if at >= until)
        return {
            **self._unit(moved.currency),
            "events": len(moved.events),
            "players": len(set(moved.players).union(voided_later)),
            **cast("FlowsView", moved.flows._asdict()),
        }

    def _unit(self, currency: str) -> UnitView:
        return {"currency": currency, "digits": self.events.digits[currency]}


def is_after(last_lines: dict[str, int], tournament: int, line: int) -> bool:
    """Whether a line of a closed day came after the close that has these `last_lines`."""
    return line > last_lines.get(str(tournament), 0)
