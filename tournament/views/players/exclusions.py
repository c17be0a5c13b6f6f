"""The director's list of those who are barred or self-excluded today."""

from django.db.models import Q
from typing_extensions import TypedDict

from tournament.models import Player
from tournament.models.entries import folded
from tournament.queries.exclusions import excluded_cards, in_force, lookalikes, today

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
