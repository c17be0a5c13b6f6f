"""A profile's fields, as commands take them."""

import re
from datetime import date
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from tournament import instants
from tournament.inputs import AnyDay, Label, Lines, Note, ShortText, Strict
from tournament.wording.countries import countries


def _a_country(code: str) -> str:
    if code and code not in countries():
        raise ValueError(_("Write a country's two letters, like FR"))
    return code


def _an_email(text: str) -> str:
    if text and not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise ValueError(_("Write an address like ana@example.com"))
    return text


def _lived(day: date) -> date:
    if not date(1900, 1, 1) <= day <= instants.moment(instants.now()).date():
        raise ValueError(_("It must be from 1900 to today"))
    return day


BirthDate = Annotated[AnyDay, AfterValidator(_lived)]
Country = Annotated[str, Field(max_length=2), AfterValidator(_a_country)]


class Details(Strict):
    """A field that is left out keeps its value."""

    first_name: ShortText = ""
    last_name: ShortText = ""
    nickname: ShortText = ""
    country: Country = Field("", description="An ISO 3166 code, such as FR")
    birth_date: BirthDate | None = None
    email: Annotated[Note, AfterValidator(_an_email)] = ""
    phone: Label = ""
    address: Note = ""
    notes: Lines = ""
    consent: bool | None = Field(None, description="To publish their name. False makes them anonymous. Null: not asked")
