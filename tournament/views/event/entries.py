"""Entries as staff see them, and the queue of alternates."""

from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Sum
from typing_extensions import TypedDict

from rules.play.knockouts import winners_at
from rules.seating.balancing import seat_map
from rules.table.felt import Felt
from tables import store
from tournament import instants
from tournament.models import Entry, Line, Tournament
from tournament.queries.entries import queue, shown, unrefunded
from tournament.queries.exclusions import kind_in_force, today
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import Standings, bounties_won, places_in
from tournament.views.event.shown import Shown, shown_name


class EntryView(TypedDict):
    """What is `owed` is `held` while the player is excluded. A director may release it, perhaps to `pay_to`."""

    id: int
    name: str
    status: str
    stack: int | None
    place: int | None
    prize: int | None
    player: int
    card: str | None
    table: int | None
    seat: int | None
    out_kind: str | None
    out_at: str | None
    replaced: bool
    rebuys: int
    add_ons: int
    bounty: int
    bounty_won: int
    confirmed: bool
    paid: int
    owed: int
    held: bool
    pay_to: str | None


class AlternateView(Shown):
    entry: int
    called: bool


class _Row(NamedTuple):
    pk: int
    name: str
    status: str
    stack: int | None
    player_id: int
    player__card: str | None
    out_kind: str
    out_at: int | None
    replaced: bool
    rebuys: int
    add_ons: int
    bounty: int
    bounty_won: int
    confirmed: bool
    paid: int
    released: int | None
    released_to: str | None
    player__barred: str
    player__barred_until: date | None

    @property
    def barred(self) -> str:
        return self.player__barred

    @property
    def barred_until(self) -> date | None:
        return self.player__barred_until


def bounties_of(entry: EntryView) -> int:
    """Returns what an entry has won besides its prize. For a winner, that includes their own bounty."""
    return entry["owed"] + entry["paid"] - (entry["prize"] or 0)


class Entries:
    """Makes views of a tournament's entries: all, or `only` some. Flights can share one `ranking`, to save time."""

    def __init__(
        self, reader: TournamentReader, only: Collection[int] | None = None, ranking: Standings | None = None
    ) -> None:
        self._reader = reader
        self._only = only
        self._ranking = ranking
        entries = shown(reader.tournament) if only is None else shown(reader.tournament).filter(pk__in=only)
        self._rows = list(map(_Row._make, entries.order_by("pk").values_list(*_Row._fields)))

    def for_staff(self) -> list[EntryView]:
        return [self._staff(row) for row in self._rows]

    def _staff(self, row: _Row) -> EntryView:
        table, seat = self._seats.get(row.pk, (None, None))
        prize = self._prizes.get(row.pk)
        won = (prize or 0) + bounties_won(row.bounty_won, row.bounty, row.status, placed=row.pk in self._places)
        owed = won - row.paid if self._refunds is None else 0
        released = row.released is not None and won <= row.released
        return {
            "id": row.pk,
            "name": row.name,
            "status": row.status,
            "stack": row.stack,
            "place": self._places.get(row.pk),
            "prize": prize,
            "player": row.player_id,
            "card": row.player__card,
            "table": table,
            "seat": seat,
            "out_kind": row.out_kind or None,
            "out_at": None if row.out_at is None else instants.iso(row.out_at),
            "replaced": row.replaced,
            "rebuys": row.rebuys,
            "add_ons": row.add_ons,
            "bounty": row.bounty,
            "bounty_won": row.bounty_won,
            "confirmed": row.confirmed,
            "paid": row.paid,
            "owed": owed if self._refunds is None else self._refunds.get(row.pk, 0),
            "held": owed > 0 and not released and bool(row.barred and kind_in_force(row, self._today)),
            "pay_to": row.released_to if owed and released else None,
        }

    @cached_property
    def _today(self) -> date:
        return today()

    @cached_property
    def _refunds(self) -> dict[int, int] | None:
        """What each entry is owed back, if the tournament was cancelled."""
        if not self._reader.tournament.cancelled:
            return None
        sales = unrefunded(self._reader.tournament)
        sales = sales if self._only is None else sales.filter(entry__in=self._only)
        return {entry: int(amount) for entry, amount in sales.values_list("entry").annotate(n=Sum(Line.AMOUNT))}

    @cached_property
    def _felts(self) -> dict[int, Felt]:
        if self._only is None:
            return store.load(self._reader.tournament.pk)
        return self._reader.felts(set(store.tables_of(self._only).values()))

    @cached_property
    def _seats(self) -> dict[int, tuple[int, int]]:
        return {p.entry: (felt.number, seat) for felt in self._felts.values() for seat, p in seat_map(felt).items()}

    @cached_property
    def _standings(self) -> Standings | None:
        """None if all these entries are still in. They have no place yet, and ranking the field is slow."""
        unfinished = self._reader.tournament.finished_at is None
        if unfinished and all(row.status != Entry.OUT for row in self._rows):
            return None
        return self._ranking or Standings(self._reader.pool)

    @cached_property
    def _places(self) -> dict[int, int]:
        if self._standings is None:
            return {}
        if self._reader.ranked_by_flight:
            return places_in(self._reader.tournament)
        return self._standings.places

    @cached_property
    def _prizes(self) -> dict[int, int]:
        return self._standings.prizes if self._standings else {}


def knocked_out_by(entry: int) -> list[list[int]]:
    found = Entry.objects.get(pk=entry)
    turns = found.rebuys + (found.out_kind == "bust")
    return [winners_at(found.knockout_turns, turn) for turn in range(turns)]


def alternates(tournament: Tournament, most: int, *, public: bool) -> list[AlternateView]:
    if not tournament.alternates or tournament.cancelled:
        return []
    return [
        {"entry": pk, **shown_name(pk, name, anonymous and public), "called": called is not None}
        for pk, name, anonymous, called in queue(tournament).values_list("pk", "name", "anonymous", "called_at")[:most]
    ]
