"""A cached reader of one tournament at one version. It loads only what is asked for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, cast

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.play.hand_for_hand import has_begun
from rules.seating.balancing import HALT_WHEN_SHORT_BY, Move, must_halt, name_the_movers
from rules.seating.orders import Count, Orders, Policy, in_break_order, table_sizes, work_out
from rules.seating.sizes import spare_seats
from rules.table.dealing import Dealing
from rules.table.felt import Felt
from tables import store, values
from tables.prepared import Prepared, prepared_objects
from tournament.models import Entry, Tournament
from tournament.queries.pool import PrizePool, pools_of
from tournament.refusal import Missing

_T = TypeVar("_T")
_LARGEST_ID = 2**63 - 1


class BalanceOrder(TypedDict):
    kind: Literal["balance"]
    entry: int
    name: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int


class BreakOrder(TypedDict):
    kind: Literal["break"]
    from_table: int


class RedrawOrder(TypedDict):
    kind: Literal["redraw"]


OrderView = BalanceOrder | BreakOrder | RedrawOrder


class SeatLabel(NamedTuple):
    """What a seat shows of its entry."""

    name: str
    anonymous: bool
    stack: int | None
    counted: int | None
    bounty: int
    banks_used: dict[str, int] | None


@dataclass(frozen=True)
class Plan:
    """What the floor is ordered to do now."""

    orders: list[OrderView] = field(default_factory=list)
    at_table: dict[int, list[OrderView]] = field(default_factory=dict)
    moves: dict[int, list[Move]] = field(default_factory=dict)
    halted: frozenset[int] = frozenset()
    tables_to_open: int = 0


_by_id = prepared_objects(Tournament, lambda pk: Tournament.objects.filter(pk=pk))
_labels = Prepared(lambda entries: Entry.objects.filter(pk__in=entries).values_list("pk", *SeatLabel._fields))


def find(tournament: int) -> Tournament:
    found = _by_id(tournament) if 0 < tournament <= _LARGEST_ID else None
    if not found:
        raise no_such_tournament()
    return found[0]


def no_such_tournament() -> Missing:
    return Missing("no_such_tournament", _("There is no such tournament."))


class TournamentReader:
    """Reads and caches a tournament's tables, orders and prize pool for the views.

    The sockets' feed carries the caches from one version to the next.
    """

    def __init__(self, tournament: Tournament, now: int) -> None:
        self.tournament = tournament
        self.now = now
        self._felts: dict[int, Felt] = {}
        self._labels: dict[int, SeatLabel] = {}
        self._counts: dict[int, Count] | None = None
        self._known: dict[object, Any] = {}  # see `_once`
        self._steady: dict[object, Any] = {}  # see `steady`

    @classmethod
    def of_each(cls, tournaments: Sequence[Tournament], now: int) -> list["TournamentReader"]:
        """Returns a reader of each, with its head counts and its pool loaded by two queries for them all."""
        counts = store.counts_of([tournament.pk for tournament in tournaments])
        readers = [cls(tournament, now) for tournament in tournaments]
        for reader, pool in zip(readers, pools_of(tournaments), strict=True):
            reader._counts = {count.number: count for count in counts[reader.tournament.pk]}
            reader._steady[PrizePool] = pool
        return readers

    def later(
        self, tournament: Tournament, now: int, tables: Collection[int], entries: Collection[int]
    ) -> "TournamentReader":
        """Returns a reader of a later version. It takes over the caches, less the tables and entries that changed."""
        reader = TournamentReader(tournament, now)
        reader._felts = self._felts
        reader._labels = self._labels
        reader._counts = self._counts
        for entry in entries:
            reader._labels.pop(entry, None)
        for number in tables:
            reader._felts.pop(number, None)
        if reader._counts is not None:
            felts = reader.felts(tables)
            if all(reader._counts.get(n) == (Count.of(felt) if felt.open else None) for n, felt in felts.items()):
                reader._known = self._known
            for number, felt in felts.items():
                if felt.open:
                    reader._counts[number] = Count.of(felt)
                else:
                    reader._counts.pop(number, None)
        return reader

    def after_hands(self, version: int, now: int, dealt: Iterable[tuple[int, values.Values]]) -> "TournamentReader":
        """Returns a reader of a later version, when only hands have been dealt since. It makes no query."""
        tournament = copy(self.tournament)
        tournament.version = version
        reader = self.later(tournament, now, (), ())
        reader._steady = self._steady
        for number, became in dealt:
            if number in reader._felts:
                reader._felts[number] = values.table_with(reader._felts[number], became)
        return reader

    def steady(self, question: Callable[[Tournament], _T], key: object = None) -> _T:
        """Returns `question(tournament)`, cached until an event other than a dealt hand.

        So the answer must not depend on hands. Pass a `key` if `question` is a new function at each call.
        """
        key = key or question
        if key not in self._steady:
            self._steady[key] = question(self.tournament)
        return cast("_T", self._steady[key])

    @cached_property
    def counts(self) -> list[Count]:
        """The head counts of the open tables, by number."""
        if self._counts is None:
            self._counts = {count.number: count for count in store.counts(self.tournament.pk)}
        counts = self._counts
        return self._once("counts", lambda: sorted(counts.values()))

    def _once(self, question: object, answer: Callable[[], _T]) -> _T:
        """Caches an answer until a head count changes. Most events are dealt hands, which change none."""
        if question not in self._known:
            self._known[question] = answer()
        return cast("_T", self._known[question])

    @property
    def free_seats(self) -> int:
        limit = self._size_limit
        return self._once(("free", limit), lambda: max(0, spare_seats(self.counts, limit)))

    @property
    def _size_limit(self) -> int:
        return self.tournament.size_limit_at(self.tournament.players_left)

    @property
    def next_to_break(self) -> list[int]:
        """The next five tables to break. The last in the order is the final table, which never does."""
        policy = self.tournament.policy(self.now)
        return self._once(policy, lambda: [count.number for count in in_break_order(self.counts, policy)[:-1][:5]])

    @property
    def ranked_by_flight(self) -> bool:
        """Whether this is a flight that has places of its own, as it does until all flights are gathered."""
        return bool(self.tournament.flight_of_id) and not self.pool.all_gathered

    @property
    def break_held_back(self) -> bool:
        """Whether a break or a redraw would be ordered, were breaking allowed."""
        tournament = self.tournament
        policy = tournament.policy(self.now)
        if not (policy.hold_breaking and tournament.running) or tournament.shootout:
            return False
        due = self._orders_under(replace(policy, hold_breaking=False))
        return due.redraw or bool(due.breaks)

    def _orders_under(self, policy: Policy) -> Orders:
        players = self.tournament.playing + self.tournament.alternates
        return self._once((players, policy), lambda: work_out(self.counts, players, policy))

    def felts(self, numbers: Iterable[int]) -> dict[int, Felt]:
        wanted = list(numbers)
        self._felts.update(store.load(self.tournament.pk, [n for n in wanted if n not in self._felts]))
        return {n: self._felts[n] for n in wanted if n in self._felts}

    def every_table(self) -> list[Felt]:
        felts = store.load(self.tournament.pk)
        self._felts.update(felts)
        self._learn(
            Entry.objects.filter(tournament=self.tournament, status=Entry.PLAYING).values_list("pk", *SeatLabel._fields)
        )
        return list(felts.values())

    def labels(self, entries: Iterable[int]) -> dict[int, SeatLabel]:
        """Returns the cached seat labels by entry, after loading any of these entries that are missing."""
        if unknown := [entry for entry in entries if entry not in self._labels]:
            self._learn(_labels(unknown))
        return self._labels

    def entry_names(self, entries: Collection[int]) -> dict[int, str]:
        labels = self.labels(entries)
        return {entry: labels[entry].name for entry in entries}

    def _learn(self, rows: Iterable[tuple[int, str, bool, int | None, int | None, int, Any]]) -> None:
        self._labels.update((row[0], SeatLabel(*row[1:])) for row in rows)

    @property
    def pool(self) -> PrizePool:
        return self.steady(PrizePool)

    @cached_property
    def dealing(self) -> Dealing:
        return self.tournament.dealing(self.now)

    @cached_property
    def busts_this_round(self) -> set[int]:
        """The tables that have lost a player in this round of hand-for-hand."""
        if self.tournament.round is None:
            return set()
        out = Entry.objects.filter(tournament=self.tournament, status=Entry.OUT, out_round=self.tournament.round)
        return {table for table in out.values_list("out_table", flat=True) if table}

    @cached_property
    def mid_round(self) -> bool:
        """Whether a round of hand-for-hand is being played. The hand in progress at its announcement counts."""
        number = self.tournament.round
        if number is None:
            return False
        return number == self.tournament.announced_round or has_begun(self.counts, number, self.busts_this_round)

    @cached_property
    def plan(self) -> Plan:
        tournament = self.tournament
        if not tournament.running or self.mid_round or tournament.last_hands is not None or tournament.shootout:
            return Plan()
        due = self._orders_under(tournament.policy(self.now))
        involved = {table for transfer in due.transfers for table in (transfer.from_table, transfer.to_table)}
        moves = name_the_movers(due.transfers, self.felts(involved), by_seat=self.dealing.stud_only)
        orders = self._order_views(due, moves)
        at_table: dict[int, list[OrderView]] = defaultdict(list)
        for order in orders:
            for number in self._tables_in(order):
                at_table[number].append(order)
        by_table: dict[int, list[Move]] = defaultdict(list)
        for move in moves:
            by_table[move.from_table].append(move)
            by_table[move.to_table].append(move)
        halted = frozenset() if due.redraw else self._halted()
        return Plan(orders, dict(at_table), dict(by_table), halted, due.tables_to_open)

    def _tables_in(self, order: OrderView) -> list[int]:
        if order["kind"] == "redraw":
            return [count.number for count in self.counts]
        return [order["from_table"], order["to_table"]] if order["kind"] == "balance" else [order["from_table"]]

    def _order_views(self, due: Orders, moves: list[Move]) -> list[OrderView]:
        if due.redraw:
            return [{"kind": "redraw"}]
        labels = self.labels(move.entry for move in moves)
        balancing: list[OrderView] = [
            {
                "kind": "balance",
                "entry": move.entry,
                "name": labels[move.entry].name,
                "from_table": move.from_table,
                "from_seat": move.from_seat,
                "to_table": move.to_table,
                "to_seat": move.to_seat,
            }
            for move in moves
        ]
        breaking: list[OrderView] = [{"kind": "break", "from_table": number} for number in due.breaks]
        return balancing + breaking

    def _halted(self) -> frozenset[int]:
        if not self.tournament.halting or not self.counts:
            return frozenset()
        sizes = self._once("sizes", lambda: table_sizes(self.counts))
        fullest = min(max(sizes), self._size_limit)  # a table at the limit is not short
        most = fullest - HALT_WHEN_SHORT_BY
        if min(sizes) > most:
            return frozenset()
        short = self._once(("short", most), lambda: [count.number for count in self.counts if count.players <= most])
        posting = (felt for felt in self.felts(short).values() if self.dealing.blinds_come_next(felt))
        return frozenset(felt.number for felt in posting if must_halt(felt, fullest))
