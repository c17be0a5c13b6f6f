"""Closing a gaming day."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Day
from tournament.models import DayClose
from tournament.refusal import Refusal
from tournament.views.books.day import lines_since
from tournament.views.books.period import CurrencyFlowsView, Period
from tournament.wording.facts import Fact

_CLOSED = Fact("day_closed", gettext_lazy("Closed the gaming day %(day)s."))
_CLOSED_AGAIN = Fact("day_closed_again", gettext_lazy("Closed the gaming day %(day)s again."))


class CloseDay(Body):
    day: Day


class DayClosed(TypedDict):
    totals: list[CurrencyFlowsView]


@venue_command("close-day", DIRECTOR, "/books/close")
def close_day(context: CommandContext, body: CloseDay) -> DayClosed:
    """Records a gaming day's totals. It stops nothing, and the day can be closed again once more money has moved."""
    period = Period(body.day, body.day)
    if context.now < period.start:
        raise Refusal("day_not_begun", _("That gaming day has not begun."))
    earlier = DayClose.objects.filter(day=body.day).last()
    if earlier and not lines_since(earlier):
        sentence = _("%(name)s has closed that day, and no money has moved in it since.")
        raise Refusal("already_closed", sentence % {"name": earlier.closed_by})
    close = DayClose.objects.create(
        day=body.day,
        starts_at=period.start,
        ends_at=period.end,
        at=context.now,
        closed_by=context.caller.name,
        totals=period.totals(),
        last_lines={str(one.tournament): one.last_line for one in period.by_day_and_event},
    )
    context.record((_CLOSED_AGAIN if earlier else _CLOSED)(day=body.day.isoformat()))
    return {"totals": close.totals}
