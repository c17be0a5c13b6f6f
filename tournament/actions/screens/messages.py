"""Messages that the big screens show between two times."""

from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from tournament import instants
from tournament.access.roles import FLOOR
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Reason, Start
from tournament.models import TimedMessage
from tournament.queries.reader import find
from tournament.queries.rooms import find_room
from tournament.refusal import Malformed, Missing, Refusal
from tournament.views.screens.messages import FINAL_SCREEN_LASTS
from tournament.wording.facts import Fact

_MOST_MESSAGES = 50
_ADDED = Fact("timed_message_added", gettext_lazy("Added a message for the screens: %(text)s"))
_REMOVED = Fact("timed_message_removed", gettext_lazy("Removed a message from the screens: %(text)s"))


class NewMessage(Body):
    text: Reason
    tournament: Id | None = Field(None, description="With neither this nor `room`, it is for every screen")
    room: Id | None = None
    starts_at: Start | None = Field(None, description="Null: now")
    ends_at: Start | None = Field(None, description="Null: until it is removed, or its tournament is over")

    @model_validator(mode="after")
    def _has_one_audience(self) -> Self:
        if self.tournament and self.room:
            raise ValueError(_("Give either a tournament or a room"))
        return self


class OfMessage(Body):
    message: Id


class MessageAdded(TypedDict):
    message: int


@venue_command("add-message", FLOOR, "/messages/add")
def add_message(context: CommandContext, body: NewMessage) -> MessageAdded:
    """Adds a message that the big screens show from one time until another."""
    starts_at = instants.of(body.starts_at) if body.starts_at else context.now
    ends_at = instants.of(body.ends_at) if body.ends_at else None
    if ends_at is not None and ends_at <= max(starts_at, context.now):
        sentence = (
            _("The message would end before it begins. Past midnight, give the next day’s date.")
            if body.starts_at and ends_at <= starts_at
            else _("That end has passed. Past midnight, give the next day’s date.")
        )
        raise Malformed("never_shown", sentence, fields=["ends_at"])
    tournament = find(body.tournament) if body.tournament else None
    if tournament and tournament.finished_at is not None:
        raise Refusal("finished", _("The tournament is over."))
    spent = Q(ends_at__lte=context.now) | Q(tournament__finished_at__lte=context.now - FINAL_SCREEN_LASTS)
    TimedMessage.objects.filter(spent).delete()
    if TimedMessage.objects.count() >= _MOST_MESSAGES:
        sentence = _("There can be %(most)d messages. Remove one first.") % {"most": _MOST_MESSAGES}
        raise Refusal("too_many_messages", sentence)
    message = TimedMessage.objects.create(
        text=body.text,
        tournament=tournament,
        room=find_room(body.room) if body.room else None,
        starts_at=starts_at,
        ends_at=ends_at,
    )
    context.record(_ADDED(text=body.text))
    return {"message": message.pk}


@venue_command("remove-message", FLOOR, "/messages/remove")
def remove_message(context: CommandContext, body: OfMessage) -> None:
    """Removes a timed message, whether it is showing or still to come."""
    message = TimedMessage.objects.filter(pk=body.message).first()
    if message is None:
        raise Missing("no_such_message", _("There is no such message."))
    message.delete()
    context.record(_REMOVED(text=message.text))
