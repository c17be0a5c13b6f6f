"""The venue's look, as open screens follow it."""

from django.conf import settings

from tournament.models import Venue


def build() -> str:
    """Returns a label that changes with an upgrade or a new look. Open screens reload when it does."""
    return f"{settings.BUILD}-{Venue.objects.values_list('look', flat=True).first() or 0}"
