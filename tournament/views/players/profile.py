"""A player's profile, with their results and totals."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NotRequired, TypeVar, cast

from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Entry, Player, Profile
from tournament.queries.exclusions import kind_in_force
from tournament.queries.results import Result, results_of
from tournament.wording.amounts import Currency

_View = TypeVar("_View", bound=Mapping[str, object])
_MOST_NAMESAKES = 10


class PlayerResultView(TypedDict):
    """One for a main event and its flights. `place` is null while they are still in, and can move until `finished`."""

    tournament: int
    name: str
    at: str
    finished: bool
    place: int | None
    field: int
    entries: int
    prize: int | None
    bounties: int
    spent: NotRequired[int]
    currency: str
    digits: int


class PlayerMoneyView(TypedDict):
    currency: str
    digits: int
    prizes: int
    bounties: int
    spent: NotRequired[int]
    net: NotRequired[int]
    owed: NotRequired[int]


class PlayerTotalsView(TypedDict):
    """Of finished events only."""

    events: int
    entries: int
    cashes: int
    wins: int
    best_place: int | None
    money: list[PlayerMoneyView]


class OtherRecordView(TypedDict):
    id: int
    name: str
    card: str | None


class ProfileView(TypedDict):
    """A field that the caller's role may not see is left out."""

    id: int
    name: str
    card: str | None
    anonymous: bool
    consent: bool | None
    consented_at: str | None
    erased_at: str | None
    barred: str
    barred_until: str | None
    barred_reason: NotRequired[str]
    first_name: str
    last_name: str
    nickname: str
    country: str
    birth_date: NotRequired[str | None]
    email: NotRequired[str]
    phone: NotRequired[str]
    address: NotRequired[str]
    notes: NotRequired[str]
    former_names: list[str]
    merged: list[OtherRecordView]
    namesakes: list[OtherRecordView]
    playing: list[PlayerResultView]
    results: list[PlayerResultView]
    totals: PlayerTotalsView


def profile_view(player: Player, hidden: Collection[str], pause: Callable[[], None]) -> ProfileView:
    profile = Profile.objects.filter(player=player).first() or Profile()
    results = results_of(player.pk, pause)
    in_force = kind_in_force(player)
    alike = Player.objects.filter(folded=player.folded, merged_into=None, erased_at=None).exclude(pk=player.pk)
    view: ProfileView = {
        "id": player.pk,
        "name": player.name,
        "card": player.card,
        "anonymous": player.anonymous,
        "consent": consent_of(player, profile),
        "consented_at": _iso(profile.consented_at),
        "erased_at": _iso(player.erased_at),
        "barred": in_force,
        "barred_until": player.barred_until.isoformat() if in_force and player.barred_until else None,
        "barred_reason": player.barred_reason if in_force else "",
        "first_name": profile.first_name,
        "last_name": profile.last_name,
        "nickname": profile.nickname,
        "country": profile.country,
        "birth_date": profile.birth_date.isoformat() if profile.birth_date else None,
        "email": profile.email,
        "phone": profile.phone,
        "address": profile.address,
        "notes": profile.notes,
        "former_names": [name for name in profile.former_names if name != player.name],
        "merged": [_other(record) for record in Player.objects.filter(merged_into=player, erased_at=None)],
        "namesakes": [_other(record) for record in alike.order_by("pk")[:_MOST_NAMESAKES]],
        "playing": [_result(result, hidden) for result in results if _is_open(result)],
        "results": [_result(result, hidden) for result in results if not _is_open(result)],
        "totals": _totals([result for result in results if result.pool.main.finished_at is not None], hidden),
    }
    return _without(view, hidden)


def consent_of(player: Player, profile: Profile) -> bool | None:
    if player.anonymous:
        return False
    return True if profile.consented_at else None


def _iso(instant: int | None) -> str | None:
    return None if instant is None else instants.iso(instant)


def _other(record: Player) -> OtherRecordView:
    return {"id": record.pk, "name": record.name, "card": record.card}


def _is_open(result: Result) -> bool:
    return result.place is None and result.pool.main.finished_at is None


def _result(result: Result, hidden: Collection[str]) -> PlayerResultView:
    main = result.pool.main
    view: PlayerResultView = {
        "tournament": main.pk,
        "name": main.name,
        "at": instants.iso(result.at),
        "finished": main.finished_at is not None,
        "place": result.place,
        "field": result.pool.entries,
        "entries": _bought(result.entries),
        "prize": result.prize or None,
        "bounties": result.bounties,
        "spent": result.spent,
        "currency": main.currency,
        "digits": main.digits,
    }
    return _without(view, hidden)


def _bought(entries: Sequence[Entry]) -> int:
    return sum(entry.carried_from_id is None for entry in entries)


def _totals(results: Sequence[Result], hidden: Collection[str]) -> PlayerTotalsView:
    by_currency = defaultdict(list)
    for result in results:
        by_currency[Currency(result.pool.main.currency, result.pool.main.digits)].append(result)
    return {
        "events": len(results),
        "entries": sum(_bought(result.entries) for result in results),
        "cashes": sum(result.prize > 0 for result in results),
        "wins": sum(result.place == 1 for result in results),
        "best_place": min(filter(None, (result.place for result in results)), default=None),
        "money": [_without(_money(unit, own), hidden) for unit, own in sorted(by_currency.items())],
    }


def _money(unit: Currency, results: Sequence[Result]) -> PlayerMoneyView:
    prizes = sum(result.prize for result in results)
    bounties = sum(result.bounties for result in results)
    spent = sum(result.spent for result in results)
    return {
        "currency": unit.currency,
        "digits": unit.digits,
        "prizes": prizes,
        "bounties": bounties,
        "spent": spent,
        "net": prizes + bounties - spent,
        "owed": prizes + bounties - sum(entry.paid for result in results for entry in result.entries),
    }


def _without(view: _View, hidden: Collection[str]) -> _View:
    return cast("_View", {name: value for name, value in view.items() if name not in hidden})
