"""Whether the venue is busy, for the server's background work."""

from typing import TypedDict

from django.db.models import Count, Max, QuerySet, Sum

from tournament.models import Event, Reservation, Schedule, Tournament, VenueEvent


def last_event_at() -> int | None:
    return Event.objects.order_by("-pk").values_list("at", flat=True).first()


def last_action_at(alias: str) -> int:
    """Returns when the last command in either log of a database was stored, or 0."""
    logs = (Event.objects.using(alias), VenueEvent.objects.using(alias))
    return max(log.order_by("-pk").values_list("at", flat=True).first() or 0 for log in logs)


def latest_changes() -> list[int]:
    """Returns when the last event, the last command of the venue and the last reservation were stored.

    Data with no tournament and no weekly event has none. A new, empty database must not become the newest backup.
    """
    if not (Tournament.objects.exists() or Schedule.objects.exists()):
        return []
    return [
        *Event.objects.order_by("-pk").values_list("at", flat=True)[:1],
        *VenueEvent.objects.order_by("-pk").values_list("at", flat=True)[:1],
        *Reservation.objects.order_by("-pk").values_list("made_at", flat=True)[:1],
    ]


class Progress(TypedDict):
    """Figures of which one changes with any command."""

    event: int
    venue_event: int
    versions: int  # on PostgreSQL, an event can be committed after one with a higher id
    reservations: dict[str, int]  # a guest's commands are in no log


def progress() -> Progress:
    return {
        "event": Event.objects.aggregate(last=Max("pk", default=0))["last"],
        "venue_event": VenueEvent.objects.aggregate(last=Max("pk", default=0))["last"],
        "versions": int(Tournament.objects.aggregate(all=Sum("version", default=0))["all"]),
        "reservations": dict(Reservation.objects.values_list("state").annotate(Count("pk"))),
    }


def first_action_after(reached: Progress) -> int | None:
    later = (Event.objects.filter(pk__gt=reached["event"]), VenueEvent.objects.filter(pk__gt=reached["venue_event"]))
    return min((at for log in later for at in log.order_by("pk").values_list("at", flat=True)[:1]), default=None)


def under_way() -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None).exclude(started_at=None)
