"""What the venue puts on every big screen: its theme, panels, sponsors, sounds and messages."""

import hashlib
from typing import cast

import orjson
from typing_extensions import TypedDict

from tournament.models import ScreenLook, Upload
from tournament.models.screens import Occasion, Panel, Theme
from tournament.views.screens.messages import TimedMessageView, timed_messages

_SENT_AHEAD = 60_000  # so that a message appears on time, and is not public long before


class SponsorView(TypedDict):
    id: int
    name: str
    url: str


class SoundView(TypedDict):
    occasion: Occasion
    name: str
    url: str


class Dressing(TypedDict):
    mark: str  # it changes with any of the rest
    theme: Theme
    left: list[Panel]
    right: list[Panel]
    spoken: bool
    sponsors: list[SponsorView]
    sounds: list[SoundView]
    messages: list[TimedMessageView]


def dressing(now: int) -> Dressing:
    look = ScreenLook.get()
    uploads = Upload.objects.order_by("pk")
    view: Dressing = {
        "mark": "",
        "theme": cast("Theme", look.theme),
        "left": look.left,
        "right": look.right,
        "spoken": look.spoken,
        "sponsors": [{"id": u.pk, "name": u.name, "url": _url(u)} for u in uploads if u.purpose == Upload.SPONSOR],
        "sounds": [
            {"occasion": cast("Occasion", u.purpose), "name": u.name, "url": _url(u)}
            for u in uploads
            if u.purpose != Upload.SPONSOR
        ],
        "messages": timed_messages(now, starting_by=now + _SENT_AHEAD),
    }
    view["mark"] = hashlib.sha256(orjson.dumps(view)).hexdigest()[:8]
    return view


def _url(upload: Upload) -> str:
    return f"/t/uploads/{upload.file}"
