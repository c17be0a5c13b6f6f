"""A structure's levels and breaks, as commands take them."""

from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, model_validator

from rules.play.structure import Step
from tournament.inputs import Amount, Note, Strict
from tournament.models.tournament import StoredStep, stored_step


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


def stored_levels(levels: list[Level]) -> list[StoredStep]:
    return [stored_step(Step(**level.model_dump())) for level in levels]
