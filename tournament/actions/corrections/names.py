"""Correcting an entry's name, or hiding it."""

from django.utils.translation import gettext as _

from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Name, Note


class Rename(OfEntry):
    name: Name
    anonymous: bool | None = None
    reason: Note = ""


@command("rename", ALWAYS)
def rename(changes: TournamentChanges, body: Rename) -> None:
    """Changes an entry's name, or hides it from the public."""
    entry = changes.entries.one(body.entry)
    changes.say(_("Renamed %(old)s to %(name)s."), old=entry.name, name=body.name)
    if body.anonymous is not None and body.name == entry.name:
        changes.say(_("%(name)s is anonymous.") if body.anonymous else _("%(name)s is shown by name."), name=entry.name)
    entry.name, changes.reason = body.name, body.reason
    if body.anonymous is not None:
        for own in changes.entries.matching(player=entry.player_id):
            own.anonymous = body.anonymous
