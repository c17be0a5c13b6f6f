"""A period's report. Every row is in one currency, and every breakdown adds up to the totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from typing_extensions import TypedDict

from rules.books.flows import Flows, added
from tournament import instants
from tournament.models import DayClose, Venue
from tournament.queries.books import movements
from tournament.queries.books.events import Events
from tournament.queries.books.movements import Movement
from tournament.queries.gaming_days import gaming_days
from tournament.views.books.balances import BalancesView, balances, balances_view

_Key = TypeVar("_Key", bound=Hashable)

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
    by_event: list[EventFlowsView]
    by_day: list[DayFlowsView]
    by_cashier: list[CashierFlowsView]
    by_tender: list[TenderFlowsView]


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
        return [*moved, *movements.of_overlays(self.events, self.days, self.first, self.last, moved)]

    def view(self) -> PeriodView:
        return {
            "from": self.first.isoformat(),
            "to": self.last.isoformat(),
            "starts_at": instants.iso(self.start),
            "ends_at": instants.iso(self.end),
            "own_drawer": self.drawer is not None,
            "totals": self.totals(),
            "balances": self.balances(),
            "by_event": self.by_event(),
            "by_day": self.by_day(),
            "by_cashier": self.by_cashier(),
            "by_tender": self.by_tender(),
        }

    def totals(self) -> list[CurrencyFlowsView]:
        return [self._sum(alike, self.end) for _all, alike in self._grouped(lambda _movement: 0)]

    def balances(self) -> list[CurrencyBalancesView]:
        by_currency: dict[str, Counter[str]] = defaultdict(Counter)
        for tournament, held in self._held.items():
            if any(held.values()):
                by_currency[self.events.all[tournament].currency].update(held)
        return [{**self._unit(currency), **balances_view(by_currency[currency])} for currency in sorted(by_currency)]

    def by_event(self) -> list[EventFlowsView]:
        rows: list[EventFlowsView] = [
            {
                "tournament": pk,
                "name": self.events.all[pk].name,
                "flight_of": self.events.all[pk].flight_of,
                "day": min(movement.day for movement in alike).isoformat(),
                **self._sum(alike, self.end),
                **balances_view(self._held.get(pk, Counter())),
            }
            for pk, alike in self._grouped(lambda movement: movement.tournament)
        ]
        return sorted(rows, key=lambda row: (row["currency"], row["day"]))

    def by_day(self) -> list[DayFlowsView]:
        closes = DayClose.objects.filter(day__range=(self.first, self.last)).order_by("pk")
        counted = dict(closes.values_list("day", "last_lines"))
        return [
            {
                "day": day.isoformat(),
                "closed": day in counted,
                "moved_since": day in counted and any(is_after(counted[day], m.tournament, m.last_line) for m in alike),
                **self._sum(alike, self.days.span(day, day)[1]),
            }
            for day, alike in self._grouped(lambda movement: movement.day)
        ]

    def by_cashier(self) -> list[CashierFlowsView]:
        rows: list[CashierFlowsView] = [
            {"drawer": drawer, "cashier": max(alike, key=lambda m: m.last_line).cashier, **self._sum(alike, self.end)}
            for drawer, alike in self._grouped(lambda movement: movement.drawer)
            if drawer
        ]
        return sorted(rows, key=lambda row: (row["currency"], row["cashier"].casefold()))

    def by_tender(self) -> list[TenderFlowsView]:
        groups = self._grouped(lambda movement: movement.tender)
        return [{"tender": tender, **self._sum(alike, self.end)} for tender, alike in groups if tender]

    @cached_property
    def _held(self) -> dict[int, Counter[str]]:
        return {} if self.drawer else balances(self.events, self.end, instants.now(), self.pause)

    def _grouped(self, key: Callable[[Movement], _Key]) -> Iterator[tuple[_Key, list[Movement]]]:
        """Yields the movements that share a currency and a key, in the order of those."""
        groups: dict[Any, list[Movement]] = defaultdict(list)
        for movement in self.movements:
            self.pause()
            groups[self.events.all[movement.tournament].currency, key(movement)].append(movement)
        for group in sorted(groups):
            yield group[1], groups[group]

    def _sum(self, alike: list[Movement], until: int) -> CurrencyFlowsView:
        players: set[str] = set()
        for movement in alike:
            self.pause()
            if movement.voided_at is None or movement.voided_at >= until:
                players.update(movement.players)
        return {
            **self._unit(self.events.all[alike[0].tournament].currency),
            "events": len({movement.tournament for movement in alike if movement.last_line}),
            "players": len(players),
            **cast("FlowsView", added([movement.flows for movement in alike])._asdict()),
        }

    def _unit(self, currency: str) -> UnitView:
        return {"currency": currency, "digits": self.events.digits[currency]}


def is_after(last_lines: dict[str, int], tournament: int, line: int) -> bool:
    """Whether a line of a closed day came after the close that has these `last_lines`."""
    return line > last_lines.get(str(tournament), 0)
