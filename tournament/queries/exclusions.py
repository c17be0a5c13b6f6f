"""Who is barred or self-excluded today, and whom a name or a card may stand for.

`Player.barred` stays as it was when an exclusion lapses, so read it only through `kind_in_force` or `in_force`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Protocol

from django.db.models import Q
from django.db.models.expressions import RawSQL

from rules import fingerprints
from tables.batches import batches
from tournament import instants
from tournament.models import ExclusionKey, Player, ToldApart, Venue
from tournament.models.entries import folded

MOST_ALIKE = 20
_MOST_OF_A_KEY = 100  # so that thousands of one name cost no more than this
_MANY_KEYS = 5_000  # beyond it, a short list of exclusions is quicker to read whole


class _Excludable(Protocol):
    @property
    def barred(self) -> str: ...
    @property
    def barred_until(self) -> date | None: ...


def today() -> date:
    return instants.day_of(instants.now(), Venue.get().zone)


def kind_in_force(player: _Excludable, day: date | None = None) -> str:
    """Returns "barred", "self_excluded" or "". For a list, pass `today()`, or each end costs a query."""
    lapsed = player.barred_until is not None and player.barred_until < (day or today())
    return "" if lapsed else player.barred


def in_force(day: date, through: str = "") -> Q:
    """Returns the same as a filter on players. `through` leads to them from another model, as "player__" does."""
    lasts = Q(**{f"{through}barred_until": None}) | Q(**{f"{through}barred_until__gte": day})
    return Q(**{f"{through}barred__gt": ""}) & lasts


def lookalikes(names: Sequence[tuple[str, int | None]], day: date) -> list[list[Player]]:
    """Returns the excluded people whom each name may stand for, the closest first.

    Each name comes with its own record, if it has one. That record is left out, as are those it was told apart from.
    """
    sought = [fingerprints.like_name(folded(name)) for name, _player in names]
    holders = _holders({key for keys in sought for key in keys}, day)
    alike = [
        dict.fromkeys(pk for key in keys if key in holders for pk in holders[key][:_MOST_OF_A_KEY]) for keys in sought
    ]
    apart = _told_apart([own for (_name, own), found in zip(names, alike, strict=True) if own and found])
    kept = [
        [pk for pk in found if pk != own and (own, pk) not in apart][:MOST_ALIKE]
        for (_name, own), found in zip(names, alike, strict=True)
    ]
    records = Player.objects.in_bulk({pk for found in kept for pk in found})
    return [[records[pk] for pk in found] for found in kept]


def excluded_cards(cards: Collection[str], day: date) -> dict[str, Player]:
    """Returns the excluded person behind each of these cards that has one, whether or not their record is erased."""
    keys = {fingerprints.of_card(card): card for card in cards}
    holders = _holders(keys, day)
    records = Player.objects.in_bulk([found[0] for found in holders.values()])
    return {keys[key]: records[found[0]] for key, found in holders.items()}


def _holders(keys: Collection[int], day: date) -> Mapping[int, list[int]]:
    stored = ExclusionKey.objects.filter(in_force(day, "player__")).values_list("key", "player")
    if len(keys) > _MANY_KEYS and not ExclusionKey.objects.all()[_MANY_KEYS:].exists():
        rows = [row for row in stored if row[0] in keys]
    else:  # the numbers are written into the query, since Django takes longer over each than the database does
        lists = (RawSQL(",".join(map(str, batch)), []) for batch in batches(sorted(keys)))
        rows = [row for listed in lists for row in stored.filter(key__in=listed)]
    holders = defaultdict(list)
    for key, player in sorted(rows):
        holders[key].append(player)
    return holders


def _told_apart(players: Sequence[int]) -> set[tuple[int, int]]:
    pairs = ToldApart.objects.values_list("player", "excluded")
    return {pair for batch in batches(players) for pair in pairs.filter(player__in=batch)}
