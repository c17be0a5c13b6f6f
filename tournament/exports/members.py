"""The member list as a download, with headings that importing knows."""

from collections.abc import Iterator
from typing import Literal

from django.utils.translation import gettext as _

from tournament.exports.sheets import Cell, Sheet, write
from tournament.models import Player, Profile
from tournament.queries.exclusions import kind_in_force, today
from tournament.queries.snapshot import snapshot
from tournament.wording import headings


def member_list(kind: Literal["csv", "xlsx"]) -> bytes:
    details = ["first_name", "last_name", "nickname", "country", "birth_date", "email", "phone", "address", "notes"]
    with snapshot():
        rows = list(_rows(details))
    return write(kind, [Sheet(_("Members"), headings.of_members(), rows)])


def _rows(details: list[str]) -> Iterator[list[Cell]]:
    """The kind of an exclusion is left out, since the list may go to whoever sends the room's mail."""
    profiles = {row[0]: row[1:] for row in Profile.objects.values_list("player", "consented_at", *details)}
    day = today()
    yes, no, excluded = _("Yes"), _("No"), _("Excluded: do not contact")
    for player in Player.objects.filter(merged_into=None, erased_at=None).order_by("folded", "pk").iterator():
        consented_at, *own = profiles.get(player.pk) or [None] * (1 + len(details))
        consent = no if player.anonymous else yes if consented_at else None
        mark = excluded if kind_in_force(player, day) else None
        yield [player.name, player.card, mark, *(value or None for value in own), consent]
