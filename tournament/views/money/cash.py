"""Each person's cash in and out, by gaming day."""

from collections.abc import Callable
from datetime import date

from typing_extensions import TypedDict

from rules.money.currencies import digits
from tables.batches import batches
from tournament.models import Player, Venue
from tournament.queries.cash import Cash, cash_over
from tournament.queries.gaming_days import days_with_lines, gaming_days


class CashView(TypedDict):
    day: str
    player: int
    name: str
    card: str | None
    currency: str
    digits: int
    cash_in: int
    cash_out: int
    over: bool


def cash_by_day(first: date, last: date, venue: Venue, pause: Callable[[], None], *, only_over: bool) -> list[CashView]:
    """Returns a row for each day, person and currency: all, or only those over the venue's sum."""
    limits = venue.cash_limits
    if only_over and not limits:
        return []

    def is_over(cash: Cash) -> bool:
        return cash.currency in limits and max(cash.cash_in, cash.cash_out) > limits[cash.currency]

    calendar = gaming_days(first, last, venue)
    least = min(limits.values()) if only_over else 0
    found = []
    for day in days_with_lines(calendar, first, last):
        pause()
        span = calendar.span(day, day)
        found += [(day, cash) for cash in sorted(cash_over(span, least)) if is_over(cash) or not only_over]
    records = Player.objects.values_list("pk", "name", "card")
    players = sorted({cash.player for _day, cash in found})
    people = {pk: (name, card) for batch in batches(players) for pk, name, card in records.filter(pk__in=batch)}
    return [
        {
            "day": day.isoformat(),
            "player": cash.player,
            "name": people[cash.player][0],
            "card": people[cash.player][1],
            "currency": cash.currency,
            "digits": digits(cash.currency),
            "cash_in": cash.cash_in,
            "cash_out": cash.cash_out,
            "over": is_over(cash),
        }
        for day, cash in found
    ]
