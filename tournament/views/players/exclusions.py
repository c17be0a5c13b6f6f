"""Those who are barred or self-excluded today: the director's list, and whom the desk may have before it."""

from itertools import chain

from django.db.models import Q
from typing_extensions import TypedDict

from tournament.models import Player
from tournament.models.entries import folded
from tournament.queries.exclusions import MOST_ALIKE, excluded_cards, in_force, kind_in_force, lookalikes, today

_LISTED = 50


class ExclusionView(TypedDict):
    player: int
    name: str
    card: str | None
    barred: str
    until: str | None
    reason: str
    erased: bool


class ExclusionsView(TypedDict):
    """`count` is of all the exclusions in force, whatever was searched for."""

    exclusions: list[ExclusionView]
    count: int
    more: bool


class BarredView(TypedDict):
    player: int
    name: str
    barred: str
    erased: bool


class LookalikeView(TypedDict):
    """`like` is the closest, and `others` the rest. If it is `certain`, by the record or card, a sale is refused."""

    like: BarredView | None
    others: list[BarredView]
    certain: bool


def may_be(name: str | None, card: str | None, player: int | None) -> LookalikeView:
    day = today()
    record = Player.objects.filter(Q(pk=player) if player else Q(card=card)).first() if player or card else None
    record = record and (record.merged_into or record)
    own, own_name, own_card = (record.pk, record.name, record.card) if record else (None, None, None)
    cards = {one for one in (card, own_card) if one}
    certain = [record] if record and kind_in_force(record, day) else list(excluded_cards(cards, day).values())
    names = [(one, own) for one in dict.fromkeys([name, own_name]) if one]
    found = certain or list(dict.fromkeys(chain(*lookalikes(names, day))))[:MOST_ALIKE]
    views: list[BarredView] = [
        {"player": one.pk, "name": one.name, "barred": one.barred, "erased": one.erased_at is not None} for one in found
    ]
    return {"like": views[0] if views else None, "others": views[1:], "certain": bool(certain)}


def exclusions(query: str, player: int | None, skip: int) -> ExclusionsView:
    """Returns them by name. A search puts first those whom the desk would take it for, which finds the erased too."""
    day = today()
    everyone = Player.objects.filter(in_force(day), merged_into=None).order_by("folded", "pk")
    closest = [*excluded_cards([query], day).values(), *lookalikes([(query, None)], day)[0]] if query else []
    named = Q(*(Q(folded__contains=word) for word in folded(query).split()[:6]))
    matching = everyone.filter(named | Q(card__istartswith=query)) if query else everyone
    if player:
        closest, matching = [], everyone.filter(pk=player)
    rest = list(matching.exclude(pk__in=[one.pk for one in closest])[skip : skip + _LISTED + 1])
    found = dict.fromkeys([*([] if skip else closest), *rest[:_LISTED]])
    return {"exclusions": list(map(_view, found)), "count": everyone.count(), "more": len(rest) > _LISTED}


def _view(player: Player) -> ExclusionView:
    return {
        "player": player.pk,
        "name": player.name,
        "card": player.card,
        "barred": player.barred,
        "until": player.barred_until.isoformat() if player.barred_until else None,
        "reason": player.barred_reason,
        "erased": player.erased_at is not None,
    }
