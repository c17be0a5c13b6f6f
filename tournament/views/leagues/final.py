"""A league's fund and finals, and a final's qualifiers, as staff see them."""

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.leagues.season import Standing
from tournament import instants
from tournament.models import Line, Player, Tournament
from tournament.queries.exclusions import kind_in_force, today
from tournament.queries.leagues.final import Qualifying, usual_model
from tournament.queries.leagues.fund import fund_of, in_the_pool_of, paying_in
from tournament.queries.leagues.season import Season
from tournament.queries.reader import TournamentReader
from tournament.refusal import Missing

_NEXT_IN_LINE = 3


class FundView(TypedDict):
    """`balance` is below zero if entries were refunded after their shares had gone to a final."""

    currency: str
    digits: int
    raised: int
    to_finals: int
    balance: int


class FinalView(TypedDict):
    id: int
    name: str
    status: str
    starts_at: str | None
    entry_count: int
    from_fund: int


class ModelView(TypedDict):
    id: int
    name: str
    starting_stack: int


class FundAndFinalView(TypedDict):
    """`paying_in` names the events whose entries go on adding to the fund. A new final would be modelled on `like`."""

    fund: FundView | None
    paying_in: list[str]
    finals: list[FinalView]
    qualifiers: int
    most_points: float
    like: ModelView | None


class QualifierView(TypedDict):
    """`rank` is null for someone who was admitted and is not in the standings. `may_play` is false if excluded."""

    player: int
    name: str
    rank: int | None
    points: float
    stack: int
    qualifies: bool
    entered: bool
    may_play: bool


class QualifiersView(TypedDict):
    """`players` has the qualifiers, the next three in the standings, and anyone else who has entered."""

    league: int
    league_name: str
    players: list[QualifierView]


def fund_view(league: int) -> FundView | None:
    fund = fund_of(league)
    if fund is None:
        return None
    return {
        "currency": fund.currency,
        "digits": fund.digits,
        "raised": fund.raised,
        "to_finals": fund.to_finals,
        "balance": fund.balance,
    }


def fund_and_final(season: Season) -> FundAndFinalView:
    league = season.league
    points = [standing.points for standing in season.standings if standing.qualifies]
    like = usual_model(season)
    return {
        "fund": fund_view(league.pk),
        "paying_in": paying_in(league.pk),
        "finals": [_final(final) for final in league.finals.order_by("pk")],
        "qualifiers": len(points),
        "most_points": max(points, default=0) / 100,
        "like": {"id": like.pk, "name": like.name, "starting_stack": like.starting_stack} if like else None,
    }


def _final(final: Tournament) -> FinalView:
    return {
        "id": final.pk,
        "name": final.name,
        "status": final.status,
        "starts_at": None if final.starts_at is None else instants.iso(final.starts_at),
        "entry_count": final.entry_count,
        "from_fund": in_the_pool_of(final.pk),
    }


def qualifiers_view(reader: TournamentReader) -> QualifiersView:
    pool = reader.pool
    if not pool.main.final_of_id:
        raise Missing("not_a_final", _("This tournament is not a league's final."))
    qualifying = Qualifying(pool.main, reader.tournament)
    sales = Line.objects.filter(tournament__in=pool.played, kind="entry", reversal=None).order_by("pk")
    stacks = dict(sales.exclude(entry__out_kind="no_show").values_list("entry__player", "chips"))
    entered = set(stacks)
    others = [one.player for one in qualifying.standings if not (one.qualifies or one.player in entered)]
    shown = entered.union(others[:_NEXT_IN_LINE])
    listed: dict[int, Standing | None] = {
        one.player: one for one in qualifying.standings if one.qualifies or one.player in shown
    }
    listed |= dict.fromkeys(sorted(entered - listed.keys()))
    players = Player.objects.in_bulk(listed)
    day = today()
    return {
        "league": qualifying.league.pk,
        "league_name": qualifying.league.name,
        "players": [
            {
                "player": pk,
                "name": players[pk].name,
                "rank": standing.rank if standing else None,
                "points": standing.points / 100 if standing else 0,
                "stack": stacks.get(pk) or qualifying.stack_of(pk),
                "qualifies": qualifying.qualifies(pk),
                "entered": pk in entered,
                "may_play": not (players[pk].erased_at or kind_in_force(players[pk], day)),
            }
            for pk, standing in listed.items()
        ],
    }
