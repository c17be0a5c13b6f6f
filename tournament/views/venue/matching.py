"""Compares a player list with the player file, to find the rows that the desk must settle and a safe answer to each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

from django.db.models import OuterRef, Q, Subquery
from typing_extensions import TypedDict

from rules.names import NameIndex, agree, may_be_like, spelling
from tables.batches import batches
from tournament.models import Entry, Player, Tournament
from tournament.models.entries import folded
from tournament.queries.exclusions import excluded_cards, kind_in_force, lookalikes, today

_MOST_MATCHES = 5

_Doubt = Literal["barred", "other_name", "twice", "several", "similar", "on_file", "entered"]


class MatchView(TypedDict):
    player: int
    name: str
    card: str | None
    barred: str
    entered: bool
    last_event: str | None


class QuestionView(TypedDict):
    row: int
    doubt: _Doubt
    suggested: int | Literal["new", "leave_out"]
    may_be_new: bool
    card_taken: bool
    matches: list[MatchView]


class Row(NamedTuple):
    name: str
    card: str | None


class _Record(NamedTuple):
    pk: int
    name: str
    folded: str
    card: str | None
    merged_into_id: int | None
    barred: str  # the kind in force


def _record(player: Any, day: date) -> _Record:
    """`player` is a model, or a row with these columns."""
    return _Record(
        player.pk, player.name, player.folded, player.card, player.merged_into_id, kind_in_force(player, day)
    )


@dataclass(frozen=True)
class _Question:
    doubt: _Doubt
    matches: list[_Record]
    suggested: int | Literal["new", "leave_out"] = "leave_out"
    may_be_new: bool = True


class _File:
    """The part of the player file that a list may mean. A merged record's name and card lead to the one that stayed."""

    def __init__(self, rows: Sequence[Row]) -> None:
        day = today()
        names = list({row.name for row in rows})
        cards = {row.card for row in rows if row.card}
        may_match = may_be_like(map(folded, names))
        stored = Player.objects.filter(erased_at=None).order_by("-pk")
        everyone = list(stored.values_list(*_Record._fields, "barred_until", named=True))
        meant = [player for player in everyone if player.card in cards or may_match(player.folded)]
        wanted = {pk for player in meant for pk in (player.pk, player.merged_into_id)}
        records = [_record(player, day) for player in everyone if player.pk in wanted]
        self._by_pk = {record.pk: record for record in records}
        self._by_card = {record.card: record for record in records if record.card}
        self._cardless = NameIndex((r.pk, r.folded) for r in records if not self._staying(r).card)
        self._carded = NameIndex((r.pk, r.folded) for r in records if self._staying(r).card)
        alike = zip(names, lookalikes([(name, None) for name in names], day), strict=True)
        self._barred = {name: [_record(player, day) for player in found[:_MOST_MATCHES]] for name, found in alike}
        self.excluded_cards = {card: _record(player, day) for card, player in excluded_cards(cards, day).items()}

    def _staying(self, record: _Record) -> _Record:
        return self._by_pk[record.merged_into_id or record.pk]

    def holder(self, card: str | None) -> _Record | None:
        return self._staying(self._by_card[card]) if card in self._by_card else None

    def is_held_by(self, card: str, name: str) -> bool:
        record = self._by_card[card]
        return agree(folded(name), record.folded) or agree(folded(name), self._staying(record).folded)

    def like(self, name: str, *, with_cards: bool) -> list[_Record]:
        """Returns the records with a like name. Barred players come first, with a card or without."""
        indexes = [self._cardless, *([self._carded] if with_cards else [])]
        key = folded(name)
        found = (self._staying(self._by_pk[pk]) for index in indexes for pk in index.like(key, _MOST_MATCHES))
        return list(dict.fromkeys([*self._barred[name], *found]))


