"""The functions of the formula language. They round as JavaScript does, since clubs' formulas were written for it."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.leagues.faults import NoValue

Value = float | list[float]
LONGEST_LIST = 400  # more than a year of nightly events
ANY = 10_000


class Function(NamedTuple):
    least: int
    most: int
    apply: Callable[..., Value]
    takes_lists: bool = False


def number(value: Value) -> float:
    if isinstance(value, list):
        raise NoValue("list_for_a_number")
    return value


def half_up(value: float) -> int:
    """Rounds as a person would: 1.005 * 100 falls a hair short of 100.5 in binary, and must still go up."""
    return math.floor(round(value, 9) + 0.5)


def _round(value: float, digits: float = 0) -> float:
    scale = math.pow(10, int(digits))
    return half_up(value * scale) / scale


def _to_nearest(whole: Callable[[float], int]) -> Callable[[float, float], float]:
    return lambda value, step: whole(round(value / step, 9)) * step


def _flat(values: tuple[Value, ...]) -> list[float]:
    def each() -> Iterator[float]:
        for value in values:
            yield from value if isinstance(value, list) else (value,)

    return list(each())


def _of_all(reduce: Callable[[list[float]], float]) -> Function:
    return Function(1, ANY, lambda *values: reduce(_flat(values)), takes_lists=True)


def _length(count: Value) -> int:
    length = max(0, int(number(count)))
    if length > LONGEST_LIST:
        raise NoValue("list_too_long")
    return length


def _top(count: Value, *values: Value) -> list[float]:
    """Lowest first, like `_bottom`."""
    ranked = sorted(_flat(values))
    return ranked[len(ranked) - _length(min(number(count), len(ranked))) :]


def _bottom(count: Value, *values: Value) -> list[float]:
    ranked = sorted(_flat(values))
    return ranked[: _length(min(number(count), len(ranked)))]


def _index(values: Value, at: Value) -> float:
    """Past the end is 0, as a missed event is."""
    listed, position = _flat((values,)), int(number(at))
    return listed[position] if 0 <= position < len(listed) else 0.0


def _set_length(values: Value, count: Value) -> list[float]:
    length = _length(count)
    return (_flat((values,)) + [0.0] * length)[:length]


def _one(apply: Callable[[float], float]) -> Function:
    return Function(1, 1, lambda value: float(apply(value)))


FUNCTIONS: dict[str, Function] = {
    **{name: _one(getattr(math, name)) for name in "ceil floor sqrt exp log10 sin cos tan asin acos atan".split()},  # noqa: SIM905
    "abs": _one(abs),
    "triangle": _one(lambda value: value * (value + 1) / 2),
    "log": Function(1, 2, math.log),
    "ln": Function(1, 2, math.log),
    "pow": Function(2, 2, math.pow),
    "power": Function(2, 2, math.pow),
    "round": Function(1, 2, _round),
    "roundToNearest": Function(2, 2, _to_nearest(half_up)),
    "roundUpToNearest": Function(2, 2, _to_nearest(math.ceil)),
    "roundDownToNearest": Function(2, 2, _to_nearest(math.floor)),
    "min": _of_all(min),
    "max": _of_all(max),
    "sum": _of_all(math.fsum),
    "product": _of_all(lambda values: float(math.prod(values))),
    "average": _of_all(lambda values: math.fsum(values) / len(values)),
    "count": _of_all(lambda values: float(len(values))),
    "oneOf": Function(2, ANY, lambda value, *others: float(number(value) in _flat(others)), takes_lists=True),
    "top": Function(2, ANY, _top, takes_lists=True),
    "bottom": Function(2, ANY, _bottom, takes_lists=True),
    "index": Function(2, 2, _index, takes_lists=True),
    "setListLength": Function(2, 2, _set_length, takes_lists=True),
}
