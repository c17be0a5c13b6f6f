"""What each player did in one event and its flights, as a formula needs it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from rules.leagues.variables import Bought, Field, Finish, Offer
from rules.play.knockouts import known_turns
from tables.prepared import Prepared
from tournament.models import Entry, Line, Tournament
from tournament.models.settings import Purchase
from tournament.queries.pool import PrizePool
from tournament.queries.schedule import entry_price
from tournament.queries.standings import Standings, bounties_won


class Night(NamedTuple):
    field: Field
    finishes: list[Finish]  # best first
    still_in: frozenset[int] = frozenset()  # these players have the place that they would get by going out now


class _Played(NamedTuple):
    pk: int
    player: int
    tournament: int
    status: str
    bounty: int
    bounty_won: int
    knocked_out_by: list[list[int]] | None
    awarded: list[list[int]] | None
    rebuys: int
    seated_at: int | None
    out_at: int | None
    out_level: int | None


class _Sale(NamedTuple):
    kind: str
    cost: int
    pool: int
    bounty: int


def _entered(family: Collection[int]) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__in=family).exclude(status=Entry.CANCELLED).exclude(out_kind="no_show")


def _sold(family: Collection[int]) -> QuerySet[Line]:
    return Line.objects.filter(tournament__in=family, kind__in=Line.SALES, reversal=None)


_entries = Prepared(lambda family: _entered(family).order_by("pk").values_list(*_Played._fields))
_lines = Prepared(
    lambda family: _sold(family).order_by("pk").values_list("entry", "kind", Line.AMOUNT, "pool", "bounty")
)


def night_of(pool: PrizePool, now: int, pause: Callable[[], None], *, full_credit: bool) -> Night:
    """With `full_credit`, all who share a knockout get a whole one."""
    main, unit = pool.main, 10**pool.main.digits
    standings = Standings(pool)
    places, prizes = dict(standings.places), standings.prizes
    pause()
    family = {member.pk: member for member in pool.played}
    entries = list(map(_Played._make, _entries(list(family))))
    waiting = [e for e in entries if e.pk not in places and e.tournament == main.pk and e.status in Entry.LIVE]
    for entry in waiting:
        places[entry.pk] = len(waiting)
        prizes[entry.pk] = prize_at(pool, len(waiting))
    pause()
    sales = _sales(family)
    knockouts = _knockouts(entries, full_credit)
    level = main.level_at(now)
    by_player = defaultdict(list)
    for entry in entries:
        by_player[entry.player].append(entry)

    def finish(player: int, own: list[_Played], last: _Played) -> Finish:
        costs = _costs(tuple(sale for entry in own for sale in sales.get(entry.pk, ())), unit)
        return Finish(
            player,
            places[last.pk],
            knockouts=round(sum(knockouts.get(entry.pk, 0) for entry in own), 6),
            buy_ins=costs.buy_ins,
            rebuys=costs.rebuys,
            add_ons=costs.add_ons,
            bounty_cost=costs.bounty,
            prize=sum(prizes.get(entry.pk, 0) for entry in own) / unit,
            bounties=sum(bounties_won(e.bounty_won, e.bounty, e.status, placed=e is last) for e in own) / unit,
            level_out=last.out_level if last.status == Entry.OUT else level,
            seconds=sum(_time_played(entry, family[entry.tournament], now) for entry in own) // 1000,
            seed=last.pk,
        )

    finishes = []
    for player, own in by_player.items():
        pause()
        if placed := [entry for entry in own if entry.pk in places]:
            finishes.append(finish(player, own, min(placed, key=lambda entry: places[entry.pk])))
    finishes.sort(key=lambda one: one.place)
    return Night(_field(pool, len(places), finishes), finishes, frozenset(entry.player for entry in waiting))


def prize_at(pool: PrizePool, place: int) -> int:
    return pool.ladder[place - 1] if place <= len(pool.ladder) else 0


def _sales(family: Collection[int]) -> dict[int | None, list[_Sale]]:
    sales = defaultdict(list)
    for entry, *sale in _lines(list(family)):
        sales[entry].append(_Sale(*sale))
    return sales


def _knockouts(entries: Iterable[_Played], full_credit: bool) -> dict[int, float]:
    counts: dict[int, float] = defaultdict(float)
    for entry in entries:
        for winners in known_turns(entry.knocked_out_by, entry.awarded, entry.rebuys):
            for winner in winners:
                counts[winner] += 1 if full_credit else 1 / len(winners)
    return counts


class _Costs(NamedTuple):
    buy_ins: Bought
    rebuys: Bought
    add_ons: Bought
    bounty: float


_NOTHING = Bought()


@lru_cache(maxsize=256)  # nearly everyone has bought the same, so this saves memory too
def _costs(sales: tuple[_Sale, ...], unit: int) -> _Costs:
    entries = [sale for sale in sales if sale.kind == "entry"] or [_Sale("entry", 0, 0, 0)]
    rebuys = [*entries[1:], *(sale for sale in sales if sale.kind == "rebuy")]
    add_ons = [sale for sale in sales if sale.kind == "add_on"]
    bounty = sum(sale.bounty for sale in sales) / unit
    return _Costs(_bought(entries[:1], unit), _bought(rebuys, unit), _bought(add_ons, unit), bounty)


def _bought(sales: Sequence[_Sale], unit: int) -> Bought:
    if not sales:
        return _NOTHING
    cost = sum(sale.cost - sale.bounty for sale in sales)
    return Bought(len(sales), cost / unit, (cost - sum(sale.pool for sale in sales)) / unit)


def _time_played(entry: _Played, event: Tournament, now: int) -> int:
    began = max(event.started_at or now, entry.seated_at or 0)
    return max(0, (entry.out_at or event.finished_at or now) - began)


def _field(pool: PrizePool, players: int, finishes: Sequence[Finish]) -> Field:
    main, unit = pool.main, 10**pool.main.digits

    def added(each: Iterable[Bought]) -> Bought:
        times, cost, rake = map(sum, zip(_NOTHING, *each, strict=True))
        return Bought(int(times), round(cost, main.digits), round(rake, main.digits))

    def offer(stored: dict[str, Any] | None) -> Offer:
        sold = Purchase(**stored) if stored else None
        return Offer((sold.price + sold.fee) / unit, sold.fee / unit, sold.chips) if sold else Offer()

    price = entry_price(main) - main.bounty
    return Field(
        players,
        pool=pool.total / unit,
        places_paid=len(pool.ladder),
        final_table=main.final_table_size,
        buy_ins=added(one.buy_ins for one in finishes),
        rebuys=added(one.rebuys for one in finishes),
        add_ons=added(one.add_ons for one in finishes),
        buy_in=Offer(price / unit, (price - main.buy_in) / unit, main.starting_stack),
        rebuy=offer(main.rebuy),
        add_on=offer(main.add_on),
    )
