"""Pairing, switching and forgetting televisions."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from tournament.access.roles import FLOOR
from tournament.access.televisions import roll
from tournament.access.throttle import count_wrong_code, may_try_a_code
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import Id, Word
from tournament.languages import LanguageCode
from tournament.models import Television
from tournament.models.screens import Sharing, TelevisionView
from tournament.queries.reader import find
from tournament.queries.rooms import find_room
from tournament.refusal import Missing, Refusal, TooOften
from tournament.wording.facts import Fact

_MOST_TELEVISIONS = 200
_PAIRED = Fact("television_paired", gettext_lazy("Paired the television “%(name)s”."))
_SWITCHED = Fact("television_switched", gettext_lazy("Switched the television “%(name)s”."))
_RENAMED = Fact("television_renamed", gettext_lazy("Renamed the television “%(old_name)s” to “%(name)s”."))
_FORGOTTEN = Fact("television_forgotten", gettext_lazy("Forgot the television “%(name)s”."))


class PairTelevision(Body):
    code: Word = Field(description="The one that the television shows")
    name: Word
    room: Id | None = Field(None, description="The room that it follows. Null: every room")


class OfTelevision(Body):
    television: Id


class SwitchTelevision(OfTelevision):
    name: Word = ""
    room: Id | None = Field(None, description="The room that it follows. Null: every room")
    tournament: Id | None = Field(None, description="Shown alone until it is over. Null: follow the room")
    view: TelevisionView | None = Field(None, description="Null: the clock, or what the event's `show` says")
    sharing: Sharing = Field("turns", description="How several events share it")
    sound: bool = True
    language: LanguageCode = Field("", description="Such as fr. Blank: the venue's")
    second_language: LanguageCode = Field("", description="It takes turns with the first")


class TelevisionPaired(TypedDict):
    television: int


@venue_command("pair-television", FLOOR, "/televisions/pair")
def pair_television(context: CommandContext, body: PairTelevision) -> TelevisionPaired:
    """Pairs the television that shows this code at `/tv`."""
    sender = f"television {context.caller.key}"
    if not may_try_a_code(sender):
        raise TooOften("too_many_codes", _("Too many wrong codes. Wait five minutes."))
    fingerprint = roll.showing(body.code.upper().replace(" ", "").replace("-", ""), context.now)
    if fingerprint is None or Television.objects.filter(fingerprint=fingerprint).exists():
        count_wrong_code(sender)
        raise Missing("no_such_code", _("No television shows that code. Look at it again: it changes now and then."))
    if Television.objects.count() >= _MOST_TELEVISIONS:
        sentence = _("There can be %(most)d televisions. Forget one first.") % {"most": _MOST_TELEVISIONS}
        raise Refusal("too_many_televisions", sentence)
    _require_free(body.name)
    room = find_room(body.room) if body.room else None
    television = Television.objects.create(name=body.name, fingerprint=fingerprint, room=room)
    context.record(_PAIRED(name=body.name))
    return {"television": television.pk}


@venue_command("switch-television", FLOOR, "/televisions/save")
def switch_television(context: CommandContext, body: SwitchTelevision) -> None:
    """Changes a television's name, or what it shows. Fields that are left out stay as they are."""
    television = _find(body.television)
    changed = body.model_dump(exclude_unset=True, exclude={"television", "epoch", "name"})
    name = body.name or television.name
    if name != television.name:
        _require_free(name, television.pk)
        context.record(_RENAMED(old_name=television.name, name=name))
    if body.room:
        find_room(body.room)
    if body.tournament and find(body.tournament).finished_at is not None:
        raise Refusal("finished", _("The tournament is over."))
    Television.objects.filter(pk=television.pk).update(name=name, **changed)
    if changed or name == television.name:
        context.record(_SWITCHED(name=name, **changed))


@venue_command("forget-television", FLOOR, "/televisions/forget")
def forget_television(context: CommandContext, body: OfTelevision) -> None:
    """Forgets a television. If it is on, it shows a code again."""
    television = _find(body.television)
    television.delete()
    context.record(_FORGOTTEN(name=television.name))


def _find(pk: int) -> Television:
    television = Television.objects.filter(pk=pk).first()
    if television is None:
        raise Missing("no_such_television", _("There is no such television."))
    return television


def _require_free(name: str, *own: int) -> None:
    others = Television.objects.exclude(pk__in=own).values_list("name", flat=True)
    if taken := next((other for other in others if other.casefold() == name.casefold()), None):
        sentence = _("There is a television called “%(name)s” already. Forget it, or choose another name.")
        raise Refusal("name_taken", sentence % {"name": taken})
