"""The public entries of a tournament and its flights, held in memory so that a search or a phone reads no rows."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import nullcontext
from heapq import nsmallest
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.seating.balancing import seat_map
from tables import store
from tables.batches import batches
from tables.models import Seat
from tournament.languages import in_english
from tournament.models import Entry, Tournament
from tournament.models.entries import folded
from tournament.queries.entries import queue
from tournament.queries.pool import PrizePool
from tournament.queries.standings import Standings, places_in
from tournament.views.event.places import ResultView
from tournament.views.event.shown import Shown, shown_name

_MOST_FOUND = 20


class PublicEntryView(Shown):
    id: int
    status: str
    stack: int | None
    place: int | None
    prize: int | None
    replaced: bool
    table: int | None
    seat: int | None
    tournament: int
    incoming: bool
    queue_place: int | None
    called: bool
    place_in_flight: bool


class _Row(NamedTuple):
    pk: int
    tournament_id: int
    player_id: int
    name: str
    anonymous: bool
    status: str
    replaced: bool
    stack: int | None
    called_at: int | None

    @property
    def person(self) -> tuple[int, bool]:
        """Anonymous entries are kept apart from named ones, or following would unmask them."""
        return self.player_id, self.anonymous

    @property
    def shown_as(self) -> Shown:
        return shown_name(self.pk, self.name, self.anonymous)

    @property
    def searched_as(self) -> str | None:
        """An anonymous player's is blank, so that a search cannot unmask them."""
        if self.replaced or self.status == Entry.CANCELLED:
            return None
        return "" if self.anonymous else self.name


class _Place(NamedTuple):
    table: int | None
    seat: int | None
    incoming: bool


_NOWHERE = _Place(None, None, False)


