"""A league's fund, added up from the ledger."""

from typing import NamedTuple

from django.db.models import Q, Sum

from tournament.models import Line, Tournament
from tournament.queries.schedule import schedules
from tournament.wording.amounts import Currency


class Fund(NamedTuple):
    """A cancelled event adds nothing, since its payments are owed back."""

    currency: str
    digits: int
    raised: int  # by entries
    to_finals: int

    @property
    def balance(self) -> int:
        """It is below zero if an entry was refunded after its share had gone to a final."""
        return self.raised - self.to_finals


def currency_of(league: int) -> Currency | None:
    """Returns the currency of the first money that a league's fund took, which all the rest must have."""
    first = Line.objects.filter(league=league).values_list("tournament__currency", "tournament__digits").first()
    return Currency(*first) if first else None


def fund_of(league: int) -> Fund | None:
    """Returns None if no entry has ever paid into it. Anyone may see these figures."""
    currency = currency_of(league)
    if currency is None:
        return None
    sums = Line.objects.filter(league=league, tournament__cancelled=False).aggregate(
        raised=Sum("fund", filter=Q(entry__isnull=False), default=0),
        to_finals=Sum("pool", filter=Q(entry=None), default=0),
    )
    return Fund(*currency, int(sums["raised"]), int(sums["to_finals"]))


def in_the_pool_of(final: int) -> int:
    """Returns how much of a final's pool has come from the fund."""
    return -int(Line.objects.filter(tournament=final, entry=None).aggregate(total=Sum("fund", default=0))["total"])


def has_money_or_a_final(league: int) -> bool:
    """Whether the ledger or a tournament refers to this league, so that it must be kept."""
    return currency_of(league) is not None or Tournament.objects.filter(final_of=league).exists()


def paying_in(league: int) -> list[str]:
    """Returns the names of the weekly events, and of the events not yet over, whose entries pay into the fund."""
    weekly = [one.pattern() for one in schedules()]
    live = Tournament.objects.filter(finished_at=None, fund_league=league).order_by("pk")
    return list(dict.fromkeys(one.name for one in (*weekly, *live) if one.fund_share and one.fund_league == league))
