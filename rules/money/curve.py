"""Spreads a pool down a curve, in bands of equal prizes and in round amounts.

Fitting a power law and then rounding it follows Musco, Sviridenko and Thaler (arXiv 1601.04203).
Floats only say where to aim: every amount and every bound is an integer.

A band is a run of places that pay the same, and its width is the number of those places. An aim is a band's prize
before rounding. A grain is the amount that prizes are rounded to.

A stored event's ladder is worked out on every reading, so the amounts that a `Curve` gives must never change,
not even by rounding. Add a better shape as a new member.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import accumulate
from math import exp
from typing import NamedTuple

from rules.money.prizes import split

# Prizes fall as (place + 2) ** -1.7. Without the shift, second place gets too little beside first.
_SHIFT = 2
_STEEPNESS = 1.7
_TAIL = 0.035  # the weight of a law a third as steep, without which deep pay jumps dwindle to nothing
_FLATTEST = -40.0
_TOP_JUMP = 1.6  # published ladders put this much more between first and second than their trend would
_SHARPEST_BEND = 500.0  # puts nearly the whole fall in one jump, yet `exp` does not overflow
_ROUND_AMOUNTS = [digit * 10**zeros for zeros in range(15, -1, -1) for digit in (5, 1)]


class Curve(StrEnum):
    POWER_LAW = "power_law"
    RATIOS = "ratios"  # the power law's first and last prizes, with a slowly changing ratio between them


class Terms(NamedTuple):
    """What a ladder must meet."""

    pool: int
    widths: Sequence[int]  # the places in each band, from the top; the first two bands hold one each
    first: int | None  # the first prize, if it is fixed
    last: int | None  # the lowest prize, if it is fixed


def spread_pool(terms: Terms, unit: int, usual_last: float, curve: Curve = Curve.POWER_LAW) -> list[int]:
    """Returns a prize for each place. The caller must have checked that some ladder meets the terms."""
    if len(terms.widths) == 1:
        return [terms.pool]
    aims = _aims(terms, usual_last)
    if curve == Curve.RATIOS:
        aims = _by_ratios(terms, aims[0], aims[-1])
    for grain in (unit, 1):
        for distinct in reversed(range(len(aims))):
            if amounts := _rounded(terms, aims, grain, distinct):
                return [amount for amount, width in zip(amounts, terms.widths, strict=True) for _ in range(width)]
        if prizes := _level(terms, grain):
            return prizes
    raise ValueError(f"no ladder meets {terms}")


def widening(widths: Iterable[int], places: int) -> list[int]:
    """Returns as many of the widths as cover the places. A last band narrower than the one above is merged into it."""
    kept: list[int] = []
    for width in widths:
        if width >= places:
            break
        kept.append(width)
        places -= width
    if kept and places < kept[-1]:
        places += kept.pop()
    return [*kept, places]


def _aims(terms: Terms, usual_last: float) -> list[float]:
    """Returns each band's prize before rounding."""
    pool = terms.pool
    widths = terms.widths
    places = sum(widths)
    last = terms.last or usual_last
    heights = _heights(widths, _STEEPNESS)
    usual_first = last + (pool - places * last) / _cost(heights, widths)
    first = terms.first or usual_first
    if first < usual_first:
        # The lowest prize is raised only if even a straight line down from first place would leave money over.
        last = terms.last or max(last, 2 * pool / places - first)
        heights = _flattened(widths, first - last, pool - places * last)
    elif not terms.last:
        last *= (pool - first) / (pool - usual_first)
    scale = max(0, pool - first - (places - 1) * last) / (_cost(heights[1:], widths[1:]) or 1)
    return [first, *(last + scale * height for height in heights[1:])]


def _heights(widths: Sequence[int], steepness: float) -> list[float]:
    """Returns the curve's height at the middle of each band, from 1 at the top to 0 at the bottom."""
    middles = [end - (width - 1) / 2 + _SHIFT for end, width in zip(accumulate(widths), widths, strict=True)]
    falls = [(middle / middles[0]) ** (-steepness / 3) for middle in middles]
    curve = [fall**3 + _TAIL * fall for fall in falls]
    return [(point - curve[-1]) / (curve[0] - curve[-1]) for point in curve]


