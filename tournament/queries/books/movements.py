"""A period's ledger lines, added up by the database into a few movements for each day."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, Max, Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from rules.books import flows
from rules.books.days import GamingDays
from rules.books.flows import Flows, Parts
from tables.batches import batches
from tables.prepared import Prepared
from tournament.models import Entry, Line
from tournament.queries.books.events import Events
from tournament.queries.gaming_days import days_with_lines


class Movement(NamedTuple):
    """Like lines of one day, in the minor unit of the books. Neither overlay nor fund has a drawer or a tender."""

    currency: str
    day: date
    tournament: int
    nature: str  # sales, refunds, payouts, overlay, fund or imported
    flows: Flows
    drawer: str = ""
    cashier: str = ""
    tender: str = ""
    last_line: int = 0
    events: Collection[int] = ()
    players: Collection[int] = ()  # the ids of those whose entry stands
    voided: Collection[tuple[int, int]] = ()  # those of the rest, with the instant of the void


def merged(movements: Iterable[Movement], *alike: str, pause: Callable[[], None]) -> list[Movement]:
    """Adds together those of one currency that are `alike` in these fields. Any other label is the latest's."""
    key = attrgetter("currency", *alike)
    groups = defaultdict(list)
    for movement in movements:
        groups[key(movement)].append(movement)
    found = []
    for group in sorted(groups):
        pause()
        found.append(_merged(groups[group]))
    return found


def _merged(movements: list[Movement]) -> Movement:
    events: set[int] = set()
    players: set[int] = set()
    voided: list[tuple[int, int]] = []
    for movement in movements:
        events.update(movement.events)
        players.update(movement.players)
        voided += movement.voided
    latest = max(movements, key=attrgetter("last_line"))
    added = flows.added([movement.flows for movement in movements])
    return latest._replace(flows=added, events=events, players=players, voided=voided)


class _Total(Sum):
    """A sum that the driver gives as an integer. Django would convert each one, and a year has 300,000."""

    def as_sql(self, *given: Any, **options: Any) -> Any:
        sql, parameters = super().as_sql(*given, **options)
        return f"CAST(COALESCE({sql}, 0) AS bigint)", parameters

    def get_db_converters(self, connection: Any) -> list[Any]:
        return []


class _Joined(Aggregate):
    """Texts between commas. It saves handing Python a row for each entry."""

    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, ',')"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


class _Like(NamedTuple):
    """Lines of one day that differ only in their amounts and entries. A void has the `kind` that it reverses."""

    tournament: int
    drawer: str
    tender: str
    kind: str
    coded: int
    cashier: str
    lines: int
    last: int
    entries: str | None  # their ids
    to_bounties: int
    unsplit: int


# It joins no table: for a busy day PostgreSQL would choose to read the whole of the other.
_like_lines = Prepared(
    lambda since, until: (
        Line.objects.filter(at__gte=since, at__lt=until, receipt__isnull=False)
        .exclude(kind="void")
        .annotate(coded=Length("ticket"))
        .values_list("tournament", "drawer", "tender", "kind", "coded")
        .annotate(
            name=Max("cashier"),
            lines=Count("pk"),
            last=Max("pk"),
            entries=_Joined(Cast("entry", TextField()), filter=Q(kind="entry")),
            to_bounties=_Total("for_bounties"),
            unsplit=_Total("payout", filter=Q(for_bounties=None)),
            **{f"all_{part}": _Total(part) for part in Parts._fields},
        )
    )
)
_players = Prepared(lambda first, last: Entry.objects.filter(pk__range=(first, last)).values_list("pk", "player"))
_NEIGHBOURS = 2000
_SHARED = len(_Like._fields)


def of_lines(events: Events, days: GamingDays, first: date, last: date, pause: Callable[[], None]) -> list[Movement]:
    """Asks a day at a time, which leaves room for taps, and passes over the days on which nothing moved."""
    since, end = days.span(first, last)
    in_period = Line.objects.filter(at__gte=since, at__lt=end, receipt__isnull=False)
    voided_at = dict(in_period.filter(kind="entry", reversal__isnull=False).values_list("entry", "reversal__at"))
    found = list(_voids(events, days, in_period, pause))
    for day in days_with_lines(days, first, last):
        found += _of_a_day(events, day, _like_lines(*days.span(day, day)), voided_at)
        pause()
    return found


def _of_a_day(events: Events, day: date, rows: list[Any], voided_at: Mapping[int, int]) -> Iterator[Movement]:
    alike = [_Like._make(row[:_SHARED]) for row in rows]
    sold = [list(map(int, like.entries.split(","))) if like.entries else [] for like in alike]
    player_of = _players_of(sorted(chain.from_iterable(sold)))
    for row, like, entries in zip(rows, alike, sold, strict=True):
        voided = [(voided_at[entry], player_of[entry]) for entry in entries if entry in voided_at]
        players = [player_of[entry] for entry in entries if entry not in voided_at]
        yield _movement(events, day, like, Parts._make(row[_SHARED:]), players, voided)


