"""The demo room's schedule: weekly events, one of them on sale."""

from datetime import date, time, timedelta
from typing import NamedTuple

from rules.play.structure import house_structure
from tournament import instants
from tournament.access.callers import the_server
from tournament.demo.people import some_players
from tournament.engine.runner import perform
from tournament.models import Venue
from tournament.models.levels import stored_step
from tournament.views.venue.presets import game_preset


class _Weekly(NamedTuple):
    name: str
    weekdays: list[int]
    hour: int
    level_minutes: int
    settings: dict[str, int]
    preset: str = ""  # of its games, if it is not hold'em


_WEEK = (
    _Weekly("Lunchtime Turbo", [1, 2, 3, 4, 5], 12, 12, {"buy_in": 5_000, "fee": 1_000, "expected": 27}),
    _Weekly("Nightly Hold'em", [1, 2, 3, 4], 19, 20, {"buy_in": 10_000, "fee": 1_500, "expected": 36}),
    _Weekly("Friday H.O.R.S.E.", [5], 19, 30, {"buy_in": 20_000, "fee": 2_500, "expected": 24}, preset="horse"),
    # Together, Saturday's two need one table more than the room has, which the calendar points out.
    _Weekly("Saturday Bounty", [6], 18, 20, {"buy_in": 15_000, "fee": 2_500, "bounty": 5_000, "expected": 54}),
    _Weekly("Six-Max", [6], 19, 15, {"buy_in": 20_000, "fee": 2_500, "table_size": 6, "expected": 30}),
)
_SUNDAY = _Weekly(
    "Sunday Major",
    [7],
    14,
    30,
    {"buy_in": 35_000, "fee": 5_000, "guarantee": 2_000_000, "expected": 72, "reservations": 40},
)


def plan_the_week(room: int) -> None:
    me = the_server("Demo")
    today = instants.day_of(instants.now(), Venue.get().zone)
    for weekly in _WEEK:
        _schedule(weekly, room, today)
    sunday = today + timedelta(days=7 - today.isoweekday() % 7)
    on_sale = perform("open-day", me, schedule=_schedule(_SUNDAY, room, today), day=sunday)["id"]
    perform("entries", me, on_sale, players=some_players(23))


def _schedule(weekly: _Weekly, room: int, today: date) -> int:
    """Makes the weekly event from its last day, which is then deleted."""
    me = the_server("Demo")
    last = today - timedelta(days=min((today.isoweekday() - weekday) % 7 or 7 for weekday in weekly.weekdays))
    starts_at = instants.iso(instants.at(last, time(weekly.hour), Venue.get().zone))
    settings = {"room": room, "late_registration": 6, "payout_unit": 1_000, **_structure(weekly), **weekly.settings}
    like = perform("create", me, name=weekly.name, starts_at=starts_at, **settings)["id"]
    when = {"weekdays": weekly.weekdays, "time": f"{weekly.hour:02}:00", "first_day": today}
    schedule: int = perform("schedule", me, name=weekly.name, like=like, **when)["schedule"]
    perform("delete", me, tournament=like)
    return schedule


def _structure(weekly: _Weekly) -> dict[str, object]:
    if weekly.preset:
        return {name: value for name, value in game_preset(weekly.preset).items() if name not in ("id", "name")}
    return {"levels": [stored_step(step) for step in house_structure(weekly.level_minutes)]}
