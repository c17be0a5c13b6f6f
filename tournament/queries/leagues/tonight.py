"""What an event that is in play would do to a league."""

from typing import NamedTuple

from rules.leagues.points import Score, scores
from rules.leagues.variables import Bought, Finish
from tournament.queries.leagues.events import Counted
from tournament.queries.leagues.finishes import prize_at
from tournament.queries.leagues.season import Scored, Season, Tally, scoring_of
from tournament.queries.pool import PrizePool
from tournament.queries.reader import find

_MOST_PLACES = 100


class Tonight(NamedTuple):
    event: Counted
    places: list[Score]  # for one entry and no knockout: the first places that are open, and the next to go
    scored: Scored
    tally: Tally  # with everyone who is still in at the next place to go


def tonight(season: Season, event: Counted) -> Tonight:
    main = find(event.id)
    pool = PrizePool(main)
    last = main.events.exclude(command="deal").order_by("-version").values_list("version").first()
    mark = season.mark_of(event, (main.epoch, last, [(flight.pk, flight.version) for flight in pool.flights]))

    def make() -> Tonight:
        scored = season.scored(event, mark)
        scoring = scoring_of(season.league, event.percent, event.formula)
        left, price, unit = len(scored.still_in), scored.field.buy_in, 10**main.digits
        usual = Finish(0, 0, buy_ins=Bought(1, price.price, price.rake), bounty_cost=main.bounty / unit, level_out=1)
        open_places = sorted({*range(1, min(left, _MOST_PLACES) + 1), left} - {0})
        finishes = [usual._replace(place=place, prize=prize_at(pool, place) / unit) for place in open_places]
        tally = season.tally_with({event.id: scored}, season.tally)
        return Tonight(event, list(scores(scoring, scored.field, finishes)), scored, tally)

    return season.memory.keep("tonight", event.id, (season.mark, mark, event), make)
