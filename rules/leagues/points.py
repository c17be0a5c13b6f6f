"""The points of one event. They are whole hundredths, so that the results that a player sees add up to the total."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.leagues.faults import Failure, NoValue
from rules.leagues.formula import Formula
from rules.leagues.functions import half_up
from rules.leagues.variables import READERS, Field, Finish


class Scoring(NamedTuple):
    formula: Formula
    percent: int = 100  # of the formula alone: a knockout is worth the same on a double-points night
    knockout_points: int = 0
    attendance_points: int = 0
    average_ties: bool = False  # if not, all who tie get the points of the highest of their places


class Score(NamedTuple):
    finish: Finish
    points: int
    rounded_off: float = 0  # in points, for a season's formula that needs the exact value
    failure: Failure | None = None  # the formula had no value, and gave 0


def hundredths(points: float) -> int:
    return half_up(points * 100)


def scores(scoring: Scoring, field: Field, finishes: Sequence[Finish]) -> Iterator[Score]:
    sharing = Counter(finish.place for finish in finishes) if scoring.average_ties else Counter()
    known: dict[tuple[object, ...], float] = {}
    for finish in finishes:
        failure = None
        try:
            value = _value(scoring.formula, field, finish, sharing[finish.place] or 1, known)
        except NoValue as why:
            value, failure = 0.0, why.code
        exact = value * scoring.percent / 100 + finish.knockouts * scoring.knockout_points / 100
        points = hundredths(exact)
        yield Score(finish, points + scoring.attendance_points, exact - points / 100, failure)


def _variables(formula: Formula, field: Field, finish: Finish) -> dict[str, float]:
    return {name: float(READERS[name](field, finish)) for name in formula.names}


def _value(formula: Formula, field: Field, finish: Finish, tied: int, known: dict[tuple[object, ...], float]) -> float:
    """Returns the mean over the `tied` places. `known` keeps a large tie from costing the square of its size."""
    variables = _variables(formula, field, finish)
    if tied == 1:
        return formula.value(variables)
    alike = (finish.place, *variables.values())
    if alike not in known:
        each = (finish._replace(place=finish.place + below) for below in range(tied))
        known[alike] = math.fsum(formula.value(_variables(formula, field, one)) for one in each) / tied
    return known[alike]
