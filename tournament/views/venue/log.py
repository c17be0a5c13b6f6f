"""The venue's log: the commands that belong to no one tournament, in the form of a tournament's log."""

from itertools import groupby, islice

from tournament import instants
from tournament.models import VenueEvent
from tournament.queries.log import Stored, worded
from tournament.views.event.log import LoggedView

_IN_BATCHES = ("import-members", "import-exclusions")


def venue_log(*, before: int | None, most: int) -> list[LoggedView]:
    """Returns the latest events first. Versions rise, but may have gaps."""
    earlier = VenueEvent.objects.filter(pk__lt=before) if before else VenueEvent.objects.all()
    runs = groupby(earlier.order_by("-pk").iterator(most), _run_of)
    events = [_as_one(list(run)) for _key, run in islice(runs, most)]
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


def _run_of(event: VenueEvent) -> object:
    return (event.command, event.caller) if event.command in _IN_BATCHES else event.pk


def _as_one(run: list[VenueEvent]) -> VenueEvent:
    """Returns the batches of an import as its first, with their totals. A long list would otherwise fill the log."""
    first = run[-1]
    if first.command in _IN_BATCHES:
        facts = [event.facts[0] for event in run if event.facts]
        totals = {count: sum(fact["values"][count] for fact in facts) for count in ("added", "changed")}
        first.facts = [{"kind": facts[0]["kind"], "values": totals}]
    return first
