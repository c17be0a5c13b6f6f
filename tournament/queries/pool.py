"""The prize pool and its ladder. A tournament shares both with its starting flights."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.money import payouts
from rules.money.curve import Curve
from rules.money.refusal import Impossible
from tables.prepared import prepared_objects
from tournament.models import Entry, Tournament
from tournament.wording.impossible import impossible

_ladder = lru_cache(maxsize=64)(payouts.ladder)
_relatives = prepared_objects(
    Tournament, lambda main, own: Tournament.objects.filter(Q(pk=main) | Q(flight_of=main)).exclude(pk=own)
)


class PrizePool:
    def __init__(self, tournament: Tournament) -> None:
        main = tournament.flight_of_id or tournament.pk
        others = _relatives(main, tournament.pk)
        self.family = sorted([tournament, *others], key=lambda member: member.pk)
        self.main, self.flights = self.family[0], self.family[1:]
        self.entries = sum(member.entry_count for member in self.family)
        self.collected = sum(member.collected for member in self.family)
        self.total = max(self.collected, self.main.guarantee)
        self.overlay = self.total - self.collected
        self.for_places = self.total - self.main.set_aside

    @property
    def ladder(self) -> tuple[int, ...]:
        return self._worked_out[0]

    @property
    def problem(self) -> str | None:
        """Why the ladder is not what the director asked for, or no longer fits."""
        return self._worked_out[1]

    @property
    def places_paid(self) -> int | None:
        return len(self.ladder) or self.main.places_paid

    @property
    def seats_to_win(self) -> int:
        return self.for_places // self.main.seat_value if self.main.seat_value else 0

    @property
    def all_gathered(self) -> bool:
        return bool(self.flights) and all(flight.gathered or not flight.entry_count for flight in self.flights)

    def _winnable(self, prizes: int) -> int:
        """How many of so many places somebody can finish in. A player in several flights has one place."""
        surely = max(member.people for member in self.family)
        if prizes <= surely or not self.flights:
            return min(prizes, surely)
        entries = Entry.objects.filter(tournament__in=self.family).exclude(status=Entry.CANCELLED)
        return min(prizes, entries.exclude(out_kind="no_show").values("player").distinct().count())

    @cached_property
    def _worked_out(self) -> tuple[tuple[int, ...], str | None]:
        main = self.main
        if main.prizes is not None:
            return tuple(main.prizes), self._no_longer_fits(main.prizes)
        if self.for_places <= 0 or not self._winnable(1):
            return (), None
        if main.seat_value:
            return self._within_the_field(payouts.satellite(self.for_places, main.seat_value)), None
        try:
            return self.asked_for(), None
        except Impossible as why:
            return self._usual(), impossible(why, main)

    def asked_for(self) -> tuple[int, ...]:
        main = self.main
        if main.house_table:
            columns = [payouts.HouseColumn(row["up_to"], tuple(row["shares"])) for row in main.house_table]
            prizes = payouts.from_house_table(columns, self.entries, self.for_places, unit=main.payout_unit)
            return self._within_the_field(prizes)
        if main.places_paid is None and main.min_cash is None and main.first_prize is None:
            return self._usual()
        return self._generate(main.places_paid, main.min_cash, main.first_prize)

    def _usual(self) -> tuple[int, ...]:
        return self._generate(None, None, None) if self.entries > 1 else (self.for_places,)

    def _generate(self, places: int | None, min_cash: int | None, first_prize: int | None) -> tuple[int, ...]:
        main = self.main
        prizes = _ladder(
            self.entries,
            self.for_places,
            unit=main.payout_unit,
            table_size=main.table_size,
            curve=Curve(main.curve),
            places=places,
            min_cash=min_cash,
            first_prize=first_prize,
        )
        return self._within_the_field(prizes)

    def _within_the_field(self, prizes: Sequence[int]) -> tuple[int, ...]:
        """Re-entries can leave fewer people than prizes. What nobody could win goes to first place."""
        people = max(1, self._winnable(len(prizes)))
        return (prizes[0] + sum(prizes[people:]), *prizes[1:people]) if prizes else ()

    def _no_longer_fits(self, prizes: list[int]) -> str | None:
        checks: list[tuple[bool, Callable[[], str]]] = [
            (sum(prizes) != self.for_places, lambda: _("The pool has changed since the prizes were fixed.")),
            (len(prizes) > self._winnable(len(prizes)), lambda: _("There are more prizes than players.")),
        ]
        return next((sentence() for failed, sentence in checks if failed), None)
