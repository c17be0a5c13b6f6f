"""Searching the player file."""

from django.db.models import Q

from tournament.models import Entry, Player
from tournament.models.entries import folded
from tournament.views.shapes import Json

_FOUND = 20


def players(query: str, tournament: int | None) -> list[Json]:
    """An exact card first, then names that hold every word typed. With a tournament, each one's entry in it."""
    on_file = Player.objects.filter(merged_into=None)
    by_card = Player.objects.filter(card=query).select_related("merged_into").first() if query else None
    named = Q(*(Q(folded__contains=word) for word in folded(query).split()[:6]))
    matching = (
        on_file.filter(named | Q(card__istartswith=query)).order_by("folded") if query else on_file.order_by("-pk")
    )
    found = list(matching[:_FOUND])
    holder = by_card and (by_card.merged_into or by_card)
    if holder:
        found = [holder, *(player for player in found if player != holder)]
    entered = Entry.objects.filter(tournament=tournament, player__in=found).exclude(status=Entry.CANCELLED)
    entries = {e.player_id: {"id": e.pk, "status": e.status} for e in entered.order_by("pk")} if tournament else {}
    return [
        {"id": p.pk, "name": p.name, "card": p.card, "barred": p.barred, "anonymous": p.anonymous}
        | {"exact": p == holder, "entry": entries.get(p.pk)}
        for p in found
    ]
