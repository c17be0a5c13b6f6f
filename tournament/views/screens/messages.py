"""Timed messages. Whether one is showing follows from the time."""

from typing_extensions import TypedDict

from tournament import instants
from tournament.models import TimedMessage

FINAL_SCREEN_LASTS = 10 * 60_000  # for which a television shows the winner, and the event's messages


class TimedMessageView(TypedDict):
    id: int
    text: str
    tournament: int | None
    room: int | None
    starts_at: str
    ends_at: str | None


def timed_messages(now: int, *, starting_by: int | None = None) -> list[TimedMessageView]:
    """Returns the messages that have not ended, in order of their start."""
    found = TimedMessage.objects.exclude(ends_at__lte=now).exclude(
        tournament__finished_at__lte=now - FINAL_SCREEN_LASTS
    )
    return [
        {
            "id": message.pk,
            "text": message.text,
            "tournament": message.tournament_id,
            "room": message.room_id,
            "starts_at": instants.iso(message.starts_at),
            "ends_at": None if message.ends_at is None else instants.iso(message.ends_at),
        }
        for message in found.order_by("starts_at", "pk")
        if starting_by is None or message.starts_at <= starting_by
    ]
