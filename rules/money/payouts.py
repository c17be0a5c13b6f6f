"""Prize ladders, first place first: generated, read from a house table, or edited by hand."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.money.curve import Curve, Terms, spread_pool, widening
from rules.money.prizes import split
from rules.money.refusal import Impossible, require_at_least, require_listable

WHOLE_POOL = 1_000_000  # a house table's shares are in millionths

_SMALL_FIELDS = (5, 8, 16, 24, 32)  # entries at which one more place is paid; 15% of a full table is only two


class Band(NamedTuple):
    first: int
    last: int
    amount: int


class HouseColumn(NamedTuple):
    up_to_entries: int
    shares: Sequence[int]  # by place


def usual_places(entries: int) -> int:
    """Returns how many places are paid by default: 15% of the field, rounded up, and more in a small field."""
    return max(-(-entries * 15 // 100), 1 + bisect_right(_SMALL_FIELDS, entries))


def ladder(
    entries: int,
    pool: int,
    *,
    unit: int,
    places: int | None = None,
    min_cash: int | None = None,
    first_prize: int | None = None,
    table_size: int = 9,
    curve: Curve = Curve.RATIOS,
) -> list[int]:
    """Returns prizes that add up to the pool. Terms that the director fixes are met exactly, or refused."""
    require_at_least(0, entries, pool)
    require_at_least(1, unit, places, min_cash, first_prize)
    require_at_least(2, table_size)
    if not (pool or places or min_cash or first_prize):
        return []
    field = max(1, entries)  # a guarantee is on show before anyone has entered
    require_listable(usual_places(field))
    _check_ends(pool, min_cash, first_prize)
    if places is None:
        places = _places_wanted(field, pool, unit, min_cash, first_prize, table_size)
        places = min(field, _nearest_possible(places, pool, min_cash, first_prize))
    if places > field:
        raise Impossible("more_places_than_entries", {"places": places, "entries": entries})
    require_listable(places)
    _check_places(places, pool, min_cash, first_prize)
    terms = Terms(pool, widening(_table_bands(table_size), places), first_prize, min_cash)
    return spread_pool(terms, unit, _usual_min_cash(field, pool, places), curve)


def bands(prizes: Sequence[int]) -> list[Band]:
    """Returns the runs of places that pay the same."""
    found: list[Band] = []
    for amount, run in groupby(prizes):
        above = found[-1].last if found else 0
        found.append(Band(above + 1, above + len(list(run)), amount))
    return found


def check_ladder(prizes: Sequence[int], pool: int) -> None:
    if place := _first_unpaid(prizes):
        raise Impossible("prize_not_positive", {"place": place})
    if place := _first_rise(prizes):
        raise Impossible("prize_rises", {"place": place})
    if sum(prizes) != pool:
        raise Impossible("ladder_total", {"total": sum(prizes), "pool": pool})


def satellite(pool: int, seat_value: int) -> list[int]:
    """Returns a satellite's prizes: as many seats as the pool buys, then the remainder in cash for the next place."""
    require_at_least(0, pool)
    require_at_least(1, seat_value)
    seats, cash = divmod(pool, seat_value)
    require_listable(seats)
    return [seat_value] * seats + ([cash] if cash else [])


def check_column(column: HouseColumn) -> None:
    which = {"up_to_entries": column.up_to_entries}
    if place := _first_unpaid(column.shares):
        raise Impossible("share_not_positive", which | {"place": place})
    if place := _first_rise(column.shares):
        raise Impossible("share_rises", which | {"place": place})
    if sum(column.shares) != WHOLE_POOL:
        raise Impossible("column_total", which | {"millionths": sum(column.shares)})


def from_house_table(columns: Sequence[HouseColumn], entries: int, pool: int, *, unit: int) -> list[int]:
    """Returns the ladder from the smallest column that covers the field. Faults in other columns are ignored."""
    require_at_least(0, entries, pool)
    require_at_least(1, unit)
    holding = [column for column in columns if entries <= column.up_to_entries]
    if not holding:
        most = max((column.up_to_entries for column in columns), default=0)
        raise Impossible("beyond_house_table", {"entries": entries, "most": most})
    column = min(holding, key=lambda column: column.up_to_entries)
    check_column(column)
    if not pool:
        return []
    places = len(column.shares)
    if places > max(1, entries):
        raise Impossible("more_places_than_entries", {"places": places, "entries": entries})
    for grain in (unit, 1):
        prizes = _by_shares(column.shares, pool, grain)
        if prizes[-1]:
            return prizes
    raise Impossible("pool_too_small", {"pool": pool, "places": places})


