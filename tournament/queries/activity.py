"""Whether the venue is busy, for the server's background work."""

from django.db.models import QuerySet

from tournament.models import Event, Reservation, Schedule, Tournament, VenueEvent


def last_event_at() -> int | None:
    return Event.objects.order_by("-pk").values_list("at", flat=True).first()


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


def under_way() -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None).exclude(started_at=None)
