"""The types of the values that people and programs send, with the product's limits."""

import re
from collections import Counter
from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from rules.leagues.faults import MOST_POINTS
from rules.play.games import GAMES
from rules.table.felt import MOST_CHAIRS

MOST_ENTRIES = 30_000
MOST_TABLES = 5_000
LARGEST_TOTAL = 2**53 - 1  # beyond it, a browser's numbers are no longer exact
READABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # for codes: no 0 or O, and no 1, I or L
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)  # most processes use few of these


def _tidy(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError(_("Control characters are not allowed"))
    return " ".join(text.split())


def _tidy_lines(text: str) -> str:
    return "\n".join(map(_tidy, text.splitlines())).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError(_("It cannot be blank"))
    return text


def _written(value: object) -> object:
    if not isinstance(value, str) or "-" not in value:
        raise ValueError(_("Write an instant like 2027-01-08T20:13:08Z"))
    return value


def _a_day(value: object) -> object:
    if not isinstance(value, date) and not (isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value)):
        raise ValueError(_("Write a day like 2027-03-14"))
    return value


def _this_century(when: date) -> date:
    if not 2000 <= when.year < 2100:
        raise ValueError(_("The year must be from 2000 to 2099"))
    return when


_Tidy = AfterValidator(_tidy)
_NotBlank = AfterValidator(_not_blank)
Name = Annotated[str, Field(min_length=1, max_length=100), _Tidy, _NotBlank]
Word = Annotated[str, Field(min_length=1, max_length=40), _Tidy, _NotBlank]
Label = Annotated[str, Field(max_length=40), _Tidy]
ShortText = Annotated[str, Field(max_length=100), _Tidy]
Lines = Annotated[str, Field(max_length=2_000), AfterValidator(_tidy_lines)]
Note = Annotated[str, Field(max_length=200), _Tidy]
Reason = Annotated[str, Field(min_length=1, max_length=200), _Tidy, _NotBlank]
Id = Annotated[int, Field(ge=1, le=LARGEST_TOTAL)]
TableNumber = Annotated[int, Field(ge=1, le=99_999)]
TableSize = Annotated[int, Field(ge=2, le=10)]
Expected = Annotated[int, Field(ge=1, le=MOST_ENTRIES)]  # players
SeatNumber = Annotated[int, Field(ge=1, le=MOST_CHAIRS)]
Small = Annotated[int, Field(ge=0, le=1_000_000)]
Counting = Annotated[int, Field(ge=1, le=1_000_000)]
Amount = Annotated[int, Field(ge=0, le=LARGEST_TOTAL)]  # of money or of chips
Positive = Annotated[int, Field(ge=1, le=LARGEST_TOTAL)]
Points = Annotated[float, Field(ge=-MOST_POINTS, le=MOST_POINTS, description="Kept to hundredths")]
Instant = Annotated[AwareDatetime, Field(strict=False), BeforeValidator(_written)]
Start = Annotated[Instant, AfterValidator(_this_century)]
AnyDay = Annotated[date, Field(strict=False), BeforeValidator(_a_day)]
Day = Annotated[AnyDay, AfterValidator(_this_century)]
CurrencyCode = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
Tender = Literal["cash", "chips", "card", "ticket"]

if TYPE_CHECKING:  # a type checker cannot follow a type that is made at run time
    GameName = str
else:
    GameName = Literal[tuple(GAMES)]


class FieldStep(Strict):
    """Something that changes once the field is down to so many."""

    players_left: Annotated[int, Field(ge=2, le=MOST_ENTRIES)]


_Step = TypeVar("_Step", bound=FieldStep)


def in_order_of_play(steps: list[_Step]) -> list[_Step]:
    for left, times in Counter(step.players_left for step in steps).items():
        if times > 1:
            raise ValueError(_("%(left)d players left is listed twice") % {"left": left})
    return sorted(steps, key=lambda step: -step.players_left)
