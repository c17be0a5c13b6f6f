"""Televisions and the big screens' dressing, for the public and for staff."""

from typing import Annotated, NotRequired

from django.conf import settings
from django.http import HttpRequest
from ninja import Query, Router
from typing_extensions import TypedDict

from tournament import instants
from tournament.access.televisions import Heard, code_of, roll
from tournament.api.base import address, caller_of, read
from tournament.models import Television
from tournament.models.access import fingerprint
from tournament.queries.snapshot import snapshot
from tournament.views.screens.dressing import Dressing, dressing
from tournament.views.screens.messages import FINAL_SCREEN_LASTS, TimedMessageView, timed_messages
from tournament.views.screens.programme import Programme
from tournament.views.screens.televisions import (
    ChannelView,
    ChoosableView,
    ListedTelevisionView,
    channel,
    choosable,
    televisions,
)
from tournament.views.venue.look import build
from tournament.views.venue.partner import origins

public = Router(tags=["Public"], auth=None)
staff = Router(tags=["Reads"])

_Key = Annotated[str, Query(min_length=16, max_length=64, description="Made up by the television, and kept")]
_Silenced = Annotated[bool, Query(description="Whether its browser is blocking sound")]


class DressingView(Dressing):
    """`mark` changes with any of the rest but `build`. Big screens' sockets carry it as `dressing`."""

    build: str


@read(public, "/screens")
def read_dressing(request: HttpRequest) -> DressingView:
    """The big screens' theme, panels, sponsors and sounds, and the messages that are due within a minute."""
    with snapshot():
        return {**dressing(instants.now()), "build": build()}


class OwnTelevisionView(TypedDict):
    """It has a `code` until it is paired, and then a `channel`. `release` changes with an upgrade.

    `standby` is the address of the venue's other computer, if it has one.
    """

    server_time: str
    release: str
    code: str | None
    channel: ChannelView | None
    standby: NotRequired[str]


@read(public, "/television")
def read_television(request: HttpRequest, key: _Key, silenced: _Silenced = False) -> OwnTelevisionView:
    """What a television should show. Asking is also how it says that it is on."""
    now, own = instants.now(), fingerprint(key)
    with snapshot():
        television = Television.objects.filter(fingerprint=own).first()
        shown = channel(television, Programme(now)) if television else None
    roll.note(own, Heard(now, address(request), television is not None, silenced))
    code = None if television else code_of(own, now)
    view: OwnTelevisionView = {
        "server_time": instants.iso(now),
        "release": settings.BUILD,
        "code": code,
        "channel": shown,
    }
    if partner := origins(request):
        view["standby"] = partner[0]
    return view


class ScreensView(TypedDict):
    server_time: str
    televisions: list[ListedTelevisionView]
    messages: list[TimedMessageView]
    tournaments: list[ChoosableView]


@read(staff, "/screens")
def read_screens(request: HttpRequest) -> ScreensView:
    """The televisions, the messages that are showing or to come, and the tournaments that they can name."""
    caller_of(request, "read-devices")
    now = instants.now()
    with snapshot():
        return {
            "server_time": instants.iso(now),
            "televisions": televisions(now),
            "messages": timed_messages(now),
            "tournaments": choosable(now - FINAL_SCREEN_LASTS),
        }
