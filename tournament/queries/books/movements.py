"""A period's ledger lines, added up by the database into a few movements for each day."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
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


class Movement(NamedTuple):
    """Like lines of one day, in the minor unit of the books. An overlay has no lines, drawer or tender."""

    day: date
    tournament: int
    nature: str  # sales, refunds, payouts or overlay
    flows: Flows
    drawer: str = ""
    cashier: str = ""
    tender: str = ""
    last_line: int = 0
    players: tuple[str, ...] = ()  # the ids of those who entered
    voided_at: int | None = None


class _Joined(Aggregate):
    """Texts between commas. It saves handing Python a row for each entry."""

    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, ',')"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


_LIKE = ("tournament", "drawer", "cashier", "tender", "kind", "reverses__kind", "reversal__at", "coded")
_like_lines = Prepared(
    lambda since, until: (
        Line.objects.filter(at__gte=since, at__lt=until, receipt__isnull=False)
        .annotate(coded=Length("ticket"))
        .values_list(*_LIKE)
        .annotate(
            lines=Count("pk"),
            last=Max("pk"),
            players=_Joined(Cast("entry__player", TextField())),
            to_bounties=Sum(Coalesce("for_bounties", "reverses__for_bounties")),
            unsplit=Sum("payout", filter=Q(for_bounties=None, reverses__for_bounties=None)),
            **{f"all_{part}": Sum(part) for part in Parts._fields},
        )
    )
)
_next_line = Prepared(lambda since: Line.objects.filter(at__gte=since).order_by("at").values_list("at")[:1])


def of_lines(events: Events, days: GamingDays, first: date, last: date, pause: Callable[[], None]) -> list[Movement]:
    """Asks a day at a time, which leaves room for taps, and passes over the days on which nothing moved."""
    found: list[Movement] = []
    since, end = days.span(first, last)
    while (following := _next_line(since)) and following[0][0] < end:
        day = days.day_of(following[0][0])
        start, since = days.span(day, day)
        found += (_movement(events, day, row) for row in _like_lines(start, since))
        pause()
    return found


def _movement(events: Events, day: date, row: Any) -> Movement:
    tournament, drawer, cashier, tender, kind, reversed_kind, voided_at, coded = row[: len(_LIKE)]
    lines, last, players, for_bounties, unsplit, *sums = row[len(_LIKE) :]
    void = reversed_kind is not None
    if "payout" in (kind, reversed_kind):
        nature = "payouts"
        has_bounties = any(member.bounty for member in events.families[events.all[tournament].main])
        moved = flows.of_payouts(
            Parts(*sums),
            for_bounties=-(for_bounties or 0) if void else for_bounties or 0,
            unsplit=-(unsplit or 0) if has_bounties else 0,
            coded=bool(coded),
        )
    else:
        nature = "refunds" if void else "sales"
        by_ticket = tender == "ticket"
        moved = flows.of_sales(
            reversed_kind or kind, lines, Parts(*sums), void=void, by_ticket=by_ticket, coded=bool(coded)
        )
    if (scale := events.scale(tournament)) > 1:
        moved = moved.times(scale)
    entered = tuple(players.split(",")) if kind == "entry" else ()
    return Movement(day, tournament, nature, moved, drawer, cashier, tender, last, entered, voided_at)


def of_overlays(events: Events, days: GamingDays, first: date, last: date, moved: list[Movement]) -> Iterator[Movement]:
    """Yields each overlay on the day that its event finished, and any change on the day of a later refund."""
    start, end = days.span(first, last)
    turns: dict[int, dict[date, list[Movement]]] = defaultdict(lambda: defaultdict(list))
    guaranteed = {main for main in events.families if events.all[main].guarantee and events.is_played_out(main, end)}
    for main in guaranteed:
        for at in (events.all[main].finished_at, *(events.cancelled_at.get(one.id) for one in events.families[main])):
            if at is not None and start <= at < end:
                turns[main].setdefault(days.day_of(at), [])
    for movement in moved:
        if (main := events.all[movement.tournament].main) in guaranteed:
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
                yield Movement(day, main, "overlay", Flows(overlay=after - before))
            before = after


def _collected_before(events: Events, tournaments: list[int], instant: int) -> Counter[int]:
    collected: Counter[int] = Counter()
    for batch in batches(tournaments):
        # A filter on the time would tempt SQLite to read the whole past through that index.
        sums = Sum("pool", filter=Q(at__lt=instant), default=0)
        for pk, pool in Line.objects.filter(tournament__in=batch).values_list("tournament").annotate(all=sums):
            collected[pk] = pool * events.scale(pk)
    return collected