class Directory:
    """A view that has not changed stays the same object. Places and queues are read when they are first needed."""

    def __init__(self, pool: PrizePool) -> None:
        self._rows: dict[int, _Row] = {}
        self._seats: dict[int, _Place] = {}
        self._awaiting: dict[int, set[int]] = defaultdict(set)  # by tournament, the tables that a mover walks to
        self._people: dict[tuple[int, bool], tuple[int, ...]] = {}
        self._names: dict[int, dict[int, str]] = defaultdict(dict)  # folded, by tournament and entry
        self._anonymous: dict[int, set[int]] = defaultdict(set)  # whose names there depend on the reader
        self._views: dict[int, PublicEntryView] = {}
        self._depend_on_others: set[int] = set()  # the views that have a place, in the results or the queue
        self.revision = 0  # it rises whenever a view may have changed
        self._family: dict[int, Tournament] = {}
        self.rank_again(pool)
        self._load(tournament__in=self._family)

    def reload(self, entries: Collection[int]) -> None:
        for batch in batches(list(entries)):
            self._load(pk__in=batch)

    def follow_the_buttons(self, tournament: int, tables: Collection[int]) -> None:
        """Seats the movers to these tables again. Until they arrive, their seats depend on the hands dealt."""
        awaiting = self._awaiting[tournament]
        for table, felt in store.load(tournament, awaiting.intersection(tables)).items():
            awaiting.discard(table)
            for seat, sitter in seat_map(felt).items():
                if sitter.seat is None:
                    awaiting.add(table)
                    self._seats[sitter.entry] = _Place(table, seat, sitter.incoming)
                    self._views.pop(sitter.entry, None)
            self.revision += 1

    def rank_again(self, pool: PrizePool) -> None:
        """Forgets the places, prizes and queues, which any change to the field may move."""
        finished = {pk for pk, member in self._family.items() if member.finished_at is not None}
        self._family = {member.pk: member for member in pool.family}
        self._standings = Standings(pool)
        self._flight_places: dict[int, dict[int, int]] = {}
        self._queues: dict[int, dict[int, int]] = {}
        if finished != {pk for pk, member in self._family.items() if member.finished_at is not None}:
            self._views.clear()
        for pk in self._depend_on_others:
            self._views.pop(pk, None)
        self._depend_on_others.clear()
        self.revision += 1

    def _load(self, **which: object) -> None:
        for row in map(_Row._make, Entry.objects.filter(**which).order_by("pk").values_list(*_Row._fields)):
            self._keep(row)
        seats = Seat.objects.filter(**which).values_list("pk", "tournament", "table", "number", "incoming")
        walking = defaultdict(set)
        for pk, tournament, table, seat, incoming in seats:
            self._seats[pk] = _Place(table, seat, incoming)
            if seat is None:
                self._awaiting[tournament].add(table)
                walking[tournament].add(table)
        for tournament, tables in walking.items():
            self.follow_the_buttons(tournament, tables)
        self.revision += 1

    def _keep(self, row: _Row) -> None:
        was = self._rows.get(row.pk)
        self._rows[row.pk] = row
        self._seats.pop(row.pk, None)
        self._views.pop(row.pk, None)
        if was:
            self._people[was.person] = tuple(pk for pk in self._people[was.person] if pk != row.pk)
        self._people[row.person] = (*self._people.get(row.person, ()), row.pk)
        self._anonymous[row.tournament_id].discard(row.pk)
        if row.anonymous and row.searched_as is not None:
            self._anonymous[row.tournament_id].add(row.pk)
        if (name := row.searched_as) is None:
            self._names[row.tournament_id].pop(row.pk, None)
        elif not was or was.searched_as != name:
            self._names[row.tournament_id][row.pk] = _searchable(name)

    def search(self, tournament: int, query: str) -> list[PublicEntryView]:
        """Returns up to 20 entries whose display name holds every word of the query."""
        numbered = _searchable(_("Player %(number)d"))
        names = self._names[tournament]
        if anonymous := self._anonymous[tournament]:
            names = names | {pk: numbered % {"number": pk} for pk in anonymous}
        found: Collection[int] = names
        for word in set(_searchable(query).split()):
            found = [pk for pk in found if word in names[pk]]
        first = nsmallest(_MOST_FOUND, found, key=names.__getitem__)
        return [
            self._new_view(self._rows[pk]) if self._rows[pk].anonymous else self._view(self._rows[pk])
            for pk in sorted(first)
        ]

    def results(self, pause: Callable[[], None]) -> list[ResultView]:
        """Returns everyone with a place, best first. It calls `pause` between the steps of ranking them."""
        places = self._standings.places
        pause()
        prizes = self._standings.prizes
        pause()
        results: list[ResultView] = []
        for batch in batches(sorted(sorted(places), key=places.__getitem__)):
            pause()
            results += (
                {"entry": pk, **self._rows[pk].shown_as, "place": places[pk], "prize": prizes.get(pk)} for pk in batch
            )
        return results

    def entry(self, tournament: int, pk: int) -> PublicEntryView | None:
        row = self._rows.get(pk)
        return self._view(row) if row and row.tournament_id == tournament and row.status != Entry.CANCELLED else None

    def player(self, pk: int) -> PublicEntryView | None:
        """Returns a player's current entry from any of theirs, even a voided one, through re-entries and flights."""
        asked = self._rows.get(pk)
        own = [self._rows[other] for other in self._people[asked.person]] if asked else []
        own = [row for row in own if row.status != Entry.CANCELLED]
        if len(own) < 2:
            return self._view(own[0]) if own else None
        most = max(map(self._how_alive, own))
        return min((self._view(row) for row in own if self._how_alive(row) == most), key=_best_finish_or_latest)

    def _how_alive(self, row: _Row) -> tuple[int, int]:
        """Ranks a seat above a bag, a larger bag above a smaller, and the main event's result above a flight's."""
        tournament = self._family[row.tournament_id]
        if tournament.cancelled:
            return 0, 0
        if row.status in (Entry.PLAYING, Entry.ALTERNATE) and tournament.finished_at is None:
            return 3, tournament.running
        if row.status == Entry.BAGGED and not tournament.gathered:
            return 2, row.stack or 0
        return (0, 0) if row.replaced else (1, tournament.flight_of_id is None)

    def _view(self, row: _Row) -> PublicEntryView:
        """Returns the view that all share, which is in English."""
        if row.pk not in self._views:
            with in_english() if row.anonymous else nullcontext():
                self._views[row.pk] = self._new_view(row)
        return self._views[row.pk]

    def _new_view(self, row: _Row) -> PublicEntryView:
        tournament = self._family[row.tournament_id]
        waits = row.status == Entry.ALTERNATE and not tournament.cancelled
        ranked = row.status == Entry.OUT or tournament.finished_at is not None
        if waits or ranked:
            self._depend_on_others.add(row.pk)
        in_flight = ranked and tournament.flight_of_id is not None and not self._standings.pool.all_gathered
        places = self._places_in_flight(tournament) if in_flight else self._standings.places if ranked else {}
        table, seat, incoming = self._seats.get(row.pk, _NOWHERE)
        return {
            "id": row.pk,
            **row.shown_as,
            "status": row.status,
            "stack": row.stack if row.status != Entry.OUT else None,
            "place": places.get(row.pk),
            "prize": self._standings.prizes.get(row.pk) if ranked else None,
            "replaced": row.replaced,
            "table": table,
            "seat": seat,
            "tournament": tournament.pk,
            "incoming": incoming,
            "queue_place": self._queue(tournament)[row.pk] if waits else None,
            "called": waits and row.called_at is not None,
            "place_in_flight": in_flight and row.pk in places,
        }

    def _places_in_flight(self, flight: Tournament) -> dict[int, int]:
        if flight.pk not in self._flight_places:
            self._flight_places[flight.pk] = places_in(flight)
        return self._flight_places[flight.pk]

    def _queue(self, tournament: Tournament) -> dict[int, int]:
        if tournament.pk not in self._queues:
            waiting = queue(tournament).values_list("pk", flat=True)
            self._queues[tournament.pk] = {pk: place for place, pk in enumerate(waiting, 1)}
        return self._queues[tournament.pk]


def _searchable(name: str) -> str:
    """Leaves out apostrophes too, which people seldom type on a phone."""
    return folded(name).replace("'", "")


def _best_finish_or_latest(view: PublicEntryView) -> tuple[bool, int]:
    """Sorts first the entry that has a place in the whole event, and then the latest."""
    return view["place"] is None or view["place_in_flight"], -view["id"]
