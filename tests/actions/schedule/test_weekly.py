"""Weekly events: their templates, their days, and opening those."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import levels, refusal
from tests.support.unusual import a_league, unusual_settings
from tests.support.weeks import TUESDAYS, a_room, in_zone, listed, open_day, weekly
from tournament.models import Tournament
from tournament.models.setting import settings_in
from tournament.models.settings import GROUPS


@pytest.fixture
def api(api):
    in_zone(api, "UTC")
    return api


def starts(api, *days):
    return [event["starts_at"][:16] for event in listed(api, *days)]


def test_a_day_is_listed_alike_before_and_after_it_is_opened_once(api):
    like = api.create(levels=levels(20, 20, -10, 15), late_registration=2, buy_in=100, fee=20, bounty=5, staff_share=1)
    schedule = weekly(api, like, **{"except": ["2027-01-26"]})
    [before] = listed(api)
    assert (before["tournament"], before["registration_closes_at"]) == (None, "2027-01-19T19:50:00.000Z")
    assert (before["buy_in"], before["fee"], before["price"], before["level_minutes"]) == (100, 20, 126, [20, 15])
    event = open_day(api, schedule, "2027-01-19")
    logged = api.get("/venue/log")
    assert (open_day(api, schedule, "2027-01-19").id, api.get("/venue/log")) == (event.id, logged)
    assert logged["events"][0]["summary"] == "Opened Tuesday Turbo for 2027-01-19."
    assert listed(api) == [before | {"tournament": event.id}]


def test_an_opened_day_has_every_setting_as_it_was_saved_though_its_model_has_gone(api):
    sent = unusual_settings("floor", "structure", "games", "shot_clock", "stakes", leagues=a_league())
    rule = {"places": 3, "min_cash": 500, "first_prize": 9000, "house_table": [{"up_to": 9, "shares": [1_000_000]}]}
    more = {"room": a_room(api, 3), "table_size": 6, "currency": "JPY", "expected": 14, "levels": levels(7, -3, 9)}
    like = api.create(**sent, **more, payouts=rule, starts_at="2027-01-16T12:00:00Z")
    names = [*(one.name for one in settings_in(*GROUPS.values())), "digits", *more]
    saved = Tournament.objects.values(*names).get(pk=like.id)
    assert [one.name for one in settings_in(*GROUPS.values()) if saved[one.name] == one.default] == []
    schedule = weekly(api, like)
    like.do("stakes", fee=1)
    api.post("/tournaments/delete", tournament=like.id)
    assert Tournament.objects.values(*names).get(pk=open_day(api, schedule, "2027-01-19").id) == saved


def test_a_day_takes_fixed_prizes_but_nothing_of_its_models_play(api):
    like = api.seated(3, buy_in=1000, room=a_room(api, 2))
    like.do("prizes", prizes=[2000, 1000]), like.do("message", text="Dinner"), like.do("registration", open=False)
    like.play_down_to(1)
    event = open_day(api, weekly(api, like), "2027-01-19")
    state = event.state()
    assert (state["status"], state["tables"], state["message"], state["entry_count"]) == ("registering", [], "", 0)
    event.register("Ana", "Ben", "Cy"), event.do("start")
    event.play_down_to(1)
    assert sorted(entry["prize"] or 0 for entry in event.entries()) == [0, 1000, 2000]


def test_it_falls_on_its_weekdays_between_its_ends_and_not_on_its_exceptions(api):
    days = {"weekdays": [7, 1, 7], "first_day": "2027-01-18", "last_day": "2027-02-01", "except": ["2027-01-25"]}
    schedule = weekly(api, **days)
    assert [day[:10] for day in starts(api, "2027-01-01", "2027-03-01")] == [
        *("2027-01-18", "2027-01-24", "2027-01-31", "2027-02-01")
    ]
    for day in ("2027-01-17", "2027-01-19", "2027-01-25", "2027-02-07"):
        assert api.refused("/schedules/open", schedule=schedule, day=day) == (409, "not_scheduled")
    assert api.refused("/schedules/open", schedule=99, day="2027-01-18") == (404, "no_such_schedule")


@pytest.mark.parametrize(
    ("time_of_day", "before", "change", "expected"),
    [
        ("19:00", "2027-03-07", "2027-03-14", ["2027-03-08T00:00", "2027-03-14T23:00"]),
        ("19:00", "2027-10-31", "2027-11-07", ["2027-10-31T23:00", "2027-11-08T00:00"]),
        ("02:30", "2027-03-07", "2027-03-14", ["2027-03-07T07:30", "2027-03-14T07:30"]),  # skipped, so 03:30
        ("01:30", "2027-10-31", "2027-11-07", ["2027-10-31T05:30", "2027-11-07T05:30"]),  # the first of two
    ],
)
def test_its_time_is_kept_when_the_clocks_change(api, time_of_day, before, change, expected):
    in_zone(api, "America/New_York")
    schedule = weekly(api, weekdays=[7], time=time_of_day)
    assert starts(api, before, change) == expected
    assert open_day(api, schedule, change).state()["starts_at"][:16] == expected[1]
    assert starts(api, before, change) == expected


def test_a_change_leaves_opened_days_alone_and_keeps_what_it_leaves_out(api):
    schedule = weekly(api, last_day="2027-02-03", **{"except": ["2027-01-27"]})
    event = open_day(api, schedule, "2027-01-19")
    state = event.state()
    changed = TUESDAYS | {"schedule": schedule, "name": "Midweek", "time": "20:00", "weekdays": [2, 3]}
    api.post("/schedules/save", **changed, like=api.create(buy_in=5).id)
    api.post("/schedules/save", **changed)
    assert [(one["name"], one["starts_at"][5:16], one["buy_in"]) for one in listed(api, last="2027-03-01")] == [
        ("Tuesday Turbo", "01-19T19:00", 10_000),
        *(("Midweek", f"{day}T20:00", 5) for day in ("01-20", "01-26", "02-02", "02-03")),
    ]
    api.post("/schedules/save", **changed | {"weekdays": [3], "last_day": None, "except": []})
    assert [day[5:10] for day in starts(api, "2027-01-18", "2027-02-10")] == [
        "01-19",
        "01-20",
        "01-27",
        "02-03",
        "02-10",
    ]
    assert (open_day(api, schedule, "2027-01-19").id, event.state()) == (event.id, state)


def test_an_opened_day_that_is_moved_cancelled_or_deleted_is_not_offered_again(api):
    schedule = weekly(api, last_day="2027-02-02")
    moved, cancelled, deleted = (open_day(api, schedule, f"2027-{day}") for day in ("01-19", "01-26", "02-02"))
    moved.do("settings", starts_at="2027-03-03T18:00:00Z")
    cancelled.do("cancel", reason="Snow")
    api.post("/tournaments/delete", tournament=deleted.id)
    assert listed(api, last="2027-02-28") == []
    assert [(one["tournament"], one["status"]) for one in listed(api, last="2027-02-28", cancelled=True)] == [
        (cancelled.id, "cancelled")
    ]
    assert [(one["tournament"], one["day"]) for one in listed(api, "2027-03-03", "2027-03-03")] == [
        (moved.id, "2027-01-19")
    ]
    assert open_day(api, schedule, "2027-01-26").id == cancelled.id
    assert api.refused("/schedules/open", schedule=schedule, day="2027-02-02") == (409, "not_scheduled")
    [shown] = api.get("/schedules")["schedules"]
    assert (shown["deleted"], shown["opened"]) == (["2027-02-02"], ["2027-01-19", "2027-01-26"])
    api.post("/schedules/skip", schedule=schedule, day="2027-02-02", skip=False)
    assert open_day(api, schedule, "2027-02-02").id > deleted.id


def test_one_day_is_skipped_and_put_back_unless_it_is_open(api):
    schedule = weekly(api)
    for _tap in range(2):
        api.post("/schedules/skip", schedule=schedule, day="2027-01-19")
    assert (starts(api), api.get("/schedules")["schedules"][0]["next_day"]) == (["2027-01-26T19:00"], "2027-01-26")
    api.post("/schedules/skip", schedule=schedule, day="2027-01-19", skip=False)
    open_day(api, schedule, "2027-01-19")
    assert api.refused("/schedules/skip", schedule=schedule, day="2027-01-19") == (409, "day_opened")
    assert api.refused("/schedules/skip", schedule=schedule, day="2027-01-20") == (409, "not_scheduled")


def test_removing_it_keeps_its_opened_days_and_frees_its_room(api):
    room = a_room(api, 2)
    like = api.create(room=room, starts_at="2027-01-16T12:00:00Z")
    unopened, other = weekly(api, like), weekly(api)
    api.post("/tournaments/delete", tournament=like.id)
    event = open_day(api, other, "2027-01-26")
    assert api.refused("/rooms/delete", room=room) == (409, "room_in_use")
    api.post("/schedules/delete", schedule=unopened), api.post("/schedules/delete", schedule=other)
    api.post("/rooms/delete", room=room)
    assert ([one["tournament"] for one in listed(api)], api.get("/schedules")["schedules"]) == ([event.id], [])
    assert api.refused("/schedules/save", **TUESDAYS, schedule=other) == (404, "no_such_schedule")


def test_bad_input_is_refused_in_the_screens_words_and_saves_nothing(api):
    main = api.create()
    for wrong, detail in (
        ({"time": "24:00"}, "Time: Write a time like 19:00."),
        ({"weekdays": []}, "Days of the week: List at least 1."),
        ({"weekdays": [0]}, "Days of the week: It must be more than zero."),
        ({"first_day": "2027-02-30"}, "First day: Write a day like 2027-03-14."),
        ({"except": ["soon"]}, "Skipped days: Write a day like 2027-03-14."),
        ({"last_day": "2026-12-31"}, "The last day is before the first."),
        ({"like": None}, "Choose the event whose settings it takes."),
        ({"like": 99}, "There is no such tournament."),
        ({"like": api.create("1A", flight_of=main.id).id}, "1A is a starting flight, with no prizes of its own,"),
    ):
        assert (
            api.request("POST", "/schedules/save", TUESDAYS | {"like": main.id} | wrong)
            .json()["detail"]
            .startswith(detail)
        )
    assert api.get("/schedules")["schedules"] == []


def test_the_public_range_is_whole_days_in_the_venue_and_is_bounded(api, monkeypatch):
    in_zone(api, "Pacific/Auckland")
    for name, at in (("Before", "19T10:59"), ("Last", "20T10:59"), ("First", "19T11:00"), ("After", "20T11:00")):
        api.create(name, starts_at=f"2027-01-{at}:00Z")
    assert [one["name"] for one in listed(api, "2027-01-20", "2027-01-20")] == ["First", "Last"]
    assert len(api.get("/public/schedule")["events"]) == len(listed(api, "2027-01-01", "2028-02-04")) == 4
    monkeypatch.setattr("tournament.api.schedule._MOST_EVENTS", 3)
    assert len(listed(api, "2027-01-20")) == 3
    for query, code in (
        ("from=2027-01-19", "too_many_events"),
        ("from=2027-01-01&to=2028-02-05", "too_many_days"),
        ("from=2027-01-02&to=2027-01-01", "malformed"),
        ("from=tomorrow", "malformed"),
        ("from=9999-12-31", "malformed"),
    ):
        assert refusal(api.request("GET", f"/public/schedule?{query}")) == (422, code)


def test_the_close_of_registration_follows_the_clock_once_it_runs(api, time):
    event = api.create(starts_at="2027-01-15T08:00:00Z", levels=levels(20, -10, 20), late_registration=1)
    event.register("Ana", "Ben")
    time.passes(minutes=7)
    assert listed(api, "2027-01-15")[0]["registration_closes_at"] == "2027-01-15T08:37:00.000Z"
    event.do("start"), time.passes(minutes=25)
    [shown] = listed(api, "2027-01-15")
    assert (shown["registration_open"], shown["registration_closes_at"]) == (True, "2027-01-15T08:37:00.000Z")
    time.passes(minutes=5)
    [shown] = listed(api, "2027-01-15")
    assert (shown["registration_open"], shown["registration_closes_at"]) == (False, None)


def test_a_past_day_that_nobody_opened_is_not_offered_to_the_public(api):
    weekly(api, api.create(late_registration=1))
    shown = listed(api, "2027-01-12", "2027-01-19")
    assert [(one["registration_open"], bool(one["registration_closes_at"])) for one in shown] == [
        (False, False),
        (True, True),
    ]


def test_eight_desks_at_once_open_one_tournament(deadbutton, postgresql):
    """SQLite runs one command at a time, so only PostgreSQL could let two through."""
    server = deadbutton(DATABASE_URL=postgresql.new_database()).start()
    api = server.api()
    schedule = weekly(api, first_day="2099-01-01")
    with ThreadPoolExecutor(8) as desks:
        opened = set(desks.map(lambda _desk: open_day(api, schedule, "2099-01-06").id, range(8)))
    assert [one["tournament"] for one in listed(api, "2099-01-01", "2099-01-13")] == [*opened, None]
    assert [one["tournament"] for one in api.get("/today")["later"]] == [*opened]
    assert [api.get(path)["events"] for path in ("/calendar", "/past-events?q=2099")] == [[], []]
    assert [one["name"] for one in api.get("/public/tournaments")["tournaments"]] == ["Model"]
