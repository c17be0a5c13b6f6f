"""Looks up the people that logged events name, and words the events."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext

from tables.batches import batches
from tables.prepared import Prepared
from tournament.models import Device, Entry, Event, Player, Staff, Tournament
from tournament.wording.amounts import Currency, venues_locale
from tournament.wording.callers import dealer_name, device_name
from tournament.wording.facts import Glossary, Named, StoredFact, ids_in, sentences

EntryNames = Callable[[Collection[int]], Mapping[int, str]]

_entries = Prepared(lambda ids: Entry.objects.filter(pk__in=ids).values_list("pk", "name"))
_players = Prepared(lambda ids: Player.objects.filter(pk__in=ids).values_list("pk", "name"))
_staff = Prepared(lambda ids: Staff.objects.filter(pk__in=ids).values_list("pk", "username"))
_tablets = Prepared(lambda ids: Device.objects.filter(pk__in=ids).values_list("pk", "table"))


class Stored(NamedTuple):
    """The columns that an event's words come from."""

    caller: str
    who: str
    device: str
    facts: list[StoredFact] | None
    summary: str = ""


class Worded(NamedTuple):
    who: str
    device: str
    summary: str


def worded(
    events: Sequence[Stored], tournament: Tournament | None, entry_names: EntryNames | None = None, locale: str = ""
) -> list[Worded]:
    """Words events in the active language. Events stored before the log held facts keep their stored sentences."""
    with_facts = [event for event in events if event.facts is not None]
    glossary = glossary_for([fact for event in with_facts for fact in event.facts or ()], tournament, entry_names)
    if locale:
        glossary.locale = lambda: locale
    people = _people({event.caller for event in with_facts})

    def word(event: Stored) -> Worded:
        if event.facts is None:
            return Worded(event.who, event.device, event.summary)
        who = gettext(event.who) if event.caller == "server" else people.get(event.caller, event.who)
        return Worded(who, device_name(event.caller, event.device), sentences(event.facts, who, glossary))

    return [word(event) for event in events]


def summaries(tournament: Tournament, versions: Collection[int]) -> dict[int, str]:
    """Returns the sentences of a tournament's events, by version."""
    events = Event.objects.filter(tournament=tournament).values_list("version", *Stored._fields)
    rows = [row for batch in batches(list(versions)) for row in events.filter(version__in=batch)]
    words = worded([Stored(*row[1:]) for row in rows], tournament)
    return {row[0]: event.summary for row, event in zip(rows, words, strict=True)}


def glossary_for(
    facts: Iterable[StoredFact], tournament: Tournament | None, entry_names: EntryNames | None = None
) -> Glossary:
    """Looks up what these facts name. A caller that has entries in hand passes `entry_names`, to save a query."""
    look_ups: dict[Named, EntryNames] = {
        "entry": entry_names or (lambda ids: _by_id(_entries, ids)),
        "player": lambda ids: _by_id(_players, ids),
        "staff": lambda ids: _by_id(_staff, ids),
        "event": lambda versions: summaries(tournament, versions) if tournament else {},
    }
    names = {named: look_ups[named](ids) for named, ids in ids_in(facts).items()}
    currency = Currency(tournament.currency, tournament.digits) if tournament else None
    return Glossary(names, cache(venues_locale), currency)


def _people(callers: Collection[str]) -> dict[str, str]:
    """Returns the present name of each caller who is a member of staff or a dealer."""

    def ids(kind: str) -> list[int]:
        return [int(caller.removeprefix(kind)) for caller in callers if caller.startswith(kind)]

    staff = {f"staff:{pk}": name for pk, name in _by_id(_staff, ids("staff:")).items()}
    dealers = {f"device:{pk}": dealer_name(int(table)) for pk, table in _by_id(_tablets, ids("device:")).items()}
    return staff | dealers


def _by_id(query: Prepared, ids: Collection[int]) -> dict[int, str]:
    return {pk: value for batch in batches(list(ids)) for pk, value in query(batch)}
