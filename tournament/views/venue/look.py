"""The venue's look, as open screens follow it."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings

from tournament.models import Venue


def build() -> str:
    """Returns a label that changes with an upgrade or a new look. Open screens reload when it does."""
    return f"{settings.BUILD}-{Venue.objects.values_list('look', flat=True).first() or 0}"


@cache
def time_zones() -> list[str]:
    """Returns the zones to choose from: those that are named for a place."""
    places = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")
    return sorted(zone for zone in available_timezones() if zone.startswith(places))