def _players_of(entries: list[int]) -> dict[int, int]:
    """A day's entries mostly have neighbouring ids, so they are asked for by range."""
    found: dict[int, int] = {}
    at = 0
    while at < len(entries):
        beyond = bisect_left(entries, entries[at] + _NEIGHBOURS)
        found.update(_players(entries[at], entries[beyond - 1]))
        at = beyond
    return found


def _voids(events: Events, days: GamingDays, lines: QuerySet[Line], pause: Callable[[], None]) -> Iterator[Movement]:
    labels = ("tournament", "drawer", "tender", "reverses__kind", "ticket", "cashier", "pk", "reverses__for_bounties")
    for row in lines.filter(kind="void").values_list("at", *labels, *Parts._fields):
        pause()
        at, tournament, drawer, tender, kind, ticket, cashier, pk, for_bounties, *amounts = row
        parts = Parts._make(amounts)
        split = (0, parts.payout) if for_bounties is None else (-for_bounties, 0)
        like = _Like(tournament, drawer, tender, kind, len(ticket), cashier, 1, pk, None, *split)
        yield _movement(events, days.day_of(at), like, parts, void=True)


def _movement(
    events: Events,
    day: date,
    like: _Like,
    parts: Parts,
    players: Collection[int] = (),
    voided: Collection[tuple[int, int]] = (),
    *,
    void: bool = False,
) -> Movement:
    event = events.all[like.tournament]
    coded = like.coded > 0
    if like.kind == "fund":
        nature = "fund"
        moved = Flows(from_fund=parts.pool)
        like = like._replace(drawer="", cashier="")
    elif like.kind == "payout":
        nature = "payouts"
        unsplit = -like.unsplit if like.unsplit and any(member.bounty for member in events.families[event.main]) else 0
        moved = flows.of_payouts(parts, like.to_bounties, unsplit, coded=coded)
    else:
        nature = "refunds" if void else "sales"
        moved = flows.of_sales(like.kind, like.lines, parts, void=void, by_ticket=like.tender == "ticket", coded=coded)
    if event.digits != events.digits[event.currency]:
        moved = moved.times(events.scale(event.id))
    where = like.drawer, like.cashier, like.tender, like.last
    return Movement(event.currency, day, event.id, nature, moved, *where, (event.id,), players, voided)


def of_overlays(events: Events, days: GamingDays, first: date, last: date, moved: list[Movement]) -> Iterator[Movement]:
    """Yields each overlay on the day that its event finished, and any change on the day of a later refund."""
    start, end = days.span(first, last)
    turns: dict[int, dict[date, list[Movement]]] = defaultdict(lambda: defaultdict(list))
    guaranteed = {main for main in events.families if events.all[main].guarantee and events.is_played_out(main, end)}
    for main in guaranteed:
        for at in (events.all[main].finished_at, *(events.cancelled_at.get(one.id) for one in events.families[main])):
            if at is not None and start <= at < end:
                turns[main].setdefault(days.day_of(at), [])
    main_of = {member.id: main for main in guaranteed for member in events.families[main]}
    for movement in moved:
        if main := main_of.get(movement.tournament, 0):
            turns[main][movement.day].append(movement)
    older = [one.id for main in turns for one in events.families[main] if one.created_at < start]
    collected = _collected_before(events, older, start)
    for main, by_day in turns.items():
        before = events.overlay(main, collected, start)
        for day in sorted(by_day):
            for movement in by_day[day]:
                collected[movement.tournament] += movement.flows.buy_ins + movement.flows.from_fund
            after = events.overlay(main, collected, days.span(day, day)[1])
            if after != before:
                yield Movement(events.all[main].currency, day, main, "overlay", Flows(overlay=after - before))
            before = after


def of_imports(events: Events, start: int, moved: list[Movement]) -> Iterator[Movement]:
    """Yields the part of each day's payouts that an event had taken before it was imported."""
    paid: dict[int, Counter[date]] = defaultdict(Counter)
    for movement in moved:
        if movement.nature == "payouts" and (main := events.all[movement.tournament].main) in events.imported:
            paid[main][movement.day] += movement.flows.prizes_paid
    for main, by_day in paid.items():
        lines = Line.objects.filter(tournament__in=[one.id for one in events.families[main]])
        so_far = -int(lines.aggregate(all=Sum("payout", filter=Q(at__lt=start), default=0))["all"]) * events.scale(main)
        for day in sorted(by_day):
            if part := events.from_import(main, so_far + by_day[day]) - events.from_import(main, so_far):
                yield Movement(events.all[main].currency, day, main, "imported", Flows(from_import=part))
            so_far += by_day[day]


def _collected_before(events: Events, tournaments: list[int], instant: int) -> Counter[int]:
    collected: Counter[int] = Counter()
    for batch in batches(tournaments):
        # A filter on the time would tempt SQLite to read the whole past through that index.
        sums = Sum("pool", filter=Q(at__lt=instant) & ~Line.IMPORTED, default=0)
        for pk, pool in Line.objects.filter(tournament__in=batch).values_list("tournament").annotate(all=sums):
            collected[pk] = pool * events.scale(pk)
    return collected
