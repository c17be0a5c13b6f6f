"""Finds a person in stored text, and takes them out of it.

Logs and ledgers refer to people by id. But staff type names into reasons and messages, replies are stored as they were
sent, and the first release stored its log as sentences.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max, Model, Q, QuerySet, TextField
from django.db.models.functions import Cast

from rules.redaction import Redaction
from tables.batches import batches
from tables.prepared import update
from tournament.engine import keys
from tournament.models import (
    Adjustment,
    Call,
    Entry,
    Event,
    Line,
    Player,
    Profile,
    StoredReply,
    TimedMessage,
    Tournament,
    VenueEvent,
)
from tournament.models.entries import folded

_SHORTEST_ALONE = 6  # a shorter card or phone number could be any figure
_SHORTEST_HINT = 3
_IN_FLIGHT = 1000  # on PostgreSQL, a row can be committed after others that have higher ids
# Within JSON, only these hold people's words. Any other string may be a status or a code that looks like a name.
_WORDS_UNDER = frozenset({"summary", "detail", "text", "message", "old_name", "new_name", "released_to"})
# How the first release logged a change of anonymity, under a name that may since have gone from everywhere else.
_OLD_ANONYMITY = re.compile(r"(.+) is (?:anonymous|shown by name)\.")

_Row = dict[str, Any]


class _Text(NamedTuple):
    """Columns that can hold a name, and a condition that rules out most rows cheaply."""

    model: type[Model]
    columns: tuple[str, ...]
    likely: Callable[[Sequence[str]], Q]
    about: str = "pk"  # the column that says whose entry a row concerns


def _typed(model: type[Model], column: str, about: str = "pk") -> _Text:
    return _Text(model, (column,), lambda _words: Q(**{f"{column}__gt": ""}), about)


def _holds(column: str, *needles: str) -> Q:
    return Q(*((f"{column}_text__icontains", needle) for needle in needles), _connector=Q.OR) or Q(pk=0)


def _in_an_event(words: Sequence[str]) -> Q:
    worded = _holds("facts", '"text"', '_name"') | _holds("changes", '"name"', '"message"', '"released_to"')
    return ~Q(command="deal") & (~Q(reason="") | _holds("summary", *words) | worded)


_MESSAGES = _typed(Tournament, "message")
_TEXTS = (
    _Text(Event, ("summary", "reason", "facts", "changes"), _in_an_event, "touched"),
    _Text(VenueEvent, ("facts",), lambda _words: _holds("facts", '"text"')),
    _Text(StoredReply, ("reply",), lambda words: _holds("reply", *words)),
    _typed(Line, "reason", "entry"),
    _typed(Line, "handed_to", "entry"),
    _typed(Entry, "released_to"),
    _typed(Call, "reason"),
    _typed(Adjustment, "reason"),
    _MESSAGES,
    _typed(TimedMessage, "text"),
    _typed(Profile, "notes"),
    _typed(Player, "barred_reason"),
)


@dataclass(frozen=True)
class Person:
    """All that the file and the entries say of someone, with the records that were merged into theirs."""

    records: frozenset[int]
    entries: frozenset[int]
    names: frozenset[str]
    nicknames: frozenset[str]
    details: frozenset[str]

    @classmethod
    def of(cls, player: int) -> "Person":
        records = list(Player.objects.filter(Q(pk=player) | Q(merged_into=player), erased_at=None))
        profiles = list(Profile.objects.filter(player__in=records))
        entries = dict(Entry.objects.filter(player__in=records).values_list("pk", "name"))
        names = {record.name for record in records} | set(entries.values())
        details = {record.card or "" for record in records}
        for profile in profiles:
            names.update(profile.former_names)
            if profile.first_name and profile.last_name:
                names.add(f"{profile.first_name} {profile.last_name}")
            details |= {profile.email, profile.phone, profile.address}
        return cls(
            frozenset(record.pk for record in records),
            frozenset(entries),
            frozenset(names),
            frozenset(profile.nickname for profile in profiles),
            frozenset(details),
        )


class Traces:
    """The rows that mention a person. Finding them reads the whole history, so it is done before any lock is taken."""

    def __init__(self, player: int, replacement: str) -> None:
        self._searched_to = {text: text.model._default_manager.aggregate(n=Max("pk"))["n"] or 0 for text in _TEXTS}
        self.person = person = Person.of(player)
        self.names = person.names | set(_earlier_names(person, player))
        phrases = {*self.names, *(folded(name) for name in self.names if " " in name)}
        phrases |= {detail for detail in person.details if len(detail) >= _SHORTEST_ALONE}
        hints = {*person.details, *person.nicknames, *re.findall(r"\w+", " ".join(self.names))}
        self._redaction = Redaction(phrases, {hint for hint in hints if len(hint) >= _SHORTEST_HINT}, replacement)
        self._words = _needles(phrases)
        alike = _as_text(Entry, ("name",)).filter(_holds("name", *self._words)).exclude(player__in=person.records)
        self._namesakes = {pk: name for pk, name in alike.values_list("pk", "name") if self._redaction.is_in(name)}
        self._others = set(self._namesakes.values()) | {replacement}
        self._found = {text: list(self._rewritten(text, text.likely(self._words))) for text in _TEXTS}

    @property
    def tournaments(self) -> list[int]:
        """Those whose message names the person."""
        return self._found[_MESSAGES]

    def remove(self) -> None:
        """Rewrites the rows that were found, as they are now, and any that have been stored since."""
        for text, found in self._found.items():
            since = Q(pk__gt=self._searched_to[text] - _IN_FLIGHT) & text.likely(self._words)
            for rows in (since, *(Q(pk__in=batch) for batch in batches(found))):
                update(text.model, self._rewritten(text, rows))

    def _rewritten(self, text: _Text, which: Q) -> dict[int, _Row]:
        found = {}
        rows = _as_text(text.model, text.columns).filter(which).values(*{"pk", text.about, *text.columns})
        for row in rows.iterator():
            entries = _entries_of(row)
            theirs = not self.person.entries.isdisjoint(entries)
            if theirs or self._namesakes.keys().isdisjoint(entries):
                now = {column: self._without(text.model, column, row[column], theirs=theirs) for column in text.columns}
                if changed := {column: value for column, value in now.items() if value != row[column]}:
                    found[row["pk"]] = changed
        return found

    def _without(self, model: type[Model], column: str, value: Any, *, theirs: bool) -> Any:
        if not isinstance(value, str):
            return self._within(value, "")
        text = self._redaction.of(value, about_them=theirs and column == "reason", others=self._others)
        return text[: model._meta.get_field(column).max_length]  # type: ignore[union-attr]

    def _within(self, value: Any, under: str, *, of_an_entry: bool = False) -> Any:
        if isinstance(value, Mapping):
            return {k: self._within(v, k, of_an_entry=of_an_entry or k == "entries") for k, v in value.items()}
        if isinstance(value, list):
            return [self._within(item, under, of_an_entry=of_an_entry) for item in value]
        if isinstance(value, str) and (under in _WORDS_UNDER or (of_an_entry and under == "name")):
            return self._redaction.of(value, about_them=False, others=self._others)
        return value


def _as_text(model: type[Model], columns: Sequence[str]) -> QuerySet[Any]:
    texts = {f"{column}_text": Cast(column, TextField()) for column in columns}
    rows: QuerySet[Any] = model._default_manager.alias(**texts)
    return rows


def _entries_of(row: _Row) -> set[int]:
    return keys.touched(row["touched"])[1] if "touched" in row else {row.get("entry", 0)}


def _needles(phrases: set[str]) -> list[str]:
    """Returns each phrase's longest word, for the database to look for.

    SQLite ignores case only in ASCII, and its JSON has an escape for every other letter.
    """
    words = {max(phrase.replace(",", " ").split(), key=len, default=phrase) for phrase in phrases}
    cases = {case for w in words for case in ((w.lower(),) if w.isascii() else (w, w.lower(), w.title(), w.upper()))}
    return sorted(cases | {json.dumps(case)[1:-1] for case in cases})


def _earlier_names(person: Person, player: int) -> Iterator[str]:
    """Yields the names that the floor has corrected, and that the first release logged."""
    played = Entry.objects.filter(player=player).values("tournament")
    events = Event.objects.filter(tournament__in=played, command__in=("rename", "player", "merge-players"))
    for summary, changes in events.values_list("summary", "changes"):
        own = [pair for entry, pair in changes.get("entries", {}).items() if int(entry) in person.entries]
        yield from (values["name"] for pair in own for values in pair if "name" in values)
        if own and (logged := _OLD_ANONYMITY.fullmatch(summary)):
            yield logged[1]
