"""The venue's log: the commands that belong to no one tournament, in the form of a tournament's log."""

from tournament import instants
from tournament.models import VenueEvent
from tournament.queries.log import Stored, worded
from tournament.views.event.log import LoggedView


def venue_log(*, before: int | None, most: int) -> list[LoggedView]:
    """Returns the latest events first. Versions rise, but may have gaps."""
    earlier = VenueEvent.objects.filter(pk__lt=before) if before else VenueEvent.objects.all()
    events = list(earlier.order_by("-pk")[:most])
    all_words = worded([Stored(event.caller, event.who, event.device, event.facts) for event in events], None)
    return [
        {
            "version": event.pk,
            "at": instants.iso(event.at),
            "who": words.who,
            "device": words.device,
            "command": event.command,
            "summary": words.summary,
            "facts": event.facts,
            "reason": "",
            "undoable": False,
            "undoes": None,
            "undone": False,
            "director_undoes": False,
        }
        for event, words in zip(events, all_words, strict=True)
    ]
