"""Who is owed what. Every page and download asks here, so that they agree."""

from functools import cached_property

from rules.money.payouts import bands
from tournament.access.callers import Caller
from tournament.models import Entry
from tournament.queries.pool import Purse
from tournament.queries.reader import Reading
from tournament.queries.standings import Standings
from tournament.views.event.entries import Entries, bounties_of
from tournament.views.money import drawers
from tournament.views.money.accounts import accounts
from tournament.views.shapes import Json


class Dues:
    """Of a tournament together with its flights."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._purse = reading, reading.purse

    @cached_property
    def entries(self) -> list[Json]:
        """`unawarded` is a bounty that is still on the head of a player who is out."""
        ranking = Standings(self._purse)
        return [
            {**entry, "tournament": member.pk, "tournament_name": member.name, "in_a_flight": bool(member.flight_of_id)}
            | {"bounties": bounties_of(entry), "unawarded": entry["bounty"] if entry["status"] == Entry.OUT else 0}
            for member in self._purse.family
            for entry in Entries(Reading(member, self._reading.now), ranking=ranking).for_staff()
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
        money = accounts(self._reading)
        owed = sum(entry["owed"] + entry["unawarded"] for entry in self.entries)
        rest = money["prize_pool"] + money["bounties"] - money["paid"] - owed
        unassigned = 0 if self._purse.main.finished_at is None else rest
        return money | {"owed": owed + unassigned, "unassigned": unassigned, "still_to_win": rest - unassigned}


def deal_of(purse: Purse) -> list[Json]:
    """What each party agreed, largest first."""
    if purse.main.to_play_for is None:
        return []
    parties = Entry.objects.filter(tournament=purse.main, deal__isnull=False).order_by("-deal", "pk")
    return [
        {"entry": pk, "name": name, "amount": amount, "out": status == Entry.OUT}
        for pk, name, amount, status in parties.values_list("pk", "name", "deal", "status")
    ]


def money_view(reading: Reading, caller: Caller) -> Json:
    """`payouts` has only those that can be paid at this tournament's address."""
    purse, dues, here = reading.purse, Dues(reading), reading.tournament.pk
    return dues.totals | {
        "ladder": [{"from": b.first, "to": b.last, "amount": b.amount} for b in bands(purse.ladder)],
        "ladder_fixed": purse.main.prizes is not None,
        "for_places": purse.for_places,
        "problem": purse.problem,
        "to_play_for": purse.main.to_play_for,
        "deal": deal_of(purse),
        "payouts": [entry for entry in dues.payouts if entry["tournament"] == here],
        "payouts_elsewhere": [entry for entry in dues.payouts if entry["tournament"] != here],
        "unawarded": dues.unawarded,
        "drawers": drawers.in_use(purse, caller),
        "other_ledgers": [{"id": member.pk, "name": member.name} for member in purse.family if member.pk != here],
    }
