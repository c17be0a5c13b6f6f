"""One event of the schedule, by either of the names that it can have."""

from datetime import date

from django.utils.translation import gettext as _

from tournament.inputs import LARGEST_TOTAL
from tournament.models import Tournament, Venue
from tournament.queries.reader import no_such_tournament
from tournament.queries.schedule import Occurrence, occurrences, with_their_days
from tournament.refusal import Missing


def occurrence_of(tournament: int) -> Occurrence:
    for found in with_their_days(Tournament.objects.filter(pk=min(tournament, LARGEST_TOTAL))):
        return found
    raise no_such_tournament()


def occurrence_on(schedule: int, day: date) -> Occurrence:
    """Returns a weekly event's day, whether or not it has been opened, and even if it has been moved since."""
    opened = Tournament.objects.filter(opened_day__schedule=min(schedule, LARGEST_TOTAL), opened_day__day=day)
    for found in with_their_days(opened) or occurrences(day, day, Venue.get().zone):
        if (found.schedule, found.day) == (schedule, day):
            return found
    raise Missing("not_scheduled", _("That event is not on the schedule."))
