"""The entries that one command touches, as they were and as they become."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from tables.batches import batches
from tables.prepared import prepared_objects, update
from tournament.models import Entry, Tournament
from tournament.queries.entries import no_such_entry
from tournament.refusal import Malformed, Refusal

Values = dict[str, Any]

# Each stored value, and the word under which a change to it blocks an undo.
BLOCKS_AS = {
    **dict.fromkeys(("status", "replaced", "queue", "called_at", "rebuys", "add_ons", "confirmed", "paid"), "entry"),
    **dict.fromkeys(("out_kind", "out_rank", "out_hand", "out_at", "out_table", "out_seat"), "entry"),
    **dict.fromkeys(("out_stack", "out_round", "deal", "seated_at", "marks"), "entry"),
    **dict.fromkeys(("bounty", "bounty_won", "awarded"), "bounty"),
    **dict.fromkeys(("stack", "counted"), "stack"),
    **dict.fromkeys(("name", "anonymous"), "name"),
}
_COUNTERS = ("entry_count", "people", "playing", "alternates", "bagged")
_COUNTED_AS = {Entry.PLAYING: "playing", Entry.ALTERNATE: "alternates", Entry.BAGGED: "bagged"}

_by_id = prepared_objects(Entry, lambda tournament, ids: Entry.objects.filter(tournament=tournament, pk__in=ids))


class EntryChanges:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._entries: dict[int, Entry] = {}
        self._was: dict[int, Values] = {}
        self._stored: dict[int, Values] = {}
        self._counters = {name: getattr(tournament, name) for name in _COUNTERS}

    def matching(self, **conditions: object) -> list[Entry]:
        """By their stored values; those that this command has loaded come as it has left them."""
        return self.of(Entry.objects.filter(tournament=self._tournament, **conditions).order_by("pk"))

    def of(self, entries: Iterable[Entry]) -> list[Entry]:
        found = []
        for entry in entries:
            if entry.pk not in self._entries:
                self._entries[entry.pk] = entry
                self._was[entry.pk] = self._stored[entry.pk] = _values(entry)
            found.append(self._entries[entry.pk])
        return found

    def load(self, ids: Collection[int]) -> dict[int, Entry]:
        """Cancelled ones too."""
        for batch in batches([pk for pk in ids if pk not in self._entries]):
            self.of(_by_id(self._tournament.pk, batch))
        return {pk: self._entries[pk] for pk in ids if pk in self._entries}

    def several(self, ids: Sequence[int], *statuses: str) -> list[Entry]:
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
        """A new entry counts as one that was cancelled, which is what an undo makes it again."""
        for entry in Entry.objects.bulk_create(entries, batch_size=500):
            self._entries[entry.pk], self._stored[entry.pk] = entry, _values(entry)
            self._was[entry.pk] = self._stored[entry.pk] | {"status": Entry.CANCELLED, "bounty": 0}

    def changed(self) -> dict[int, tuple[Values, Values]]:
        found = {pk: differences(self._was[pk], _values(entry)) for pk, entry in self._entries.items()}
        return {pk: change for pk, change in found.items() if change[0]}

    def recount(self) -> None:
        totals = Counter(self._counters)
        for pk, entry in self._entries.items():
            totals.update(_counted(vars(entry), carried=entry.carried_from_id is not None))
            totals.subtract(_counted(self._was[pk], carried=entry.carried_from_id is not None))
        for name in _COUNTERS:
            setattr(self._tournament, name, totals[name])

    def save(self) -> None:
        update(Entry, {pk: differences(self._stored[pk], _values(entry))[1] for pk, entry in self._entries.items()})


def differences(was: Mapping[str, Any], now: Mapping[str, Any]) -> tuple[Values, Values]:
    names = [name for name in now if was[name] != now[name]]
    return {name: was[name] for name in names}, {name: now[name] for name in names}


def _values(entry: Entry) -> Values:
    stored = vars(entry)
    return {name: stored[name] for name in BLOCKS_AS}


def _counted(values: Mapping[str, Any], *, carried: bool) -> list[str]:
    if values["status"] == Entry.CANCELLED or values["out_kind"] == "no_show":
        return []
    counters = [None if carried else "entry_count", None if values["replaced"] else "people"]
    return [name for name in (*counters, _COUNTED_AS.get(values["status"])) if name]


def _not_in_this_state(entry: Entry) -> Refusal:
    code, sentence = {
        Entry.OUT: ("already_out", _("%(name)s is already out.")),
        Entry.PLAYING: ("still_playing", _("%(name)s has a seat and is still playing.")),
        Entry.ALTERNATE: ("not_seated", _("%(name)s is an alternate and has no seat yet.")),
        Entry.BAGGED: ("bagged", _("%(name)s has bagged for the day.")),
    }[entry.status]
    return Refusal(code, sentence % {"name": entry.name}, entry=entry.pk)
