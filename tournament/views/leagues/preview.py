"""The points that some rules would give in a made-up event."""

from typing_extensions import TypedDict

from rules.leagues.points import scores
from rules.leagues.season import Result, total
from rules.leagues.variables import Bought, Field, Finish, Offer
from rules.money import payouts
from tournament.models import League
from tournament.queries.leagues.events import uses_knockouts
from tournament.queries.leagues.season import rules_of, scoring_of
from tournament.wording.formulas import no_value

_MOST_PLACES = 30
_HOUR = 3600


class SamplePlaceView(TypedDict):
    """`season` is the total after this one result, if the season has a formula."""

    place: int
    points: float
    with_a_knockout: float | None
    season: float | None
    problem: str | None


class PreviewView(TypedDict):
    """The formulas as they would be stored, and the first 30 places with the last."""

    formula: str
    season_formula: str
    places: list[SamplePlaceView]


def preview(league: League, players: int, price: float) -> PreviewView:
    """Each player pays `price` once, and all of it goes to the usual ladder."""
    pool = round(players * price * 100)
    ladder = payouts.ladder(players, pool, unit=1) if pool >= 100 * players else ()
    field = Field(players, pool / 100, len(ladder), buy_ins=Bought(players, pool / 100), buy_in=Offer(price))
    scoring, rules, knockouts = scoring_of(league), rules_of(league), uses_knockouts(league)
    places: list[SamplePlaceView] = []
    for place in sorted({*range(1, min(players, _MOST_PLACES) + 1), players}):
        prize = ladder[place - 1] / 100 if place <= len(ladder) else 0
        finish = Finish(place, place, buy_ins=Bought(1, price), prize=prize, level_out=1, seconds=_HOUR, seed=place)
        (plain,), (with_one,) = (scores(scoring, field, [one]) for one in (finish, finish._replace(knockouts=1)))
        season = total(rules, 1, place, [Result(0, plain)])
        failure = plain.failure or season.failure
        places.append(
            {
                "place": place,
                "points": plain.points / 100,
                "with_a_knockout": with_one.points / 100 if knockouts else None,
                "season": season.points / 100 if rules.formula else None,
                "problem": no_value(failure) if failure else None,
            }
        )
    return {"formula": league.formula, "season_formula": league.season_formula, "places": places}
