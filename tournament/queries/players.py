"""Look-ups in the player file."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournament.models import Player, Reservation
from tournament.models.entries import folded
from tournament.refusal import Missing


def no_such_player() -> Missing:
    return Missing("no_such_player", _("That player is not on file."))


def staying(pk: int) -> Player:
    """Returns this record, or the one that it was merged into."""
    found = Player.objects.filter(pk=pk).select_related("merged_into").first()
    if found is None:
        raise no_such_player()
    return found.merged_into or found


def reservations_of(player: Player, names: Collection[str]) -> QuerySet[Reservation]:
    """Returns those that they paid for, and unpaid ones under any of these names that nobody else on file has."""
    own = {folded(name) for name in names}
    others = Player.objects.filter(folded__in=own).exclude(pk=player.pk).exclude(merged_into=player)
    unpaid = Q(entry=None, folded__in=own - set(others.values_list("folded", flat=True)))
    return Reservation.objects.filter(Q(entry__player=player) | unpaid)
