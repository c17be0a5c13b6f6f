"""Choosing the address that links and QR codes name."""

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import DIRECTOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Word
from tournament.lan.whereabouts import here
from tournament.models import Venue
from tournament.refusal import Missing
from tournament.wording.facts import Fact

_CHOSEN = Fact("address_chosen", gettext_lazy("Links and QR codes now name %(address)s."))
_LEFT_TO_THE_SERVER = Fact("address_automatic", gettext_lazy("The server now picks the address in links and QR codes."))


class Choice(Body):
    address: Word | None = Field(description="One of the `hosts` of `GET /network`. Null leaves it to the server")


@venue_command("address", DIRECTOR, "/network/choose")
def choose_address(context: CommandContext, body: Choice) -> None:
    """Sets which of the server's addresses, or its name, goes into links and QR codes."""
    if body.address is not None and body.address not in here.hosts():
        raise Missing("no_such_address", _("The server is not at %(address)s now.") % {"address": body.address})
    Venue.objects.update(address=body.address or "", look=F("look") + 1)  # the big screens show a QR code
    context.record(_CHOSEN(address=body.address) if body.address else _LEFT_TO_THE_SERVER())