def _by_shares(shares: Sequence[int], pool: int, grain: int) -> list[int]:
    """Returns the prizes for a column's shares, rounded so that equal shares pay the same.

    Every band is rounded down, and then the bands that lost most are rounded up while the money lasts.
    """
    equals = bands(shares)
    widths = [band.last - band.first + 1 for band in equals]
    cuts = [divmod(pool * band.amount, WHOLE_POOL * grain) for band in equals]
    amounts = [whole * grain for whole, _ in cuts]
    left = pool - sum(amount * width for amount, width in zip(amounts, widths, strict=True))
    for band in sorted(range(len(equals)), key=lambda band: -cuts[band][1]):
        stays_in_order = band == 0 or amounts[band] < amounts[band - 1]
        if cuts[band][1] and stays_in_order and widths[band] * grain <= left:
            amounts[band] += grain
            left -= widths[band] * grain
    top = split(amounts[0] * widths[0] + left, widths[0], grain)
    return top + [amount for amount, width in zip(amounts[1:], widths[1:], strict=True) for _ in range(width)]


def _first_unpaid(amounts: Sequence[int]) -> int | None:
    return next((place for place, amount in enumerate(amounts, 1) if amount <= 0), None)


def _first_rise(amounts: Sequence[int]) -> int | None:
    return next((above + 2 for above, amount in enumerate(amounts[1:]) if amount > amounts[above]), None)


def _table_bands(table_size: int) -> Iterator[int]:
    """Yields the widths of the bands of equal prizes, from the top.

    The final table is paid place by place, and the next table in thirds. Each later band is a number of whole tables,
    about a fifth of those still in.
    """
    yield from (1 for _ in range(table_size))
    yield from filter(None, reversed(split(table_size, 3, 1)))
    tables = 2
    while True:
        step = max(1, tables // 5)
        yield step * table_size
        tables += step


def _usual_min_cash(entries: int, pool: int, places: int) -> float:
    """Returns the default lowest prize: a quarter of the average prize, and more where few places are paid.

    It is at least what one entry put into the pool, unless that would make the ladder nearly flat.
    """
    average = pool / places
    return min(0.7 * average, max(average * (0.25 + 1 / places), pool / entries))


def _places_wanted(entries: int, pool: int, unit: int, last: int | None, first: int | None, table_size: int) -> int:
    """Returns the usual number of places, adjusted where the fixed prizes would make the ladder nearly flat."""
    wanted = usual_places(entries)
    if last:
        wanted = min(wanted, 3 * pool // (4 * last))
    if first:
        wanted = max(wanted, 3 * pool // (2 * first))

    def least_pool(places: int) -> int:
        jumps = min(places - 1, table_size)
        lowest = last or unit
        return (first or lowest + jumps * unit) + (places - 1) * lowest + unit * jumps * (jumps - 1) // 2

    return bisect_right(range(1, min(wanted, entries) + 1), pool, key=least_pool)


def _nearest_possible(places: int, pool: int, last: int | None, first: int | None) -> int:
    """Returns the number nearest to `places` that the pool can pay with the fixed first and last prizes."""
    fewest = 1 + -((last - pool) // (first or pool)) if last else -(-pool // (first or pool))
    most = 1 + (pool - (first or last or 1)) // (last or 1)
    return max(fewest, min(places, most))


def _check_ends(pool: int, last: int | None, first: int | None) -> None:
    if (largest := max(first or 0, last or 0)) > pool:
        raise Impossible("more_than_pool", {"amount": largest, "pool": pool})
    if first and last and last > first:
        raise Impossible("min_cash_above_first_prize", {"min_cash": last, "first_prize": first})


def _check_places(places: int, pool: int, last: int | None, first: int | None) -> None:
    if places > pool:
        raise Impossible("pool_too_small", {"pool": pool, "places": places})
    if places == 1:
        if {first, last} - {None, pool}:
            raise Impossible("one_place_takes_all", {"pool": pool})
        return
    if last and last > pool // places:
        raise Impossible("min_cash_too_large", {"min_cash": last, "places": places, "most": pool // places})
    if first and first > (most := pool - (places - 1) * (last or 1)):
        raise Impossible("first_prize_too_large", {"first_prize": first, "places": places, "most": most})
    if first and first < (least := -((last - pool) // (places - 1)) if last else -(-pool // places)):
        raise Impossible("first_prize_too_small", {"first_prize": first, "places": places, "least": least})
