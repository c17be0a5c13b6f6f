"""A season's totals, ranks and qualifiers, in hundredths of a point."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.leagues.faults import Failure, NoValue
from rules.leagues.formula import Formula
from rules.leagues.functions import Value, half_up
from rules.leagues.points import Score, hundredths

TieBreak = Literal["none", "wins", "winnings"]


class SeasonRules(NamedTuple):
    best: int | None = None
    drop_worst: int | None = None  # of the events held, so that a missed one goes first
    mean: bool = False
    formula: Formula | None = None  # in place of the sum or the mean
    tie_break: TieBreak = "none"
    least_events: int | None = None
    qualifiers: int | None = None
    qualifying_points: int | None = None

    def kept(self, held: int) -> int:
        """Returns how many of a player's results count."""
        return max(1, min(self.best or held, held - (self.drop_worst or 0)))


class Result(NamedTuple):
    event: int
    score: Score
    adjustment: int = 0

    @property
    def points(self) -> int:
        return self.score.points + self.adjustment


class Total(NamedTuple):
    player: int
    points: int
    results: list[Result]  # best first
    counted: int  # so many of them
    adjustment: int  # of the season, and of no one event
    failure: Failure | None

    @property
    def knockouts(self) -> float:
        return sum(result.score.finish.knockouts for result in self.results)

    @property
    def wins(self) -> int:
        return sum(result.score.finish.place == 1 for result in self.results)


class Standing(NamedTuple):
    rank: int
    qualifies: bool
    total: Total

    @property
    def player(self) -> int:
        return self.total.player

    @property
    def points(self) -> int:
        return self.total.points


def total(rules: SeasonRules, held: int, player: int, results: Sequence[Result], adjustment: int = 0) -> Total:
    """Of two equal results, the one that comes first in `results` counts."""
    ranked = sorted(results, key=lambda result: -result.points)
    counted = ranked[: rules.kept(held)]
    try:
        points, failure = _combined(rules, counted), None
    except NoValue as why:
        points, failure = 0, why.code
    return Total(player, points + adjustment, ranked, len(counted), adjustment, failure)


def _combined(rules: SeasonRules, counted: Sequence[Result]) -> int:
    if not counted:
        return 0
    if rules.formula is None:
        added = sum(result.points for result in counted)
        return half_up(added / len(counted)) if rules.mean else added
    variables: dict[str, Value] = {
        "scores": [result.points / 100 + result.score.rounded_off for result in counted],
        "listPoints": [result.points / 100 for result in counted],
        "n": float(len(counted)),
        "nh": float(sum(result.score.finish.knockouts for result in counted)),
        "pw": float(sum(result.score.finish.prize for result in counted)),
    }
    return hundredths(rules.formula.value(variables))


def standings(rules: SeasonRules, totals: Iterable[Total]) -> list[Standing]:
    """Returns them best first. Those who tie for the last place in the final all qualify."""
    keyed = sorted(((_order(rules.tie_break, one), one.player, one) for one in totals), key=lambda row: row[:2])
    found: list[Standing] = []
    last, rank, qualified, room = None, 0, 0, True
    for order, _player, one in keyed:
        if order != last:
            last, rank = order, len(found) + 1
            room = rules.qualifiers is None or qualified < rules.qualifiers
        qualifies = room and _eligible(rules, one)
        qualified += qualifies
        found.append(Standing(rank, qualifies, one))
    return found


def _eligible(rules: SeasonRules, one: Total) -> bool:
    enough_points = rules.qualifying_points is None or one.points >= rules.qualifying_points
    return enough_points and len(one.results) >= (rules.least_events or 0)


def _order(tie_break: TieBreak, one: Total) -> tuple[float, ...]:
    """Returns a key that is lower for the better player, and equal for two who share a rank."""
    if tie_break == "wins":  # then second places, and so on: the better list of places sorts first
        return (-one.points, *sorted(result.score.finish.place for result in one.results), float("inf"))
    if tie_break == "winnings":
        return (-one.points, -round(sum(result.score.finish.prize for result in one.results), 4))
    return (-one.points,)
