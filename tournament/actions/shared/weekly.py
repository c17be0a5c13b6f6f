"""Opening a day of a weekly event, which makes its tournament."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.play.clock import before_the_start
from tournament import instants
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.models import OpenedDay, Schedule, Venue
from tournament.models.tournament import new_epoch
from tournament.queries.schedule import find_schedule
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_MADE = Fact("made_from_schedule", gettext_lazy("Created %(name)s from the weekly event."))
_OPENED = Fact("schedule_day_opened", gettext_lazy("Opened %(name)s for %(day)s."))


def open_day(context: CommandContext, schedule_id: int, day: date) -> TournamentChanges:
    """Locks that day's tournament, and makes it first if nobody has.

    Call it from a command of the venue, whose lock keeps two callers from both making it.
    """
    opened = OpenedDay.objects.filter(schedule=schedule_id, day=day).first()
    if opened and opened.tournament_id:
        return context.on(opened.tournament_id)
    schedule = find_schedule(schedule_id)
    if opened or not schedule.rule.falls_on(day):
        raise not_scheduled(schedule, day)
    tournament = schedule.pattern()
    tournament.epoch = new_epoch()
    tournament.created_at = context.now
    tournament.starts_at = instants.at(day, schedule.rule.time, Venue.get().zone)
    tournament.set_clock(before_the_start(context.now, tournament.steps))
    tournament.save()
    OpenedDay.objects.create(schedule=schedule, day=day, tournament=tournament)
    changes = context.adopt(tournament)
    changes.record(_MADE(name=schedule.name))
    context.record(_OPENED(name=schedule.name, day=day.isoformat(), schedule=schedule.pk, tournament=tournament.pk))
    return changes


def not_scheduled(schedule: Schedule, day: date) -> Refusal:
    sentence = _("%(name)s is not on the schedule for %(day)s.")
    return Refusal("not_scheduled", sentence % {"name": schedule.name, "day": day.isoformat()})
