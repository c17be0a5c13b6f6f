"""Follows one tournament's events, and rebuilds the views that they touched: for tablets, staff and big screens."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.table.felt import Felt
from tournament import instants
from tournament.live.changes import Changes
from tournament.live.messages import FloorChanges, SeatsUpdate, serialised
from tournament.queries.reader import Plan, TournamentReader, find
from tournament.queries.snapshot import snapshot
from tournament.views.event import board, floor, seat_map
from tournament.views.event.heading import heading
from tournament.views.event.search import search_index
from tournament.views.event.shot_clock import shot_clock_view
from tournament.views.event.tables import table_views, tablet_views

_MOST_IN_AN_UPDATE = 250  # tables; Daphne's messages end at 1 MiB, so beyond it screens fetch the state again


class View(NamedTuple):
    kind: str  # table, floor, board, seats, phone, entry or player
    number: int = 0


@dataclass
class News:
    """The views that were rebuilt, as JSON. The data is None for a view that does not exist."""

    epoch: str
    version: int
    data: dict[View, bytes | None] = field(default_factory=dict)
    updates: dict[View, bytes | None] = field(default_factory=dict)  # None: too much has changed for an update
    for_all_phones: Mapping[str, object] | None = None


class Feed:
    """Builds the news of one tournament. It keeps caches, so only one thread at a time may use it."""

    def __init__(self, tournament: int) -> None:
        self._id = tournament
        self.family = {tournament}
        self._reader: TournamentReader | None = None
        self._plan = Plan()
        self._outside: object = None
        self._on_every_tablet: object = None
        self._seats: seat_map.SeatsView | None = None
        self._departed: dict[View, set[int]] = {}  # a broken table still names the players who left it

    def forget(self) -> None:
        self._reader = None

    def advance(self, watched: Collection[View], new: Collection[View], *, thorough: bool) -> News:
        """Rebuilds the `new` views, and the `watched` ones that have changed since the last call.

        A `thorough` call also reads the tournament's flights again.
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
        return news

    def _next_look(self, *, thorough: bool) -> tuple[TournamentReader, Changes]:
        """Returns a reader of the latest version, and what has changed since the one before."""
        before = self._reader
        now = instants.now()
        if before is None:
            return TournamentReader(find(self._id), now), Changes.of_everything()
        seen = before.tournament
        changes = Changes.since(seen)
        if changes.hands and not thorough:
            return before.after_hands(seen.version + changes.events, now, changes.hands), changes
        tournament = find(self._id)
        if not changes.lead(seen, tournament):
            return TournamentReader(tournament, now), Changes.of_everything()
        return before.later(tournament, now, changes.tables, changes.entries), changes

    def _catch_up(self, *, thorough: bool) -> tuple[TournamentReader, Changes]:
        reader, changes = self._next_look(thorough=thorough)
        if self._reader and _how_tables_look(reader) != _how_tables_look(self._reader):
            changes.everything = changes.anything = True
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
        self, reader: TournamentReader, changes: Changes, watched: Collection[View], new: Collection[View], news: News
    ) -> None:
        before = self._on_every_tablet
        self._on_every_tablet = heading(reader.tournament), shot_clock_view(reader)
        if changes.everything or self._on_every_tablet != before:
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

    def _floor(self, reader: TournamentReader, changes: Changes, news: News) -> None:
        view = View("floor")
        data = floor.floor_view(reader)
        news.data[view] = serialised(data)
        if _too_many(changes):
            news.updates[view] = None
            return
        felts, closed = _open_and_closed(reader, changes.tables)
        update: FloorChanges = {"tables": table_views(reader, felts), "closed": closed}
        if changes.entries:
            update["entries"] = search_index(reader.tournament, changes.entries)
        news.updates[view] = serialised({**data, **update})

    def _seat_map(self, reader: TournamentReader, changes: Changes, news: News) -> None:
        view = View("seats")
        before = self._seats
        data = self._seats = seat_map.seats_view(reader)
        news.data[view] = serialised(data)
        if _too_many(changes):
            news.updates[view] = None
            return
        felts, closed = _open_and_closed(reader, changes.tables)
        if felts or closed or data != before:
            update: SeatsUpdate = {**data, "tables": seat_map.public_table_views(reader, felts), "closed": closed}
            news.updates[view] = serialised(update)


def _too_many(changes: Changes) -> bool:
    """Whether an update would be too large, so that screens must fetch the state again."""
    most = _MOST_IN_AN_UPDATE
    return changes.everything or len(changes.tables) > most or len(changes.entries) > 10 * most


def _open_and_closed(reader: TournamentReader, numbers: Collection[int]) -> tuple[list[Felt], list[int]]:
    felts = reader.felts(sorted(numbers)).values()
    return [felt for felt in felts if felt.open], [felt.number for felt in felts if not felt.open]


def _how_tables_look(reader: TournamentReader) -> object:
    """Returns what every table's view depends on. A new level can change it, with no event."""
    return reader.dealing, reader.tournament.counting_since, reader.tournament.bank_issue


def _orders_changed(was: Plan, now: Plan) -> set[int]:
    """Returns the tables whose orders have changed. A bust at one table can change the orders of another."""
    tables = was.at_table.keys() | now.at_table.keys()
    return {table for table in tables if was.at_table.get(table) != now.at_table.get(table)} | (was.halted ^ now.halted)
