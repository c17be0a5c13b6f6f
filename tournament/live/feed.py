"""Follows one tournament's events, and rebuilds the views that they touched."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Case, QuerySet, When

from rules.table.felt import Felt
from tables.prepared import Prepared
from tables.values import Values
from tournament import instants
from tournament.engine import keys
from tournament.engine.registry import COMMANDS
from tournament.live.messages import FloorChanges, SeatsUpdate, serialised
from tournament.models import Event, Tournament
from tournament.queries.reader import Plan, TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.views.event import board, floor, seat_map
from tournament.views.event.entries import Entries, PublicEntryView
from tournament.views.event.following import followed
from tournament.views.event.heading import HeadingView, heading
from tournament.views.event.search import search_index
from tournament.views.event.tables import table_views, tablet_views

_NOT_ON_THE_BOARD = {command.name for command in COMMANDS.values() if not command.on_board}
_MOST_EVENTS = 2000  # further behind than this, it is quicker to start afresh
_MOST_IN_AN_UPDATE = 250  # tables; Daphne's messages end at 1 MiB, so beyond it screens fetch the state again


class _Event(NamedTuple):
    version: int
    command: str
    touched: str
    dealt: dict[str, dict[str, list[Values]]] | None  # a hand's changes. Other commands' can run to megabytes.


@Prepared
def _since(tournament: int, seen: int) -> QuerySet[Event, object]:
    events = Event.objects.filter(tournament=tournament, version__gt=seen).order_by("version")
    dealt = Case(When(command="deal", then="changes"))
    return events.values_list("version", "command", "touched", dealt)[:_MOST_EVENTS]


class View(NamedTuple):
    kind: str  # table, floor, board, seats, entry or player
    number: int = 0


@dataclass
class News:
    """The views that were rebuilt, as JSON. The data is None for a view that does not exist."""

    epoch: str
    version: int
    data: dict[View, bytes | None] = field(default_factory=dict)
    updates: dict[View, bytes | None] = field(default_factory=dict)  # None: too much has changed for an update


@dataclass
class _Changes:
    everything: bool = False
    anything: bool = False
    board: bool = False
    tables: set[int] = field(default_factory=set)
    entries: set[int] = field(default_factory=set)

    @property
    def too_many(self) -> bool:
        """Whether an update would be too large, so that screens must fetch the state again."""
        return self.everything or len(self.tables) > _MOST_IN_AN_UPDATE or len(self.entries) > 10 * _MOST_IN_AN_UPDATE


class Feed:
    """Builds the news of one tournament. It keeps caches, so only the hub's one thread may use it."""

    def __init__(self, tournament: int) -> None:
        self._id = tournament
        self.family = {tournament}
        self._reader: TournamentReader | None = None
        self._plan = Plan()
        self._outside: object = None
        self._heading: HeadingView | None = None
        self._seats: seat_map.SeatsView | None = None
        self._followed: dict[View, tuple[int, int | None]] = {}  # the entry and table that each phone shows
        self._departed: dict[View, set[int]] = {}  # a broken table still names the players who left it
        self._places_moved = False

    def forget(self) -> None:
        self._reader = None

    def advance(self, watched: Collection[View], new: Collection[View], *, thorough: bool) -> News:
        """Rebuilds the `new` views, and the `watched` ones that have changed since the last call.

        A `thorough` call also reads the tournament's flights again, and ranks the whole field for the phones.
        """
        with snapshot():
            reader, changes = self._catch_up(thorough=thorough)
            news = News(reader.tournament.epoch, reader.tournament.version)
            self._tablets(reader, changes, watched, new, news)
            for view, rebuild in ((View("floor"), self._floor), (View("seats"), self._seat_map)):
                if view in new or (view in watched and changes.anything):
                    rebuild(reader, changes, news)
            if View("board") in new or (View("board") in watched and changes.board):
                news.data[View("board")] = serialised(board.board_view(reader))
            self._phones(reader, changes, watched, new, news, thorough)
        return news

    def _next_look(self, *, thorough: bool) -> tuple[TournamentReader, _Changes]:
        """Returns a reader of the latest version, and what has changed since the one before."""
        before = self._reader
        now = instants.now()
        if before is None:
            return TournamentReader(find(self._id), now), _Changes(True, True, True)
        seen = before.tournament
        events = [_Event(*row) for row in _since(self._id, seen.version)]
        changes = _changes_in(events)
        if not thorough and (hands := _only_hands(events)):
            return before.after_hands(events[-1].version, now, hands), changes
        tournament = find(self._id)
        if (seen.epoch, seen.version + len(events)) != (tournament.epoch, tournament.version):
            return TournamentReader(tournament, now), _Changes(True, True, True)
        changes.everything = _how_tables_look(tournament) != _how_tables_look(seen)
        return before.later(tournament, now, changes.tables, changes.entries), changes

    def _catch_up(self, *, thorough: bool) -> tuple[TournamentReader, _Changes]:
        reader, changes = self._next_look(thorough=thorough)
        self._reader = reader
        family = {member.pk: member.version for member in reader.pool.family if member.pk != self._id}
        self.family = {self._id, *family}
        outside = family, floor.by_the_clock(reader)  # what can change with no event of this tournament's
        if outside != self._outside:
            self._outside = outside
            changes.anything = changes.board = True
        if changes.anything:
            changes.tables |= _orders_changed(self._plan, reader.plan)
            self._plan = reader.plan
        return reader, changes

    def _tablets(
        self, reader: TournamentReader, changes: _Changes, watched: Collection[View], new: Collection[View], news: News
    ) -> None:
        before = self._heading
        self._heading = heading(reader.tournament)
        if changes.everything or self._heading != before:
            due = {view for view in watched if view.kind == "table"}
        else:
            due = {view for number in changes.tables if (view := View("table", number)) in watched}
        due |= {view for view, gone in self._departed.items() if view in watched and gone & changes.entries}
        due |= {view for view in new if view.kind == "table"}
        news.data |= dict.fromkeys(due)
        for data in tablet_views(reader, list(reader.felts(view.number for view in due).values())):
            view = View("table", data["number"])
            news.data[view] = serialised(data)
            if data["departures"]:
                self._departed[view] = {departure["entry"] for departure in data["departures"]}

    def _floor(self, reader: TournamentReader, changes: _Changes, news: News) -> None:
        view = View("floor")
        data = floor.floor_view(reader)
        news.data[view] = serialised(data)
        if changes.too_many:
            news.updates[view] = None
            return
        felts, closed = _open_and_closed(reader, changes.tables)
        update: FloorChanges = {"tables": table_views(reader, felts), "closed": closed}
        if changes.entries:
            update["entries"] = search_index(reader.tournament, changes.entries)
        news.updates[view] = serialised({**data, **update})

    def _seat_map(self, reader: TournamentReader, changes: _Changes, news: News) -> None:
        view = View("seats")
        before = self._seats
        data = self._seats = seat_map.seats_view(reader)
        news.data[view] = serialised(data)
        if changes.too_many:
            news.updates[view] = None
            return
        felts, closed = _open_and_closed(reader, changes.tables)
        if felts or closed or data != before:
            update: SeatsUpdate = {**data, "tables": seat_map.public_table_views(reader, felts), "closed": closed}
            news.updates[view] = serialised(update)

    def _phones(
        self,
        reader: TournamentReader,
        changes: _Changes,
        watched: Collection[View],
        new: Collection[View],
        news: News,
        thorough: bool,
    ) -> None:
        self._places_moved |= changes.board
        everyone = changes.everything or (thorough and self._places_moved)
        self._places_moved &= not everyone
        self._followed = {view: shown for view, shown in self._followed.items() if view in watched}
        due = {view for view in new if view.kind in _OF_ONE_PLAYER} | {
            view
            for view, (entry, table) in self._followed.items()
            if everyone or entry in changes.entries or table in changes.tables
        }
        news.data |= dict.fromkeys(due)
        for kind, look_up in _OF_ONE_PLAYER.items():
            asked = {view.number for view in due if view.kind == kind}
            for number, data in look_up(reader, asked).items() if asked else ():
                self._followed[View(kind, number)] = data["id"], data["table"]
                news.data[View(kind, number)] = serialised(data)


