"""Making, changing and removing a weekly event. Days that have been opened stay as they are."""

import re
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Day, Id, Name
from tournament.models import Schedule, Tournament
from tournament.queries.reader import find
from tournament.queries.schedule import find_schedule, schedules
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

MOST_SKIPPED = 1000
_MOST_SCHEDULES = 200
_ADDED = Fact("schedule_added", gettext_lazy("Added the weekly event %(name)s."))
_SAVED = Fact("schedule_saved", gettext_lazy("Saved the weekly event %(name)s."))
_TAKEN = Fact("schedule_settings_taken", gettext_lazy("It has the settings of %(name)s."))
_REMOVED = Fact("schedule_removed", gettext_lazy("Removed the weekly event %(name)s."))


def _a_time(text: str) -> str:
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(_("Write a time like 19:00"))
    return text


class SaveSchedule(Body):
    schedule: Id | None = Field(None, description="Left out: a new weekly event")
    name: Name
    like: Id | None = Field(None, description="The tournament whose settings it takes, as they are now")
    weekdays: list[Annotated[int, Field(ge=1, le=7)]] = Field(min_length=1, max_length=7, description="Monday is 1")
    time: Annotated[str, AfterValidator(_a_time)] = Field(description="Such as 19:00, in the venue's time zone")
    first_day: Day
    last_day: Day | None = None
    skipped: list[Day] = Field([], alias="except", max_length=MOST_SKIPPED)


class OfSchedule(Body):
    schedule: Id


class ScheduleSaved(TypedDict):
    schedule: int


@venue_command("schedule", DIRECTOR, "/schedules/save")
def save_schedule(context: CommandContext, body: SaveSchedule) -> ScheduleSaved:
    """Saves a weekly event. In a change, `like`, `last_day` and `except` stay as they are if left out."""
    schedule = find_schedule(body.schedule) if body.schedule else _new_schedule(body)
    schedule.name = body.name
    schedule.weekdays = sorted(set(body.weekdays))
    schedule.time = body.time
    schedule.first_day = body.first_day
    if body.given("last_day"):
        schedule.last_day = body.last_day
    if body.given("skipped"):
        schedule.skipped = sorted({day.isoformat() for day in body.skipped})
    if schedule.last_day and schedule.last_day < schedule.first_day:
        raise Malformed("malformed", _("The last day is before the first."), fields=["last_day"])
    like = _model(body.like) if body.like else None
    if like:
        schedule.take_settings(like)
    schedule.save()
    context.record((_SAVED if body.schedule else _ADDED)(name=schedule.name, schedule=schedule.pk))
    if like:
        context.record(_TAKEN(name=like.name, tournament=like.pk))
    return {"schedule": schedule.pk}


def _new_schedule(body: SaveSchedule) -> Schedule:
    if body.like is None:
        raise Malformed("malformed", _("Choose the event whose settings it takes."), fields=["like"])
    if schedules().count() >= _MOST_SCHEDULES:
        sentence = _("There can be at most %(most)d weekly events. Remove one that has ended.")
        raise Refusal("too_many", sentence % {"most": _MOST_SCHEDULES})
    return Schedule()


def _model(pk: int) -> Tournament:
    like = find(pk)
    if like.flight_of_id:
        sentence = _("%(name)s is a starting flight, with no prizes of its own, so it cannot repeat weekly.")
        raise Refusal("is_a_flight", sentence % {"name": like.name})
    return like


@venue_command("delete-schedule", DIRECTOR, "/schedules/delete")
def delete_schedule(context: CommandContext, body: OfSchedule) -> None:
    """Removes a weekly event. The tournaments of the days that were opened stay."""
    schedule = find_schedule(body.schedule)
    schedule.removed = True
    schedule.room = None
    schedule.save()
    context.record(_REMOVED(name=schedule.name, schedule=schedule.pk))
