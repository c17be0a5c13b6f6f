"""When the data was last copied out of its folder, by any means."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from tournament import instants
from tournament.models import Line
from tournament.notes import Note

_HOUR = 3_600_000
_UNCOPIED_FOR = 12 * _HOUR  # longer than a night, so that a first one passes in peace
LAST_COPY = Note[int]("copied-out")


def is_outside(path: Path) -> bool:
    return not path.resolve().is_relative_to(settings.HOME.resolve())


def note_a_copy(begun: int) -> None:
    with suppress(OSError):  # the copy is good, even if the data folder's disk is full
        LAST_COPY.write(begun)


def hours_at_risk() -> int:
    """Returns the age of the oldest receipt that no copy outside holds, or 0 if it is too young to warn of."""
    uncopied = Line.objects.filter(at__gt=LAST_COPY.read() or 0, receipt__isnull=False)
    oldest = uncopied.order_by("at").values_list("at", flat=True).first()
    age = instants.now() - oldest if oldest else 0
    return age // _HOUR if age >= _UNCOPIED_FOR else 0
