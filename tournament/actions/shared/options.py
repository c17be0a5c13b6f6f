"""What a director may set, at creation or later."""

from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from rules.play.structure import Step
from tournament.engine.bodies import Body
from tournament.inputs import Amount, Counting, Name, Note, Positive, SeatNumber, Small, Strict, TableNumber
from tournament.models.tournament import stored_step


class Level(Strict):
    kind: Literal["level", "break"]
    minutes: Annotated[int, Field(ge=1, le=1440)]
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    ante_kind: Literal["big_blind", "each"] = "big_blind"
    colour_up: bool = False
    note: Note = ""

    @model_validator(mode="after")
    def _blinds_make_sense(self) -> Self:
        if self.kind == "level" and not self.big_blind:
            raise ValueError(_("A level needs a big blind"))
        if self.kind == "level" and self.small_blind > self.big_blind:
            raise ValueError(_("The small blind is larger than the big blind"))
        return self


def _has_a_level(levels: list[Level]) -> list[Level]:
    if all(level.kind == "break" for level in levels):
        raise ValueError(_("A structure needs at least one level"))
    return levels


Levels = Annotated[list[Level], Field(min_length=1, max_length=500), AfterValidator(_has_a_level)]


def stored_levels(levels: list[Level]) -> list[dict[str, Any]]:
    return [stored_step(Step(**level.model_dump())) for level in levels]


class Purchase(Strict):
    """A rebuy or an add-on."""

    price: Amount = Field(description="The part that goes to the prize pool")
    fee: Amount = 0
    chips: Positive
    limit: Counting | None = Field(None, description="For each entry")
    through_level: Counting | None = Field(None, description="It stays open through the break after this level")


class FloorOptions(Body):
    button_rule: Literal["dead", "dead_advancing", "moving"] = "dead"
    first_button: SeatNumber | None = None
    final_table_size: Annotated[int, Field(ge=2, le=11)] | None = None
    confirm_arrivals: bool | None = None
    hold_breaking: bool = False
    hold_until_closed: bool = Field(False, description="Holds breaking for as long as registration is open")
    balance_gap: Annotated[int, Field(ge=2, le=3)] = 2
    break_order: list[TableNumber] = Field([], max_length=5000)
    redraw_at: list[Annotated[int, Field(ge=2, le=20)]] = Field([], max_length=19)
    halting: bool = True
    late_registration: Small | None = None
    stop_after_level: Counting | None = None
    stop_at_percent: Annotated[int, Field(ge=1, le=99)] | None = None
    shootout: bool = False


class Stakes(Body):
    buy_in: Amount = 0
    fee: Amount = 0
    staff_share: Amount = 0
    bounty: Amount = 0
    bounty_kind: Literal["flat", "progressive", "mystery"] = "flat"
    guarantee: Amount = 0
    payout_unit: Positive | None = None
    starting_stack: Positive = 20_000
    re_entries: Small | None = Field(None, description="For each player. Null: no limit")
    rebuy: Purchase | None = None
    add_on: Purchase | None = None
    seat_value: Positive | None = Field(None, description="Makes it a satellite, whose prizes are seats of this value")


class Settings(FloorOptions):
    name: Name | None = None


def names_in(options: type[Body]) -> set[str]:
    return set(options.model_fields) - {"epoch"}
