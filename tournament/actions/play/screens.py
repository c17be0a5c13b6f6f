"""What the big screens show."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from tournament.access.roles import FLOOR
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Note
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_MOST_SCREENS = 50
_ScreenName = Annotated[str, Field(pattern=r"^[^\x00-\x1f]{0,40}$")]  # any name that a television can have
_MESSAGE_SHOWN = Fact("message_shown", gettext_lazy("The screens say: %(text)s"))
_MESSAGE_REMOVED = Fact("message_removed", gettext_lazy("Took the message down."))
_SWITCHED = Fact("screens_switched", gettext_lazy("Switched the screens."))


class Message(Body):
    text: Note


class Show(Body):
    view: Literal["clock", "seats", "list", "prizes", "leaders", "league", "rotate"] | None = Field(
        description="Null: each screen shows what its address names"
    )
    screen: _ScreenName = Field("", description="A screen's or a television's name; blank for all")


@command("message", FLOOR, ALWAYS)
def message(changes: TournamentChanges, body: Message) -> None:
    """Puts a message on the public screens. A blank one takes it down."""
    changes.tournament.message = body.text
    changes.record(_MESSAGE_SHOWN(text=body.text) if body.text else _MESSAGE_REMOVED())


@command("show", FLOOR, ALWAYS)
def show(changes: TournamentChanges, body: Show) -> None:
    """Switches what the big screens show: all of them, or those opened with `?screen=NAME`."""
    others = {name: view for name, view in changes.tournament.show.items() if body.screen and name != body.screen}
    if len(others) >= _MOST_SCREENS:
        raise Refusal("too_many_screens", _("Switch all screens once, to forget the names no longer in use."))
    changes.tournament.show = others | ({body.screen: body.view} if body.view else {})
    changes.record(_SWITCHED(view=body.view, screen=body.screen))
