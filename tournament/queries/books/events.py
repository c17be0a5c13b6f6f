"""The little that the books need of every tournament, and of the pools that they share."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Max, Sum

from rules.money import pool
from tables.batches import batches
from tournament.models import Event, Line, Tournament


class Booked(NamedTuple):
    id: int
    name: str
    currency: str
    digits: int
    flight_of: int | None
    guarantee: int
    bounty: int
    created_at: int
    started_at: int | None
    finished_at: int | None
    imported: str

    @property
    def main(self) -> int:
        return self.flight_of or self.id


class Imported(NamedTuple):
    """What an event had taken for its players before it was imported."""

    pool: int = 0
    bounties: int = 0


class Events:
    """Every tournament by id. A family is named by its main event's id. Each `until` is itself left out."""

    def __init__(self) -> None:
        rows = Tournament.objects.order_by("pk").values_list(*Booked._fields)
        self.all = {one.id: one for one in map(Booked._make, rows)}
        self.families: dict[int, list[Booked]] = defaultdict(list)
        self.digits: dict[str, int] = {}  # the finest that any event in the currency has
        for one in self.all.values():
            self.families[one.main].append(one)
            self.digits[one.currency] = max(one.digits, self.digits.get(one.currency, 0))
        # A flight that had finished keeps that instant when it is cancelled, so only its log can tell.
        cancels = Event.objects.filter(tournament__in=Tournament.objects.filter(cancelled=True), command="cancel")
        self.cancelled_at: dict[int, int] = dict(cancels.values_list("tournament").annotate(Max("at")))
        self.imported: dict[int, Imported] = {}  # of those that are played on here
        for batch in batches([one.id for one in self.all.values() if one.imported == Tournament.PLAYED_ON]):
            lines = Line.objects.filter(Line.IMPORTED, tournament__in=batch).values_list("tournament")
            for pk, *sums in lines.annotate(Sum("pool"), Sum("bounty")):
                self.imported[pk] = Imported(*(int(one) * self.scale(pk) for one in sums))

    def from_import(self, main: int, paid: int) -> int:
        """Returns how much of all that an event has paid here it took before its import. That money goes first."""
        return min(paid, sum(self.imported[main])) if main in self.imported else 0

    def scale(self, tournament: int) -> int:
        """Returns the factor from a tournament's minor unit to that of the books."""
        one = self.all[tournament]
        return int(10 ** (self.digits[one.currency] - one.digits))

    def is_cancelled(self, tournament: int, until: int) -> bool:
        return self.cancelled_at.get(tournament, until) < until

    def is_played_out(self, main: int, until: int) -> bool:
        finished_at = self.all[main].finished_at
        return finished_at is not None and finished_at < until and main not in self.cancelled_at

    def played(self, main: int, until: int) -> list[int]:
        return [member.id for member in self.families[main] if not self.is_cancelled(member.id, until)]

    def overlay(self, main: int, collected: Mapping[int, int], until: int) -> int:
        """A guarantee costs nothing until its event has finished, since more may yet enter."""
        if not self.is_played_out(main, until) or self.all[main].imported == Tournament.RESULT:
            return 0
        guarantee = self.all[main].guarantee * self.scale(main) - self.imported.get(main, Imported()).pool
        return pool.overlay(sum(collected.get(member, 0) for member in self.played(main, until)), guarantee)
