"""The prize pool and its ladder. A tournament shares both with its starting flights."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.money import payouts
from rules.money.curve import Curve
from rules.money.pool import overlay
from rules.money.prizes import within_the_field
from rules.money.refusal import Impossible
from tables.prepared import prepared_objects
from tournament.models import Entry, Tournament
from tournament.wording.impossible import impossible

_ladder = lru_cache(maxsize=64)(payouts.ladder)
_relatives = prepared_objects(
    Tournament, lambda main, own: Tournament.objects.filter(Q(pk=main) | Q(flight_of=main)).exclude(pk=own)
)


class _Ladder(NamedTuple):
    prizes: tuple[int, ...]
    unmet: Impossible | None = None


class PrizePool:
    """The money of a main event and its flights, which together are its `family`. The cancelled ones add nothing."""

    def __init__(self, tournament: Tournament, others: Sequence[Tournament] | None = None) -> None:
        """`others` is the rest of its family, if that has been read already."""
        if others is None:
            others = _relatives(tournament.flight_of_id or tournament.pk, tournament.pk)
        self.family = sorted([tournament, *others], key=lambda member: member.pk)
        self.main = self.family[0]
        self.played = [member for member in self.family if not member.cancelled]
        self.flights = self.played[1:]
        self.entries = sum(member.entry_count for member in self.played)
        self.collected = sum(member.collected for member in self.played)
        self.overlay = overlay(self.collected, self.main.guarantee) if self.played else 0
        self.total = self.collected + self.overlay
        self.set_aside = self.main.set_aside if self.played else 0
        self.for_places = self.total - self.set_aside

    @property
    def ladder(self) -> tuple[int, ...]:
        return self._worked_out.prizes

    @property
    def unmet(self) -> Impossible | None:
        """The reason that the director's rule cannot be followed, when the usual ladder is used in its place."""
        return self._worked_out.unmet

    @property
    def problem(self) -> str | None:
        """A sentence on why the ladder is not what the director asked for, or no longer fits."""
        fixed = self.main.prizes
        if self.main.is_history:
            return None
        if fixed is None or not self.played:
            return impossible(self.unmet, self.main) if self.unmet else None
        if sum(fixed) != self.for_places:
            return _("The pool has changed since the prizes were fixed.")
        return _("There are more prizes than players.") if len(fixed) > self._winnable(len(fixed)) else None

    @property
    def places_paid(self) -> int | None:
        return (len(self.ladder) or self.main.places_paid) if self.played else None

    @property
    def seats_to_win(self) -> int:
        return self.for_places // self.main.seat_value if self.main.seat_value else 0

    @property
    def all_gathered(self) -> bool:
        return bool(self.flights) and all(flight.gathered or not flight.entry_count for flight in self.flights)

    def _winnable(self, prizes: int) -> int:
        """Returns `prizes`, or the number of people if that is smaller. A player in several flights counts once."""
        surely = max((member.people for member in self.played), default=0)
        if prizes <= surely or not self.flights:
            return min(prizes, surely)
        return min(prizes, self._people)

    @cached_property
    def _people(self) -> int:
        entries = Entry.objects.filter(tournament__in=self.played).exclude(status=Entry.CANCELLED)
        return entries.exclude(out_kind="no_show").values("player").distinct().count()

    @cached_property
    def _worked_out(self) -> _Ladder:
        main = self.main
        if main.prizes is not None and self.played:
            return _Ladder(tuple(main.prizes))
        if self.for_places <= 0 or not self._winnable(1):
            return _Ladder(())
        if main.seat_value:
            return _Ladder(self._within_the_field(payouts.satellite(self.for_places, main.seat_value)))
        try:
            return _Ladder(self.asked_for())
        except Impossible as why:
            return _Ladder(self._usual(), why)

    def asked_for(self) -> tuple[int, ...]:
        """Returns the ladder by the director's rule, or raises `Impossible`."""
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
        return within_the_field(prizes, self._winnable(len(prizes)))


def pools_of(tournaments: Sequence[Tournament]) -> list[PrizePool]:
    """Returns the pool of each, from one query."""
    mains = [one.flight_of_id for one in tournaments if one.flight_of_id]
    related = Q(pk__in=mains) | Q(flight_of__in=[*mains, *(one.pk for one in tournaments)])
    families = defaultdict(list)
    for member in Tournament.objects.filter(related):
        families[member.flight_of_id or member.pk].append(member)
    return [
        PrizePool(one, [member for member in families[one.flight_of_id or one.pk] if member.pk != one.pk])
        for one in tournaments
    ]
