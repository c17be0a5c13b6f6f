"""Whether the venue is busy, for the server's background work."""

from django.db.models import QuerySet

from tournament.models import Event, Tournament


def last_event_at() -> int | None:
    return Event.objects.order_by("-pk").values_list("at", flat=True).first()


def under_way() -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None).exclude(started_at=None)
