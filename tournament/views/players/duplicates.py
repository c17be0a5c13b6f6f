"""The likely duplicates in the player file, with what a director needs to tell."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from django.db.models import Min
from typing_extensions import TypedDict

from rules.duplicates import Pair, Person, Reason, likely_pairs
from tables.batches import batches
from tournament import instants
from tournament.models import DistinctPlayers, Entry, Player, Profile
from tournament.queries.exclusions import kind_in_force, today
from tournament.queries.snapshot import snapshot

_MOST_KEPT = 2000
_SHOWN = 10
_AT_A_TIME = 100  # pairs


class DuplicateView(TypedDict):
    id: int
    name: str
    card: str | None
    barred: str
    birth_date: str | None
    email: str
    phone: str
    events: int
    last_event: str | None
    last_played: str | None


class PairView(TypedDict):
    reasons: list[Reason]
    players: list[DuplicateView]


class DuplicatesView(TypedDict):
    pairs: list[PairView]
    more: bool


class _Played(NamedTuple):
    tournament: int
    event: str
    entered_at: int | None
    out_at: int | None


def find_pairs() -> list[Pair]:
    """Returns the likeliest pairs in the whole file, as ids. It takes seconds for a large one."""
    profiles = {row[0]: row[1:] for row in Profile.objects.values_list("player", "birth_date", "email", "phone")}
    records = Player.objects.filter(merged_into=None, erased_at=None).order_by("pk").values_list("pk", "folded", "card")
    people = [Person(pk, name, bool(card), *profiles.get(pk, ())) for pk, name, card in records]
    return _open(likely_pairs(people), _MOST_KEPT)


def duplicates(found: Sequence[Pair]) -> DuplicatesView:
    """Returns the first of the pairs found that are still open, each with the older record first."""
    with snapshot():
        pairs = _open(found, _SHOWN + 1)
        ids = _ids(pairs)
        players, profiles, played = Player.objects.in_bulk(ids), Profile.objects.in_bulk(ids), _played(ids)
    day = today()

    def view(pk: int) -> DuplicateView:
        return _view(players[pk], profiles.get(pk) or Profile(), played[pk], day)

    shown: list[PairView] = [{"reasons": p.reasons, "players": [view(p.older), view(p.newer)]} for p in pairs[:_SHOWN]]
    return {"pairs": shown, "more": len(pairs) > _SHOWN}


def _view(player: Player, profile: Profile, played: list[_Played], day: date) -> DuplicateView:
    last = played[-1] if played else None
    return {
        "id": player.pk,
        "name": player.name,
        "card": player.card,
        "barred": kind_in_force(player, day),
        "birth_date": profile.birth_date.isoformat() if profile.birth_date else None,
        "email": profile.email,
        "phone": profile.phone,
        "events": len({entry.tournament for entry in played}),
        "last_event": last.event if last else None,
        "last_played": instants.iso(last.entered_at) if last and last.entered_at else None,
    }


def _open(pairs: Sequence[Pair], most: int) -> list[Pair]:
    """Returns up to `most` that are not merged, erased or told apart, and were never in one event at once."""
    told = DistinctPlayers.objects.values_list("player", "player__merged_into", "other", "other__merged_into")
    distinct = {frozenset((one_now or one, other_now or other)) for one, one_now, other, other_now in told}
    pairs = [pair for pair in pairs if frozenset(pair[:2]) not in distinct]
    kept: list[Pair] = []
    for start in range(0, len(pairs), _AT_A_TIME):
        some = pairs[start : start + _AT_A_TIME]
        states = Player.objects.filter(pk__in=_ids(some)).values_list("pk", "merged_into", "erased_at")
        on_file = {pk for pk, merged_into, erased_at in states if not (merged_into or erased_at)}
        played = _played(on_file)
        kept += [p for p in some if on_file.issuperset(p[:2]) and not _met(played[p.older], played[p.newer])]
        if len(kept) >= most:
            break
    return kept[:most]


def _ids(pairs: Sequence[Pair]) -> set[int]:
    return {pk for pair in pairs for pk in (pair.older, pair.newer)}


def _played(players: Collection[int]) -> dict[int, list[_Played]]:
    entries = Entry.objects.exclude(status=Entry.CANCELLED).annotate(entered_at=Min("lines__at")).order_by("pk")
    rows = entries.values_list("player", "tournament", "tournament__name", "entered_at", "out_at")
    played = defaultdict(list)
    for batch in batches(list(players)):
        for row in rows.filter(player__in=batch):
            played[row[0]].append(_Played(*row[1:]))
    return played


def _met(ones: list[_Played], others: list[_Played]) -> bool:
    """A second entry after the first went out does not count: without a card, a re-entry gets a new record."""

    def before(one: _Played, other: _Played) -> bool:
        return (one.out_at or math.inf) < (other.entered_at or 0)

    return any(a.tournament == b.tournament and not before(a, b) and not before(b, a) for a, b in product(ones, others))
