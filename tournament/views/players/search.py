"""Finds players by any part of their names. No database's index does that, so each process keeps them in memory.

Before each search it reads what has been stored since the last, by any process: new players, the players of new
entries, who may have been given a card, and those that the venue's log names. A restore needs the server stopped.
"""

import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from itertools import chain, islice, pairwise
from operator import or_
from typing import Any

from django.db.models import Model, Q, QuerySet

from tables.batches import batches
from tables.prepared import Prepared
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Entry, Player, Profile, Venue, VenueEvent
from tournament.models.entries import folded
from tournament.queries.snapshot import snapshot
from tournament.wording.facts import ids_in

_WORTH_KEEPING = 300  # players; fewer are read afresh for each search
_BLOCK = 128  # lines
_MOST_WORDS = 6
_GAPS = 8
_LOOK_BACK = 1000  # rows, for gaps

# The folded name and the id, by which lines are ordered; then every name to search; then the card, after a line break.
_Line = tuple[str, int, str, str]
_venue = Prepared(lambda: Venue.objects.values_list("host_name"))


class _Tail:
    """Follows the rows added to a table. A long command may commit a lower id later, so the last gaps are watched."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._within = Prepared(lambda *ends: rows.filter(_in_ranges(ends)).order_by())
        self._unseen: list[tuple[int, int]] = []
        self._model: type[Model] = rows.model

    def start(self) -> None:
        latest = sorted(self._model._default_manager.order_by("-pk").values_list("pk", flat=True)[:_LOOK_BACK])
        self._unseen = [(latest[0] if len(latest) == _LOOK_BACK else 1, LARGEST_TOTAL)]
        self._saw(latest)

    def news(self) -> list[Any]:
        rows = self._within(*chain(*self._unseen, *[(0, 0)] * (_GAPS - len(self._unseen))))
        self._saw(sorted(row[0] for row in rows))
        return rows

    def _saw(self, ids: list[int]) -> None:
        unseen = []
        for low, high in self._unseen:
            edges = [low - 1, *(pk for pk in ids if low <= pk <= high), high + 1]
            unseen += [(below + 1, above - 1) for below, above in pairwise(edges) if above - below > 1]
        self._unseen = unseen[-_GAPS:]


def _in_ranges(ends: tuple[int, ...]) -> Q:
    return reduce(or_, (Q(pk__range=pair) for pair in zip(ends[::2], ends[1::2], strict=True)))


class _Block:
    """Some lines in order, with their texts joined, so that one quick scan rules most blocks out."""

    def __init__(self, lines: list[_Line]) -> None:
        self.lines = lines
        self._names = "\n".join(line[2] for line in lines)
        self._cards = "".join(line[3] for line in lines)

    def matching(self, words: list[str], card: str) -> list[_Line]:
        named = self.lines if words and all(word in self._names for word in words) else []
        for word in words if named else ():
            named = [line for line in named if word in line[2]]
        if card not in self._cards:
            return named
        return sorted({*named, *(line for line in self.lines if line[3].startswith(card))})


class _Index:
    def __init__(self) -> None:
        self._players = _Tail(Player.objects.values_list("pk"))
        self._entries = _Tail(Entry.objects.values_list("pk", "player"))
        self._log = _Tail(VenueEvent.objects.values_list("pk", "facts"))
        self._of: list[object] | None = None  # the venue whose lines are held
        self._lines: dict[int, _Line] = {}
        self._blocks: list[_Block] = []

    def find(self, query: str, most: int) -> list[int]:
        with snapshot():
            self._bring_up_to_date()
        words = sorted(folded(query).split()[:_MOST_WORDS], key=len, reverse=True)
        found = chain.from_iterable(block.matching(words, f"\n{query.upper()}") for block in self._blocks)
        return [line[1] for line in islice(found, most)]

    def _bring_up_to_date(self) -> None:
        venue = _venue()
        known, self._of = self._of, None  # so that after a failure halfway, all is read again
        if venue == known and len(self._lines) >= _WORTH_KEEPING:
            self._replace(self._changed())
        else:
            self._lines = _lines(None)
            self._blocks = _in_blocks(sorted(self._lines.values()))
            for tail in (self._players, self._entries, self._log) if len(self._lines) >= _WORTH_KEEPING else ():
                tail.start()
        self._of = venue

    def _changed(self) -> set[int]:
        facts = [fact for _pk, own in self._log.news() for fact in own or ()]
        imported = (pk for fact in facts for pk in fact["values"].get("changed_players", ()))
        rows = chain(self._players.news(), self._entries.news())
        return {*ids_in(facts).get("player", ()), *imported, *(row[-1] for row in rows)}

    def _replace(self, players: set[int]) -> None:
        now = {pk: line for batch in batches(list(players)) for pk, line in _lines(batch).items()}
        stale = [pk for pk in players if now.get(pk) != self._lines.get(pk)]
        if not stale:
            return
        starts = [block.lines[0] for block in self._blocks[1:]]
        toggled = defaultdict[int, set[_Line]](set)
        for pk in stale:
            for line in filter(None, (self._lines.pop(pk, None), now.get(pk))):
                toggled[bisect_right(starts, line)].add(line)
            if pk in now:
                self._lines[pk] = now[pk]
        for at in sorted(toggled, reverse=True):
            self._blocks[at : at + 1] = _in_blocks(sorted(toggled[at].symmetric_difference(self._blocks[at].lines)))


def _in_blocks(lines: list[_Line]) -> list[_Block]:
    """Shares lines out evenly, so that adding one at a time leaves no tiny blocks."""
    count = -(-len(lines) // _BLOCK)
    return [_Block(lines[len(lines) * at // count : len(lines) * (at + 1) // count]) for at in range(count)]


def _lines(players: Collection[int] | None) -> dict[int, _Line]:
    """Returns the lines of those among the players who can be found, or with None of everyone."""

    def among(field: str) -> Q:
        return Q() if players is None else Q(**{f"{field}__in": players})

    others = defaultdict[int, str](str)
    for pk, nickname in Profile.objects.filter(among("player")).exclude(nickname="").values_list("player", "nickname"):
        others[pk] += f" {folded(nickname)}"
    former = Player.objects.filter(among("merged_into"), merged_into__gt=0)
    for pk, name in former.order_by("merged_into", "pk").values_list("merged_into", "folded"):
        others[pk] += f" {name}"
    rows = Player.objects.filter(among("pk"), erased_at=None).values_list("pk", "folded", "card", "merged_into")
    return {
        pk: (name, pk, name + others.get(pk, ""), f"\n{card.upper()}" if card else "")
        for pk, name, card, merged_into in rows
        if not merged_into
    }


_index = _Index()
_turn = threading.Lock()


def search(query: str, most: int) -> list[int]:
    """Returns, in order of name, the players whose names hold every word or whose card starts with the query."""
    with _turn:
        return _index.find(query, most)
