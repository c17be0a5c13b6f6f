"""What the big screens show."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Note
from tournament.refusal import Refusal

_MOST_SCREENS = 50


class Message(Body):
    text: Note


class Show(Body):
    view: Literal["clock", "seats", "list", "prizes", "leaders", "rotate"] | None = Field(
        description="Null: each screen shows what its address names"
    )
    screen: Annotated[str, Field(pattern=r"^[\w -]{0,20}$", description="A screen's name; blank for all")] = ""


@command("message", ALWAYS)
def message(changes: TournamentChanges, body: Message) -> None:
    """Puts a message on the public screens. A blank one takes it down."""
    changes.tournament.message = body.text
    changes.say(_("The screens say: %(text)s") if body.text else _("Took the message down."), text=body.text)


@command("show", ALWAYS)
def show(changes: TournamentChanges, body: Show) -> None:
    """Switches what the big screens show: all of them, or those opened with `?screen=NAME`."""
    others = {name: view for name, view in changes.tournament.show.items() if body.screen and name != body.screen}
    if len(others) >= _MOST_SCREENS:
        raise Refusal("too_many_screens", _("Switch all screens once, to forget the names no longer in use."))
    changes.tournament.show = others | ({body.screen: body.view} if body.view else {})
    changes.say(_("Switched the screens."))
