"""A period's ledger lines, added up by the database into a few movements for each day."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, Max, Q, Sum, TextField
from django.db.models.functions import Cast, Coalesce, Length

from rules.books import flows
from rules.books.days import GamingDays
from rules.books.flows import Flows, Parts
from tables.batches import batches
from tables.prepared import Prepared
from tournament.models import Line
from tournament.queries.books.events import Events

_Voids = dict[tuple[date, int, str, str, int], list[tuple[int, str]]]  # `voided`, by what like lines share


class Movement(NamedTuple):
    """Like lines of one day, in the minor unit of the books. An overlay has no lines, drawer or tender."""

    currency: str
    day: date
    tournament: int
    nature: str  # sales, refunds, payouts or overlay
    flows: Flows
    drawer: str = ""
    cashier: str = ""
    tender: str = ""
    last_line: int = 0
    events: Collection[int] = ()
    players: Collection[str] = ()  # the ids of those whose entry stands
    voided: Collection[tuple[int, str]] = ()  # those of the rest, with the instant of the void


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
    players: set[str] = set()
    voided: list[tuple[int, str]] = []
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


_LIKE = ("tournament", "drawer", "tender", "kind", "reverses__kind", "coded")
_like_lines = Prepared(
    lambda since, until: (
        Line.objects.filter(at__gte=since, at__lt=until, receipt__isnull=False)
        .annotate(coded=Length("ticket"))
        .values_list(*_LIKE)
        .annotate(
            name=Max("cashier"),
            lines=Count("pk"),
            last=Max("pk"),
            players=_Joined(Cast("entry__player", TextField())),
            to_bounties=_Total(Coalesce("for_bounties", "reverses__for_bounties")),
            unsplit=_Total("payout", filter=Q(for_bounties=None, reverses__for_bounties=None)),
            **{f"all_{part}": _Total(part) for part in Parts._fields},
        )
    )
)
_next_line = Prepared(lambda since: Line.objects.filter(at__gte=since).order_by("at").values_list("at")[:1])


def of_lines(events: Events, days: GamingDays, first: date, last: date, pause: Callable[[], None]) -> list[Movement]:
    """Asks a day at a time, which leaves room for taps, and passes over the days on which nothing moved."""
    found: list[Movement] = []
    since, end = days.span(first, last)
    voids = _voided_entries(days, since, end)
    while (following := _next_line(since)) and following[0][0] < end:
        day = days.day_of(following[0][0])
        start, since = days.span(day, day)
        found += (_movement(events, day, row, voids) for row in _like_lines(start, since))
        pause()
    return found


def _voided_entries(days: GamingDays, since: int, until: int) -> _Voids:
    """Asked once: joined to each day's query, PostgreSQL would read through all the earlier voids every time."""
    lines = Line.objects.filter(kind="entry", at__gte=since, at__lt=until, reversal__isnull=False)
    rows = lines.values_list("at", "tournament", "drawer", "tender", "ticket", "entry__player", "reversal__at")
    voids: _Voids = defaultdict(list)
    for at, tournament, drawer, tender, ticket, player, voided_at in rows:
        voids[days.day_of(at), tournament, drawer, tender, len(ticket)].append((voided_at, str(player)))
    return voids


def _movement(events: Events, day: date, row: Any, voids: _Voids) -> Movement:
    pk, drawer, tender, kind, reversed_kind, coded = row[:6]
    cashier, lines, last, players, to_bounties, unsplit = row[6:12]
    event, parts = events.all[pk], Parts._make(row[12:])
    void = reversed_kind is not None
    if "payout" in (kind, reversed_kind):
        nature = "payouts"
        unsplit = -unsplit if unsplit and any(member.bounty for member in events.families[event.main]) else 0
        moved = flows.of_payouts(parts, -to_bounties if void else to_bounties, unsplit, coded=coded > 0)
    else:
        nature = "refunds" if void else "sales"
        by_ticket = tender == "ticket"
        moved = flows.of_sales(reversed_kind or kind, lines, parts, void=void, by_ticket=by_ticket, coded=coded > 0)
    if event.digits != events.digits[event.currency]:
        moved = moved.times(events.scale(pk))
    entered = players.split(",") if kind == "entry" else ()
    voided = voids.get((day, pk, drawer, tender, coded), ()) if entered else ()
    if voided:
        entered = list(Counter(entered) - Counter(player for _at, player in voided))
    return Movement(event.currency, day, pk, nature, moved, drawer, cashier, tender, last, (pk,), entered, voided)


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
                collected[movement.tournament] += movement.flows.buy_ins
            after = events.overlay(main, collected, days.span(day, day)[1])
            if after != before:
                yield Movement(events.all[main].currency, day, main, "overlay", Flows(overlay=after - before))
            before = after


def _collected_before(events: Events, tournaments: list[int], instant: int) -> Counter[int]:
    collected: Counter[int] = Counter()
    for batch in batches(tournaments):
        # A filter on the time would tempt SQLite to read the whole past through that index.
        sums = Sum("pool", filter=Q(at__lt=instant), default=0)
        for pk, pool in Line.objects.filter(tournament__in=batch).values_list("tournament").annotate(all=sums):
            collected[pk] = pool * events.scale(pk)
    return collected
