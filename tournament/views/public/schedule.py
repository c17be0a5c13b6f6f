"""The data for the schedule's pages, which the server and the static site share."""

from datetime import date, timedelta
from itertools import groupby

from django.db.models import Q

from tournament import instants
from tournament.models import Tournament, Venue
from tournament.queries.reservations import MOST_WAITING, ReservationList, terms_of, why_not
from tournament.queries.schedule import Occurrence, occurrences, schedules, span
from tournament.views.event.printouts import Context, structure_of
from tournament.views.public.addresses import Live
from tournament.views.venue.schedule import scheduled_view
from tournament.wording.times import day_and_time, full_day, time_of_day

_A_DAY = timedelta(days=1)


def coming(venue: Venue, now: int, days: int) -> list[Occurrence]:
    """Returns the events of so many days from today, after any of yesterday's that is still being played."""
    today = instants.day_of(now, venue.zone)
    found = occurrences(today - _A_DAY, today + (days - 1) * _A_DAY, venue.zone)
    return [one for one in found if one.event.running or instants.day_of(one.starts_at, venue.zone) >= today]


def goes_on_after(day: date, venue: Venue) -> bool:
    weekly = schedules().filter(Q(last_day=None) | Q(last_day__gt=day))
    return weekly.exists() or Tournament.objects.filter(starts_at__gte=span(day, day, venue.zone)[1]).exists()


def schedule_page(events: list[Occurrence], venue: Venue, now: int, at: Live) -> Context:
    by_day = groupby(events, lambda one: full_day(one.starts_at, venue))
    return {"days": [(day, [_listed(one, venue, now, at) for one in own]) for day, own in by_day]}


def _listed(one: Occurrence, venue: Venue, now: int, at: Live) -> Context:
    event = one.event
    closes_at = one.registration_closes_at(now)
    same_evening = closes_at is not None and closes_at - one.starts_at < 12 * 3_600_000
    return {
        **scheduled_view(one, now),
        "event": event,
        "time": time_of_day(one.starts_at, venue),
        "closes": closes_at and (time_of_day if same_evening else day_and_time)(closes_at, venue),
        "address": at.details(one),
        "results": event.status == "finished" and not event.flight_of_id and at.results(one),
        "may_reserve": at.is_live and why_not(event, now) is None,
    }


def details_page(one: Occurrence, venue: Venue, now: int, at: Live) -> Context:
    event = one.event
    main_or_flights = Q(pk=event.flight_of_id or 0) | Q(flight_of=event.pk or 0)
    relatives = Tournament.objects.filter(main_or_flights, cancelled=False).order_by("pk")
    return {
        **structure_of(event),
        "tournament": event,
        "one": _listed(one, venue, now, at),
        "starts": event.starts_at and f"{full_day(one.starts_at, venue)}, {time_of_day(one.starts_at, venue)}",
        "relatives": list(relatives.values_list("name", flat=True)) if event.pk else [],
        "reserving": at.is_live and _reserving(event, venue, now),
    }


def _reserving(event: Tournament, venue: Venue, now: int) -> Context | None:
    terms = terms_of(vars(event))
    if not terms.places or terms.deadline is None or event.finished_at is not None:
        return None
    if refusal := why_not(event, now):
        return {"refused": refusal.detail}
    among = ReservationList(event, now) if event.pk else None
    waiting = len(among.line) if among else 0
    return {
        "free": among.free if among else terms.places,
        "waiting": waiting,
        "full": waiting >= MOST_WAITING,
        "deadline": day_and_time(terms.deadline, venue),
    }
