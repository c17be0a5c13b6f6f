"""The rule by which a ladder follows the pool."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from rules.money import payouts
from tournament.inputs import Counting, Positive, Strict
from tournament.models import Tournament
from tournament.refusal import Refusal


class HouseColumn(Strict):
    up_to: Counting = Field(description="Entries")
    shares: list[Annotated[int, Field(ge=0, le=1_000_000)]] = Field(max_length=25_000, description="In millionths")


HouseTable = Annotated[list[HouseColumn], Field(min_length=1, max_length=200)]


class PayoutRule(Strict):
    places: Counting | None = None
    min_cash: Positive | None = None
    first_prize: Positive | None = None
    house_table: HouseTable | None = Field(None, description="With one, the other three are not used")


def checked(table: list[HouseColumn]) -> list[dict[str, object]]:
    for column in table:
        payouts.check_column(payouts.HouseColumn(column.up_to, tuple(column.shares)))
    return [column.model_dump() for column in sorted(table, key=lambda column: column.up_to)]


def set_rule(tournament: Tournament, rule: PayoutRule) -> None:
    tournament.places_paid, tournament.min_cash, tournament.first_prize = rule.places, rule.min_cash, rule.first_prize
    tournament.house_table, tournament.prizes = rule.house_table and checked(rule.house_table), None


def prizes_are_set_in(main: Tournament) -> Refusal:
    return Refusal("is_a_flight", _("A flight's prizes are set in %(name)s.") % {"name": main.name})
