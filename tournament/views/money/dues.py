"""Who is owed what. Every page and download asks here, so that they agree."""

from functools import cached_property

from rules.money.payouts import bands
from tournament.access.callers import Caller
from tournament.models import Entry
from tournament.queries.pool import PrizePool
from tournament.queries.reader import TournamentReader
from tournament.queries.standings import Standings
from tournament.views.event.entries import Entries, bounties_of
from tournament.views.money import drawers
from tournament.views.money.accounts import accounts
from tournament.views.shapes import Json


class Dues:
    """Of a tournament together with its flights."""

    def __init__(self, reader: TournamentReader) -> None:
        self._reader, self._pool = reader, reader.pool

    @cached_property
    def entries(self) -> list[Json]:
        """`unawarded` is a bounty that is still on the head of a player who is out."""
        ranking = Standings(self._pool)
        return [
            {**entry, "tournament": member.pk, "tournament_name": member.name, "in_a_flight": bool(member.flight_of_id)}
            | {"bounties": bounties_of(entry), "unawarded": entry["bounty"] if entry["status"] == Entry.OUT else 0}
            for member in self._pool.family
            for entry in Entries(TournamentReader(member, self._reader.now), ranking=ranking).for_staff()
        ]

    @property
    def payouts(self) -> list[Json]:
        due = [entry for entry in self.entries if entry["owed"] or entry["paid"]]
        return sorted(due, key=lambda entry: (entry["place"] is None, entry["place"], entry["id"]))

    @property
    def unawarded(self) -> list[Json]:
        return [entry for entry in self.entries if entry["unawarded"]]

    @cached_property
    def totals(self) -> Json:
        """The pool and the bounties are `paid`, `owed` or `still_to_win`. Once play is over, nothing can be won."""
        money = accounts(self._reader)
        owed = sum(entry["owed"] + entry["unawarded"] for entry in self.entries)
        rest = money["prize_pool"] + money["bounties"] - money["paid"] - owed
        unassigned = 0 if self._pool.main.finished_at is None else rest
        return money | {"owed": owed + unassigned, "unassigned": unassigned, "still_to_win": rest - unassigned}


def deal_of(pool: PrizePool) -> list[Json]:
    """What each party agreed, largest first."""
    if pool.main.to_play_for is None:
        return []
    parties = Entry.objects.filter(tournament=pool.main, deal__isnull=False).order_by("-deal", "pk")
    return [
        {"entry": pk, "name": name, "amount": amount, "out": status == Entry.OUT}
        for pk, name, amount, status in parties.values_list("pk", "name", "deal", "status")
    ]


def money_view(reader: TournamentReader, caller: Caller) -> Json:
    """`payouts` has only those that can be paid at this tournament's address."""
    pool, dues, here = reader.pool, Dues(reader), reader.tournament.pk
    return dues.totals | {
        "ladder": [{"from": b.first, "to": b.last, "amount": b.amount} for b in bands(pool.ladder)],
        "ladder_fixed": pool.main.prizes is not None,
        "for_places": pool.for_places,
        "problem": pool.problem,
        "to_play_for": pool.main.to_play_for,
        "deal": deal_of(pool),
        "payouts": [entry for entry in dues.payouts if entry["tournament"] == here],
        "payouts_elsewhere": [entry for entry in dues.payouts if entry["tournament"] != here],
        "unawarded": dues.unawarded,
        "drawers": drawers.in_use(pool, caller),
        "other_ledgers": [{"id": member.pk, "name": member.name} for member in pool.family if member.pk != here],
    }
