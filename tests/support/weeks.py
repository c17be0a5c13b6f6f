"""A room's schedule. The tests' time begins on Friday 2027-01-15, at 08:00 UTC."""

from tests.support.api import Event

TUESDAYS = {"name": "Tuesday Turbo", "weekdays": [2], "time": "19:00", "first_day": "2027-01-01"}


def in_zone(api, zone):
    api.post("/venue/save", name="Harbour", accent="#e9b949", locale="en-US", time_zone=zone, currency="USD")


def weekly(api, like=None, **body):
    like = like or api.create("Model", buy_in=10_000, fee=1_500)
    return api.post("/schedules/save", like=like.id, **TUESDAYS | body)["schedule"]


def open_day(api, schedule, day):
    return Event(api, api.post("/schedules/open", schedule=schedule, day=day)["id"])


def listed(api, first="2027-01-18", last="2027-01-31", *, cancelled=False):
    return api.get(f"/public/schedule?from={first}&to={last}" + "&cancelled=true" * cancelled)["events"]


def a_room(api, tables, name="Main", **each):
    return api.post("/rooms/save", name=name, tables=[{"number": n, **each} for n in range(1, tables + 1)])["room"]
