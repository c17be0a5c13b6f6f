"""The log's record of what was done with backups. The settings themselves are the computer's, and not in the data."""

from typing import Literal

from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.wording.facts import Fact

_FACTS = {
    "folder": Fact("second_folder_chosen", gettext_lazy("Chose the second folder for backups.")),
    "no_folder": Fact("second_folder_dropped", gettext_lazy("Stopped the backups to the second folder.")),
    "passphrase": Fact("passphrase_set", gettext_lazy("Set a new passphrase for backups.")),
    "no_passphrase": Fact("passphrase_removed", gettext_lazy("Stopped encrypting backups.")),
    "restored": Fact("restored", gettext_lazy("Restored a backup. What came after it is not in this log.")),
}


class Deed(Body):
    what: Literal["folder", "no_folder", "passphrase", "no_passphrase", "restored"]


@venue_command("note-backups", DIRECTOR, None)
def note_backups(context: CommandContext, body: Deed) -> None:
    context.record(_FACTS[body.what]())
