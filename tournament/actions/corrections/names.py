"""Correcting an entry's name, or hiding it."""

from django.utils.translation import gettext_lazy

from tournament.access.roles import STAFF
from tournament.actions.shared.facts import MADE_ANONYMOUS, SHOWN_BY_NAME
from tournament.actions.shared.players import erased
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Name, Note
from tournament.wording.facts import Fact

# The one fact that holds players' names, since they are what it is about.
_RENAMED = Fact("renamed", gettext_lazy("Renamed %(old_name)s to %(new_name)s."))


class Rename(OfEntry):
    name: Name
    anonymous: bool | None = None
    reason: Note = ""


@command("rename", STAFF, ALWAYS)
def rename(changes: TournamentChanges, body: Rename) -> None:
    """Changes an entry's name, or hides it from the public."""
    entry = changes.entries.one(body.entry)
    if entry.player.erased_at:
        raise erased()
    if body.anonymous is not None and body.name == entry.name:
        changes.record((MADE_ANONYMOUS if body.anonymous else SHOWN_BY_NAME)(entry=entry.pk))
    else:
        changes.record(_RENAMED(entry=entry.pk, old_name=entry.name, new_name=body.name))
    entry.name = body.name
    changes.reason = body.reason
    if body.anonymous is not None:
        for own in changes.entries.matching(player=entry.player_id):
            own.anonymous = body.anonymous
