"""Places and prizes, derived from the order of busts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from rules.money.prizes import after_a_deal, award
from rules.play.flights import FlightFinish, below_the_survivors
from rules.play.standings import Bust, last_standing, places
from tables.prepared import Prepared
from tournament.models import Entry, Tournament
from tournament.queries.pool import PrizePool

_BUST = ("pk", "out_rank", "out_hand", "out_table", "out_stack", "out_round")
_LATEST = 60  # more than go out in any one hand or round, so that no tie is cut in two


def placed(tournament: Tournament | int) -> QuerySet[Entry]:
    """Returns the entries that are out and have a place."""
    out = Entry.objects.filter(tournament=tournament, status=Entry.OUT, replaced=False)
    return out.exclude(out_kind="no_show")


_latest = Prepared(lambda tournament: placed(tournament).order_by("-out_rank").values_list(*_BUST)[:_LATEST])
_all = Prepared(lambda tournament: placed(tournament).values_list(*_BUST))
_left = Prepared(
    lambda pk: Entry.objects.filter(tournament=pk, status__in=Entry.LIVE).order_by("pk").values_list("pk", "deal")
)


def latest_busts(tournament: Tournament) -> list[Bust]:
    return [Bust._make(row) for row in _latest(tournament.pk)]


def places_in(tournament: Tournament, out: Iterable[Bust] | None = None) -> dict[int, int]:
    """Returns each entry's place, in the order the busts were recorded. Those still in get theirs at the finish."""
    if tournament.cancelled:
        return {}
    out = map(Bust._make, _all(tournament.pk)) if out is None else out
    recorded = sorted(out, key=lambda b: (b.hand, b.order, b.entry))
    found = places(recorded, tournament.players_left)
    return {bust.entry: found[bust.entry] for bust in recorded} | _last_standing(tournament)


def _last_standing(tournament: Tournament) -> dict[int, int]:
    if tournament.finished_at is None or tournament.flight_of_id:
        return {}
    agreed = {entry: deal or 0 for entry, deal in _left(tournament.pk)}
    return dict.fromkeys(agreed, 1) if tournament.is_history else last_standing(agreed)  # a save ranks a deal itself


def prizes_for(pool: PrizePool, found: dict[int, int]) -> dict[int, int]:
    """Returns the prize of each entry in `found`, which holds places: from the ladder, or from a deal."""
    main = pool.main
    prizes = {entry: prize for entry, prize in award(found, pool.ladder, main.payout_unit).items() if prize}
    if main.to_play_for is not None and not main.cancelled:
        parties = Entry.objects.filter(tournament=main, deal__isnull=False).values_list("pk", "deal")
        prizes |= after_a_deal(found, {entry: deal or 0 for entry, deal in parties}, main.to_play_for)
    return prizes


def bounties_won(taken: int, own: int, status: str, *, placed: bool) -> int:
    """Returns an entry's bounties. A player who finishes without going out keeps their `own` too."""
    return taken + (own if placed and status != Entry.OUT else 0)


@dataclass
class Standings:
    """The places and prizes of a tournament together with its flights, by entry."""

    pool: PrizePool

    @cached_property
    def places(self) -> dict[int, int]:
        main = self.pool.main
        found = places_in(main)
        if self.pool.all_gathered:
            found |= below_the_survivors(self._flight_finishes(), survivors=main.people)
        return found

    @cached_property
    def prizes(self) -> dict[int, int]:
        prizes = prizes_for(self.pool, self.places)
        if self.pool.set_aside:
            surrendered = Entry.objects.filter(tournament__in=self.pool.flights, deal__isnull=False)
            prizes |= {entry: deal or 0 for entry, deal in surrendered.values_list("pk", "deal")}
        return prizes

    def _flight_finishes(self) -> list[FlightFinish]:
        main = Entry.objects.filter(tournament=self.pool.main).exclude(status=Entry.CANCELLED)
        went_on = set(main.exclude(out_kind="no_show").values_list("player_id", flat=True))
        finishes = []
        for flight in self.pool.flights:
            players = dict(placed(flight).values_list("pk", "player_id"))
            for entry, place in places_in(flight).items():
                if players[entry] not in went_on:
                    finishes.append(FlightFinish(entry, players[entry], place, flight.people))
        return finishes
