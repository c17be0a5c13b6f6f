"""The language of one member of staff, or of one tablet."""

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.access.roles import EVERYONE
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import InLog, venue_command
from tournament.languages import LanguageCode
from tournament.models import Device, Staff
from tournament.refusal import Refusal


class OwnLanguage(Body):
    language: LanguageCode = Field(description="Such as fr. Blank: the venue's")


@venue_command("own-language", EVERYONE, "/me/language", in_log=InLog.NOWHERE)
def choose_own_language(context: CommandContext, body: OwnLanguage) -> None:
    """Sets the language of the sender's pages. It is in no log, since dealers change it at each push."""
    kind, _colon, number = context.caller.key.partition(":")
    if kind not in ("staff", "device"):
        raise Refusal("no_pages", _("A token has no language of its own. Send Accept-Language with each request."))
    (Staff.objects if kind == "staff" else Device.objects).filter(pk=int(number)).update(language=body.language)
