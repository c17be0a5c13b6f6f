"""Televisions, as each sees itself and as the floor sees them all."""

from typing import cast

from typing_extensions import TypedDict

from tournament import instants
from tournament.access.televisions import Heard, roll
from tournament.models import Television, Tournament
from tournament.models.screens import Sharing, TelevisionView
from tournament.views.screens.programme import Programme
from tournament.wording.lists import by_name

_DARK_AFTER = 15_000  # a television asks every two seconds


class ChannelView(TypedDict):
    """What a television shows. With no `tournaments`, that is its room's schedule."""

    name: str
    room: int | None
    tournaments: list[int]
    view: TelevisionView | None
    sharing: Sharing
    sound: bool
    language: str
    second_language: str


class ListedTelevisionView(ChannelView):
    """`tournament` is the floor's choice. `heard_at` is null if it has not asked since the server started."""

    id: int
    tournament: int | None
    dark: bool
    silenced: bool
    heard_at: str | None


class ChoosableView(TypedDict):
    id: int
    name: str
    starts_at: str | None
    over: bool


def channel(television: Television, programme: Programme) -> ChannelView:
    return {
        "name": television.name,
        "room": television.room_id,
        "tournaments": programme.on(television),
        "view": cast("TelevisionView | None", television.view),
        "sharing": cast("Sharing", television.sharing),
        "sound": television.sound,
        "language": television.language,
        "second_language": television.second_language,
    }


def televisions(now: int) -> list[ListedTelevisionView]:
    programme = Programme(now)
    heard = roll.everywhere()
    return [_listed(one, programme, heard.get(one.fingerprint), now) for one in by_name(Television.objects.all())]


def _listed(television: Television, programme: Programme, heard: Heard | None, now: int) -> ListedTelevisionView:
    return {
        **channel(television, programme),
        "id": television.pk,
        "tournament": programme.chosen_for(television),
        "dark": heard is None or now - heard.at > _DARK_AFTER,
        "silenced": bool(heard and heard.silenced and television.sound),
        "heard_at": instants.iso(heard.at) if heard else None,
    }


def choosable(since: int) -> list[ChoosableView]:
    """Returns the events that a screen can be showing: those not over by this instant. Those under way come first."""
    rows = Tournament.objects.exclude(finished_at__lte=since).only("name", "starts_at", "started_at", "finished_at")
    return [
        {
            "id": event.pk,
            "name": event.name,
            "starts_at": None if event.starts_at is None else instants.iso(event.starts_at),
            "over": event.finished_at is not None,
        }
        for event in sorted(rows, key=lambda event: (event.started_at is None, event.starts_at or 0, event.pk))
    ]
