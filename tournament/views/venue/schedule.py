"""The schedule, as anyone may see it."""

from typing_extensions import TypedDict

from tournament import instants
from tournament.models import Tournament
from tournament.queries.schedule import Occurrence


class ScheduledView(TypedDict):
    """A dated tournament, or a day of a weekly event. Until that day is opened, its `tournament` is null."""

    name: str
    starts_at: str
    tournament: int | None
    schedule: int | None
    day: str | None
    status: str
    room: int | None
    flight_of: int | None
    currency: str
    digits: int
    buy_in: int
    fee: int
    bounty: int
    price: int
    guarantee: int
    starting_stack: int
    level_minutes: list[int]
    late_registration: int | None
    registration_open: bool
    registration_closes_at: str | None


def scheduled_view(one: Occurrence, now: int) -> ScheduledView:
    event = one.event
    closes_at = one.registration_closes_at(now)
    return {
        "name": event.name,
        "starts_at": instants.iso(one.starts_at),
        "tournament": event.pk,
        "schedule": one.schedule,
        "day": one.day.isoformat() if one.day else None,
        "status": event.status,
        "room": event.room_id,
        "flight_of": event.flight_of_id,
        "currency": event.currency,
        "digits": event.digits,
        "buy_in": event.buy_in,
        "fee": event.fee,
        "bounty": event.bounty,
        "price": one.price,
        "guarantee": one.guarantee,
        "starting_stack": event.starting_stack,
        "level_minutes": level_minutes(event),
        "late_registration": event.late_registration if event.registration == "by_level" else None,
        "registration_open": one.takes_entries(now),
        "registration_closes_at": None if closes_at is None else instants.iso(closes_at),
    }


def level_minutes(event: Tournament) -> list[int]:
    """Returns each different length of a level, in the order that they come."""
    return list(dict.fromkeys(step["minutes"] for step in event.levels if step["kind"] == "level"))