class _List:
    """The list being checked. It is asked about its rows in order, and remembers the players of the earlier ones."""

    def __init__(self, tournament: Tournament, rows: Sequence[Row]) -> None:
        self.file = _File(rows)
        here = Q(tournament=tournament) & ~Q(status=Entry.CANCELLED)
        bagged = Q(tournament__in=tournament.flights.filter(gathered=False, cancelled=False), status=Entry.BAGGED)
        entries = set(Entry.objects.filter(here | bagged).values_list("player_id", "name"))
        self.entered = {player for player, _name in entries}
        # A row with a card has the first claim to its name and its record, wherever it stands.
        held = [holder for row in rows if row.card and (holder := self._known(row))]
        self._claimed = {holder.pk for holder in held}
        self._named = {spelling(row.name) for row in rows if row.card}
        self._entered_names = Counter(spelling(name) for player, name in entries if player not in self._claimed)
        self._cards_seen: set[int | str] = set()

    def _known(self, row: Row) -> _Record | None:
        holder = self.file.holder(row.card)
        return holder if holder and row.card and self.file.is_held_by(row.card, row.name) else None

    def ask(self, row: Row) -> _Question | None:
        if holder := self._known(row):
            return self._of_a_known_card(holder)
        holder = self.file.holder(row.card)
        if not holder and row.card in self.file.excluded_cards:  # it was on a record that has been erased
            return _Question("barred", [self.file.excluded_cards[row.card]], may_be_new=False)
        # Someone with another card is someone else, unless the row has no card of its own.
        matches = self.file.like(row.name, with_cards=bool(holder) or not row.card)
        matches = list(dict.fromkeys([holder, *matches])) if holder else matches
        if any(match.barred for match in matches):
            return _Question("barred", matches)
        if holder:
            return _Question("other_name", matches)
        return self._of_a_name(row, matches)

    def _of_a_known_card(self, holder: _Record) -> _Question | None:
        again = holder.pk in self._cards_seen
        self._cards_seen.add(holder.pk)
        if holder.barred:
            return _Question("barred", [holder], may_be_new=False)
        if holder.pk in self.entered:
            return _Question("entered", [holder], may_be_new=False)
        return _Question("twice", [], may_be_new=False) if again else None

    def _of_a_name(self, row: Row, matches: list[_Record]) -> _Question | None:
        name = spelling(row.name)
        same = [match for match in matches if spelling(match.name) == name]
        if row.card in self._cards_seen:
            return _Question("twice", [], may_be_new=False)
        if row.card:
            self._cards_seen.add(row.card)
        else:
            again = name in self._named
            self._named.add(name)
            if self._entered_names[name] > 0:
                self._entered_names[name] -= 1
                return _Question("entered", matches)
            if again:
                return _Question("twice", matches)
        if any(match.pk in self.entered for match in same):
            return _Question("entered", matches)
        if len(same) > 1:
            return _Question("several", matches)
        if same and same[0].pk not in self._claimed:
            self._claimed.add(same[0].pk)
            return _Question("on_file", matches, same[0].pk)
        return _Question("similar", matches, "new") if matches else None


def questions(tournament: Tournament, rows: Sequence[Row]) -> list[QuestionView]:
    """Returns a question for each row that is neither a plain newcomer nor a card's holder who is free to enter."""
    listed = _List(tournament, rows)
    asked = {number: question for number, row in enumerate(rows) if (question := listed.ask(row))}
    latest = last_events([*{match.pk for question in asked.values() for match in question.matches}])
    return [
        {
            "row": number,
            "doubt": question.doubt,
            "suggested": question.suggested,
            "may_be_new": question.may_be_new,
            "card_taken": listed.file.holder(rows[number].card) is not None,
            "matches": [
                {
                    "player": match.pk,
                    "name": match.name,
                    "card": match.card,
                    "barred": match.barred,
                    "entered": match.pk in listed.entered,
                    "last_event": latest[match.pk],
                }
                for match in question.matches
            ],
        }
        for number, question in asked.items()
    ]


def last_events(players: Sequence[int]) -> dict[int, str | None]:
    """Returns the name of each player's last tournament, by which the desk tells apart two who have no cards."""
    entries = Entry.objects.filter(player=OuterRef("pk")).exclude(status=Entry.CANCELLED).order_by("-pk")
    records = Player.objects.annotate(event=Subquery(entries.values("tournament__name")[:1]))
    events = records.values_list("pk", "event")
    return {pk: event for batch in batches(players) for pk, event in events.filter(pk__in=batch)}
