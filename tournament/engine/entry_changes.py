"""The entries that one command touches, as they were and as they become."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tables.batches import batches
from tables.prepared import insert_objects, prepared_objects, update
from tables.undoing import undone_fields
from tables.values import Values
from tournament.engine.ids import give_ids
from tournament.models import Entry, Tournament
from tournament.queries.entries import no_such_entry
from tournament.refusal import Malformed, Refusal

ENTRY_FIELDS = undone_fields(Entry, "entry")
_COUNTED_AS = {Entry.PLAYING: "playing", Entry.ALTERNATE: "alternates", Entry.BAGGED: "bagged"}
_COUNTERS = ("entry_count", "people", *_COUNTED_AS.values())

_by_id = prepared_objects(Entry, lambda tournament, ids: Entry.objects.filter(tournament=tournament, pk__in=ids))


class Change(NamedTuple):
    """The fields of one row that differ. It is stored as a pair."""

    was: Values
    became: Values


def differences(was: Mapping[str, Any], now: Mapping[str, Any]) -> Change:
    """Compares the fields that `now` has."""
    names = [name for name in now if was[name] != now[name]]
    return Change({name: was[name] for name in names}, {name: now[name] for name in names})


class EntryChanges:
    """Hands out each entry as one object. A command sets its fields, and the runner saves what differs."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._entries: dict[int, Entry] = {}
        self._was: dict[int, Values] = {}  # what an undo would put back
        self._stored: dict[int, Values] = {}  # what the database holds; it differs for a new entry
        self._counters = {name: getattr(tournament, name) for name in _COUNTERS}

    def matching(self, **conditions: object) -> list[Entry]:
        """Returns the entries whose stored values match, with any changes that this command has made to them."""
        return self.track(Entry.objects.filter(tournament=self._tournament, **conditions).order_by("pk"))

    def track(self, entries: Iterable[Entry]) -> list[Entry]:
        """Returns the tracked object for each entry of a query."""
        found = []
        for entry in entries:
            if entry.pk not in self._entries:
                self._entries[entry.pk] = entry
                self._stored[entry.pk] = _values(entry)
                self._was[entry.pk] = self._stored[entry.pk]
            found.append(self._entries[entry.pk])
        return found

    def load(self, ids: Collection[int]) -> dict[int, Entry]:
        """Returns those of these entries that exist, even if they are cancelled."""
        for batch in batches([pk for pk in ids if pk not in self._entries]):
            self.track(_by_id(self._tournament.pk, batch))
        return {pk: self._entries[pk] for pk in ids if pk in self._entries}

    def names(self, ids: Collection[int]) -> dict[int, str]:
        return {pk: entry.name for pk, entry in self.load(ids).items()}

    def several(self, ids: Sequence[int], *statuses: str) -> list[Entry]:
        """Returns these entries in order, or refuses if one is missing or has none of the `statuses` given."""
        if len(set(ids)) < len(ids):
            raise Malformed("listed_twice", _("A player is listed twice."))
        found = self.load(ids)
        if any(pk not in found or found[pk].status == Entry.CANCELLED for pk in ids):
            raise no_such_entry()
        for entry in found.values():
            if statuses and entry.status not in statuses:
                raise _not_in_this_state(entry)
        return list(found.values())

    def one(self, entry: int, *statuses: str) -> Entry:
        return self.several([entry], *statuses)[0]

    def add(self, entries: Sequence[Entry]) -> None:
        """Inserts new entries. They are recorded as having been cancelled, so that an undo cancels them."""
        give_ids(Entry, entries)
        insert_objects(Entry, entries)
        for entry in self.track(entries):
            self._was[entry.pk] = self._stored[entry.pk] | {"status": Entry.CANCELLED, "bounty": 0}

    def changed(self) -> dict[int, Change]:
        found = {pk: differences(self._was[pk], _values(entry)) for pk, entry in self._entries.items()}
        return {pk: change for pk, change in found.items() if change.was}

    def recount(self) -> None:
        """Brings the tournament's running totals up to date with these entries."""
        totals = self._totals()
        for name in _COUNTERS:
            setattr(self._tournament, name, totals[name])

    def players_left(self) -> int:
        """Returns how many are left, with what the command has done so far."""
        totals = self._totals()
        return sum(totals[name] for name in _COUNTED_AS.values())

    def _totals(self) -> Counter[str]:
        totals = Counter(self._counters)
        for pk, entry in self._entries.items():
            carried = entry.carried_from_id is not None
            totals.update(_counters_for(vars(entry), carried=carried))
            totals.subtract(_counters_for(self._was[pk], carried=carried))
        return totals

    def save(self) -> None:
        update(Entry, {pk: differences(self._stored[pk], _values(entry)).became for pk, entry in self._entries.items()})


def _values(entry: Entry) -> Values:
    stored = vars(entry)
    return {name: stored[name] for name in ENTRY_FIELDS}


def _counters_for(values: Mapping[str, Any], *, carried: bool) -> list[str]:
    """Names the running totals that an entry counts in. One carried from a flight was counted as an entry there."""
    if values["status"] == Entry.CANCELLED or values["out_kind"] == "no_show":
        return []
    counters = []
    if not carried:
        counters.append("entry_count")
    if not values["replaced"]:
        counters.append("people")
    if values["status"] in _COUNTED_AS:
        counters.append(_COUNTED_AS[values["status"]])
    return counters


def _not_in_this_state(entry: Entry) -> Refusal:
    code, sentence = {
        Entry.OUT: ("already_out", _("%(name)s is already out.")),
        Entry.PLAYING: ("still_playing", _("%(name)s has a seat and is still playing.")),
        Entry.ALTERNATE: ("not_seated", _("%(name)s is an alternate and has no seat yet.")),
        Entry.BAGGED: ("bagged", _("%(name)s has bagged for the day.")),
    }[entry.status]
    return Refusal(code, sentence % {"name": entry.name}, entry=entry.pk)
