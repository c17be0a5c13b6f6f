"""The venue's look, as open screens follow it."""

from django.conf import settings

from tournament.models import Venue


def build() -> str:
    """It changes with an upgrade or a new look, and open screens then reload."""
    return f"{settings.BUILD}-{Venue.objects.values_list('look', flat=True).first() or 0}"
