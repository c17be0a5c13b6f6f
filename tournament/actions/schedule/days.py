"""Opening and skipping single days of a weekly event."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR, STAFF
from tournament.actions.schedule.templates import MOST_SKIPPED, OfSchedule
from tournament.actions.shared.weekly import not_scheduled, open_day
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Day
from tournament.queries.schedule import find_schedule
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_SKIPPED = Fact("schedule_day_skipped", gettext_lazy("Took %(name)s off the schedule for %(day)s."))
_PUT_BACK = Fact("schedule_day_put_back", gettext_lazy("Put %(name)s back on the schedule for %(day)s."))


class OfDay(OfSchedule):
    day: Day


class SkipDay(OfDay):
    skip: bool = Field(True, description="False puts back a day that was skipped, or whose tournament was deleted")


class DayOpened(TypedDict):
    id: int


# The director has decided all that it holds, so whoever sells or seats may open it.
@venue_command("open-day", STAFF, "/schedules/open", repeatable=True)
def open_a_day(context: CommandContext, body: OfDay) -> DayOpened:
    """Makes the tournament for one day of a weekly event. Asked again, it replies with the same one."""
    return {"id": open_day(context, body.schedule, body.day).tournament.pk}


@venue_command("skip-day", DIRECTOR, "/schedules/skip", repeatable=True)
def skip_a_day(context: CommandContext, body: SkipDay) -> None:
    """Takes one day of a weekly event off the schedule, or puts it back."""
    schedule = find_schedule(body.schedule)
    day, opened = body.day.isoformat(), schedule.opened.filter(day=body.day)
    if not body.skip:
        deleted, _kinds = opened.filter(tournament=None).delete()
        if deleted or day in schedule.skipped:
            schedule.skipped = [other for other in schedule.skipped if other != day]
            context.record(_PUT_BACK(name=schedule.name, day=day, schedule=schedule.pk))
    elif opened.exclude(tournament=None).exists():
        raise Refusal("day_opened", _("That day has been opened. Cancel or delete its tournament instead."))
    elif not schedule.rule.would_fall_on(body.day):
        raise not_scheduled(schedule, body.day)
    elif day not in schedule.skipped:
        if len(schedule.skipped) >= MOST_SKIPPED:
            raise Refusal("too_many", _("A weekly event can skip at most %(most)d days.") % {"most": MOST_SKIPPED})
        schedule.skipped = sorted([*schedule.skipped, day])
        context.record(_SKIPPED(name=schedule.name, day=day, schedule=schedule.pk))
    schedule.save()