def _open_and_closed(reader: TournamentReader, numbers: Collection[int]) -> tuple[list[Felt], list[int]]:
    felts = reader.felts(sorted(numbers)).values()
    return [felt for felt in felts if felt.open], [felt.number for felt in felts if not felt.open]


def _entries(reader: TournamentReader, asked: Collection[int]) -> dict[int, PublicEntryView]:
    return {data["id"]: data for data in Entries(reader, asked).for_the_public()}


_OF_ONE_PLAYER = {"entry": _entries, "player": followed}


def _changes_in(events: Sequence[_Event]) -> _Changes:
    changes = _Changes(anything=bool(events))
    for event in events:
        changes.board |= event.command not in _NOT_ON_THE_BOARD
        tables, entries = keys.touched(event.touched)
        changes.tables |= tables
        changes.entries |= entries
    return changes


def _only_hands(events: Sequence[_Event]) -> list[tuple[int, Values]]:
    """Returns each table's new values if these events are all plain hands, and otherwise nothing.

    Most events are hands, and with these values no row has to be read again.
    """
    hands = [event.dealt["tables"] for event in events if event.dealt and event.dealt.keys() == {"tables"}]
    if not len(hands) == len(events) < _MOST_EVENTS:
        return []
    return [(int(number), became) for tables in hands for number, (_was, became) in tables.items()]


def _how_tables_look(tournament: Tournament) -> object:
    return tournament.button_rule, tournament.counting_since


def _orders_changed(was: Plan, now: Plan) -> set[int]:
    """Returns the tables whose orders have changed. A bust at one table can change the orders of another."""
    tables = was.at_table.keys() | now.at_table.keys()
    return {table for table in tables if was.at_table.get(table) != now.at_table.get(table)} | (was.halted ^ now.halted)