def _flattened(widths: Sequence[int], span: float, money: float) -> list[float]:
    """Returns the heights of a flatter curve, which falls by `span` and spends `money` above its lowest prize."""
    flat, steep = _FLATTEST, _STEEPNESS
    for _ in range(24):
        middle = (flat + steep) / 2
        if span * _cost(_heights(widths, middle), widths) > money:
            flat = middle
        else:
            steep = middle
    return _heights(widths, steep)


def _by_ratios(terms: Terms, first: float, last: float) -> list[float]:
    """Returns each band's prize from `first` down to `last`, on a curve that is bent until it spends the pool."""
    flat, steep = -_SHARPEST_BEND, _SHARPEST_BEND
    for _ in range(32):
        bend = (flat + steep) / 2
        aims = [first * (last / first) ** fallen for fallen in _fallen(len(terms.widths) - 1, bend)]
        if _cost(aims, terms.widths) > terms.pool:
            flat = bend
        else:
            steep = bend
    return aims


def _fallen(jumps: int, bend: float) -> list[float]:
    """Returns how far each band is below first prize, from 0 to 1 on a log scale.

    With no bend, the jumps below second place are equal.
    """
    sizes = [_TOP_JUMP, *(exp(-bend * jump / jumps) for jump in range(1, jumps))]
    whole = sum(sizes)
    return [so_far / whole for so_far in accumulate(sizes, initial=0)]


def _cost(amounts: Sequence[float], widths: Sequence[int]) -> float:
    return sum(amount * width for amount, width in zip(amounts, widths, strict=True))


def _rounded(terms: Terms, aims: Sequence[float], grain: int, distinct: int) -> list[int] | None:
    """Returns each band's prize in whole grains, or None if the terms cannot be met that way.

    Each of the top `distinct` bands pays more than the next. Rounding works upwards, so that the error in a wide band
    is shared by all above it. The highest prize that is not fixed takes what is left, including the part of the pool
    that is less than a grain.
    """
    pool, widths, first, last = terms
    free = range(1 if first else 0, len(widths) - (1 if last else 0))
    amounts = [first or 0, *[last or 0] * (len(widths) - 1)]
    if not free:
        return amounts
    left, odd = divmod(pool - (first or 0) - (last or 0) * widths[-1], grain)
    # Each distinct band is first given one grain more than the band below it. The rest then only has to never rise.
    stairs = [max(0, distinct - band) for band in range(len(widths))]
    spare = left - sum(stairs[band] * widths[band] for band in free)
    above = sum(widths[band] for band in free)
    ceiling = (first - odd - (1 if distinct else 0)) // grain - stairs[1] if first else spare
    floor = last // grain if last and stairs[free[-1]] else -(-(last or 1) // grain)
    for band in reversed(free):
        width = widths[band]
        above -= width
        least = max(floor, -((above * ceiling - spare) // width))
        most = min(ceiling, spare // (above + width))
        if least > most:
            return None
        unpaid = slice(free[0], band + 1)
        aim = aims[band] * left * grain / _cost(aims[unpaid], widths[unpaid])
        step = _step(aims, band, grain)
        floor = min(most, max(least, round(aim / step) * step // grain - stairs[band]))
        amounts[band] = (floor + stairs[band]) * grain
        spare -= floor * width
        left -= (floor + stairs[band]) * width
    amounts[free[0]] += odd
    return amounts


def _step(aims: Sequence[float], band: int, grain: int) -> int:
    """Returns the roundest amount to round a prize to that is small beside both the prize and its pay jump."""
    jump = aims[band] - aims[band + 1] if band + 1 < len(aims) else aims[band - 1] - aims[band]
    coarsest = min(aims[band] / 15, jump / 3)
    return next((step for step in _ROUND_AMOUNTS if step <= coarsest and step % grain == 0), grain)


def _level(terms: Terms, grain: int) -> list[int] | None:
    """Returns equal prizes between the fixed first and last, for terms so tight that whole bands cannot meet them."""
    top = [terms.first] if terms.first else []
    bottom = [terms.last] if terms.last else []
    between = split(terms.pool - sum(top + bottom), sum(terms.widths) - len(top + bottom), grain)
    fits = between[0] <= (terms.first or terms.pool) and between[-1] >= (terms.last or grain)
    return top + between + bottom if fits else None
