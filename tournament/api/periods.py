"""The range of gaming days that a report's route takes."""

from datetime import date
from typing import Annotated

from django.utils.translation import gettext as _
from ninja import Query

from tournament import instants
from tournament.inputs import Day
from tournament.models import Venue
from tournament.queries.gaming_days import gaming_day
from tournament.refusal import Malformed

From = Annotated[Day | None, Query(alias="from", description="A gaming day. Left out: `to`")]
To = Annotated[Day | None, Query(description="It is included. Left out: today's gaming day")]


def days_asked_for(first: date | None, last: date | None) -> tuple[date, date]:
    last = last or gaming_day(instants.now(), Venue.get())
    if first and last < first:
        raise Malformed("malformed", _("The last day is before the first."), fields=["to"])
    return first or last, last
