"""Pairing a standby, and the log's record of what became of it. Its address is the computer's, and not in the data."""

from typing import Literal, NotRequired

from django.db.models import F
from django.utils.translation import gettext_lazy
from typing_extensions import TypedDict

from tournament import duty
from tournament.access.roles import DIRECTOR
from tournament.actions.shared.codes import readable_code
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.models import Role, Token, Venue
from tournament.models.access import fingerprint
from tournament.wording.facts import Fact

_NAME = "Standby’s pairing code"
_LENGTH = 20  # 99 bits, since a standby's greeting would let a listener guess at leisure
_CODE_MADE = Fact("standby_code_made", gettext_lazy("Made a code to pair a standby."))
_FACTS = {
    "paired": Fact("standby_paired", gettext_lazy("The standby at %(url)s began to follow this server.")),
    "forgotten": Fact("standby_forgotten", gettext_lazy("Unpaired the computer at %(url)s, and revoked its token.")),
    "took_over": Fact("standby_took_over", gettext_lazy("The standby took over from the server at %(url)s.")),
    "took_back": Fact("server_took_back", gettext_lazy("The old server took over again from the one at %(url)s.")),
}


class PairingMade(TypedDict):
    code: NotRequired[str]


def _in_use() -> str:
    partner = duty.standing()["partner"]
    return fingerprint(partner["token"]) if partner else ""


@venue_command("pair-standby", DIRECTOR, "/standby/pair", secret="code")
def pair_standby(context: CommandContext, body: Body) -> PairingMade:
    """Makes a director's token that is short enough to type, and revokes any earlier one that no standby uses."""
    Token.objects.filter(name=_NAME, revoked_at=None).exclude(fingerprint=_in_use()).update(revoked_at=context.now)
    code = readable_code(_LENGTH)
    Token.objects.create(name=_NAME, role=Role.DIRECTOR, fingerprint=fingerprint(code), created_at=context.now)
    context.record(_CODE_MADE())
    return {"code": code}


class Deed(Body):
    what: Literal["paired", "forgotten", "took_over", "took_back"]
    url: str = ""


@venue_command("note-standby", DIRECTOR, None)
def note_standby(context: CommandContext, body: Deed) -> None:
    if body.what == "forgotten":
        Token.objects.filter(fingerprint=_in_use(), revoked_at=None).update(revoked_at=context.now)
    if body.what in ("paired", "forgotten"):
        Venue.objects.update(look=F("look") + 1)  # open pages reload, and so learn where the standby is
    context.record(_FACTS[body.what](url=body.url))
