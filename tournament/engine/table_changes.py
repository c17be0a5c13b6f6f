"""The tables that one command touches, as they were and as they become."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count
from random import Random

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.seating.draws import draw_button
from rules.seating.orders import Count
from rules.table.felt import Felt
from tables import store
from tournament.models import Device, RoomTable, Tournament
from tournament.refusal import Missing, Refusal


class TableChanges:
    """Loads tables as a command asks for them. The command `put`s new values, and the runner saves what differs."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self.was: dict[int, Felt] = {}
        self._now: dict[int, Felt] = {}
        self._looked_for: set[int] = set()
        self._sat_at: dict[int, int] = {}  # by entry, at the tables loaded so far

    def load(self, numbers: Collection[int]) -> None:
        self._keep(store.load(self._tournament.pk, [n for n in numbers if n not in self._looked_for]))
        self._looked_for.update(numbers)

    def _keep(self, felts: dict[int, Felt]) -> None:
        for number, felt in felts.items():
            if number not in self._now:
                self.was[number] = felt
                self._now[number] = felt
                self._looked_for.add(number)
                self._sat_at.update((sitter.entry, number) for sitter in felt.players)

    def every_table(self) -> list[Felt]:
        self._keep(store.load(self._tournament.pk))
        return [felt for _number, felt in sorted(self._now.items()) if felt.open]

    def find(self, number: int) -> Felt | None:
        """Returns a table whether it is open or closed, or None if the tournament has never had it."""
        self.load([number])
        return self._now.get(number)

    def table(self, number: int) -> Felt:
        felt = self.find(number)
        if felt is None:
            raise Missing("no_such_table", _("This tournament has no table %(table)d.") % {"table": number})
        if not felt.open:
            raise Refusal("table_closed", _("Table %(table)d is closed.") % {"table": number})
        return felt

    def tables_of(self, entries: Collection[int]) -> dict[int, int]:
        """Returns the table that each of these players sat at when the command began."""
        if unknown := [entry for entry in entries if entry not in self._sat_at]:
            self.load(set(store.tables_of(unknown).values()))
        return {entry: self._sat_at[entry] for entry in entries if entry in self._sat_at}

    def table_of(self, entry: int) -> Felt:
        self.require_seating_open()
        return self.table(self.tables_of([entry])[entry])

    def require_seating_open(self) -> None:
        if not self._tournament.seating_open:
            raise Refusal("seating_not_open", _("Nobody has a seat yet. Open seating first."))

    def put(self, felt: Felt) -> None:
        self._now[felt.number] = felt

    def with_a_button(self, felt: Felt, chance: Random) -> Felt:
        """Returns the table with its first button, if two players now sit there and it has none."""
        if not needs_a_button(felt):
            return felt
        return replace(felt, first_button=self._tournament.first_button or draw_button(felt, chance))

    def changed(self) -> list[Felt]:
        return [felt for number, felt in sorted(self._now.items()) if felt != self.was.get(number)]

    def counts(self) -> list[Count]:
        stored = [count for count in self._stored_counts if count.number not in self._now]
        return sorted(stored + [Count.of(felt) for felt in self._now.values() if felt.open])

    @cached_property
    def _stored_counts(self) -> list[Count]:
        return store.counts(self._tournament.pk)

    def spare(self) -> Iterator[Felt]:
        """The tables that could be opened, lowest number first."""
        in_use = {count.number for count in self.counts()}
        numbers = count(1) if self._tournament.room_id is None else (n for n in self._room if n not in self._held)
        return (self._empty_table(number) for number in numbers if number not in in_use)

    def open(self, numbers: Collection[int]) -> None:
        self.load(numbers)
        for number in numbers:
            self.require_seating_open()
            before = self._now.get(number)
            if before and before.open:
                raise Refusal("table_open", _("Table %(table)d is open already.") % {"table": number})
            self.require_free(number)
            self.put(self._empty_table(number, hands=before.hands if before else 0))

    def require_free(self, number: int) -> None:
        """Refuses a table that the room lacks, or that another tournament is using."""
        if self._tournament.room_id is not None and number not in self._room:
            raise Missing("no_such_table", _("The room has no table %(table)d.") % {"table": number})
        if number in self._held:
            other = Tournament.objects.get(pk=self._held[number]).name
            raise Refusal("table_in_use", _("%(name)s is using table %(table)d.") % {"name": other, "table": number})

    def _empty_table(self, number: int, hands: int = 0) -> Felt:
        """Returns an empty table, with the chairs of the room's physical one if there is a room."""
        size = self._tournament.table_size
        tablet = number in self.tablets
        if table := self._room.get(number):
            felt = Felt(number, size, table.size, tuple(table.blocked), table.section, hands=hands, tablet=tablet)
            return felt.sized_for(size)
        return Felt(number, size, hands=hands, tablet=tablet)

    @cached_property
    def tablets(self) -> set[int]:
        """The numbers of the tables that have a tablet paired."""
        here = Q(tournament=self._tournament)
        if self._tournament.room_id:
            here |= Q(room_id=self._tournament.room_id)
        return set(Device.objects.filter(here, revoked_at=None).values_list("table", flat=True))

    @cached_property
    def _room(self) -> dict[int, RoomTable]:
        room = self._tournament.room_id
        return {t.number: t for t in RoomTable.objects.filter(room_id=room).order_by("number")} if room else {}

    @cached_property
    def _held(self) -> dict[int, int]:
        """The room's tables that other tournaments are using."""
        held = store.held_in(self._tournament.room_id) if self._tournament.room_id else {}
        return {number: holder for number, holder in held.items() if holder != self._tournament.pk}


def needs_a_button(felt: Felt) -> bool:
    return felt.open and felt.last is None and felt.first_button is None and len(felt.seated) >= 2
