"""Weekly events. The tests' time is Friday 2027-01-15, 08:00 UTC."""

from tests.support.api import levels


def weekly(api, like=None, **body):
    like = like or api.create("Model", buy_in=10_000, fee=1_500)
    usual = {"name": "Tuesday Turbo", "weekdays": [2], "time": "19:00", "first_day": "2027-01-01"}
    return api.post("/schedules/save", like=like.id, **usual | body)["schedule"]


def listed(api, first="2027-01-18", last="2027-01-31"):
    return api.get(f"/public/schedule?from={first}&to={last}")["events"]


def test_a_day_is_listed_before_and_after_it_is_opened_once(api):
    like = api.create(levels=levels(20, 20, -10, 15), late_registration=2)
    schedule = weekly(api, like, **{"except": ["2027-01-26"]})
    [before] = listed(api)
    assert (before["tournament"], before["registration_closes_at"]) == (None, "2027-01-19T19:50:00.000Z")
    opened = api.post("/schedules/open", schedule=schedule, day="2027-01-19")
    assert api.post("/schedules/open", schedule=schedule, day="2027-01-19") == opened
    assert listed(api) == [before | {"tournament": opened["id"]}]
