"""One player's results, across every tournament."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Sum

from tables.batches import batches
from tournament.models import Entry, Line, Tournament
from tournament.queries.pool import PrizePool, pools_of
from tournament.queries.standings import Standings, bounties_won


class Result(NamedTuple):
    """A main event and its flights give one, however often the player entered."""

    pool: PrizePool
    entries: list[Entry]
    place: int | None
    prize: int
    bounties: int
    spent: int

    @property
    def at(self) -> int:
        main = self.pool.main
        return main.started_at or main.starts_at or main.created_at


def results_of(player: int, pause: Callable[[], None]) -> list[Result]:
    """Returns them newest first, and leaves out cancelled events and no-shows. It calls `pause` between events."""
    played = Entry.objects.filter(player=player, tournament__cancelled=False).exclude(status=Entry.CANCELLED)
    by_event = defaultdict(list)
    for entry in played.exclude(out_kind="no_show").order_by("pk"):
        by_event[entry.tournament_id].append(entry)
    sales = Line.objects.filter(entry__player=player, kind__in=Line.SALES, reversal=None)
    spent = {entry: int(amount) for entry, amount in sales.values_list("entry").annotate(n=Sum(Line.AMOUNT))}
    pools: dict[int, PrizePool] = {}
    for batch in batches(list(by_event)):
        pause()
        pools |= {pool.main.pk: pool for pool in pools_of(list(Tournament.objects.filter(pk__in=batch)))}
    results = []
    for pool in pools.values():
        pause()
        entries = [entry for member in pool.family for entry in by_event.get(member.pk, ())]
        results.append(_result(pool, entries, sum(spent.get(entry.pk, 0) for entry in entries)))
    return sorted(results, key=lambda result: (result.at, result.pool.main.pk), reverse=True)


def _result(pool: PrizePool, entries: list[Entry], spent: int) -> Result:
    standings = Standings(pool)
    places = standings.places
    place = min((places[entry.pk] for entry in entries if entry.pk in places), default=None)
    prize = sum(standings.prizes.get(entry.pk, 0) for entry in entries)
    bounties = sum(bounties_won(e.bounty_won, e.bounty, e.status, placed=e.pk in places) for e in entries)
    return Result(pool, entries, place, prize, bounties, spent)
