"""The schedule as iCalendar."""

from datetime import UTC, datetime, timedelta

from django.test import Client
from icalendar import Calendar

from tests.support.api import levels
from tests.support.weeks import in_zone, open_day, weekly


def feed():
    response = Client().get("/api/v1/public/schedule.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_it_has_the_coming_ninety_days_at_the_venues_time(api):
    in_zone(api, "Europe/London")
    like = api.create(buy_in=10_000, fee=1_550, guarantee=500_000, late_registration=1, levels=levels(30, -10, 20))
    weekly(api, like, weekdays=[1, 2, 3, 4, 5, 6, 7])
    events = feed()
    assert len({event["uid"] for event in events}) == 90
    assert (events[0].start, events[-1].start) == (
        datetime(2027, 1, 15, 19, tzinfo=UTC),
        datetime(2027, 4, 14, 18, tzinfo=UTC),
    )
    assert events[0].duration == timedelta(hours=1)
    assert events[0]["description"].splitlines() == [
        *("Entry: $115.50", "Starting stack: 20,000", "Levels: 30/20 minutes", "Guarantee: $5,000"),
        "Registration through level 1",
    ]


def test_a_day_stays_one_entry_when_it_is_opened_moved_and_cancelled(api):
    in_zone(api, "UTC")
    schedule = weekly(api, last_day="2027-01-19")
    [unopened] = feed()
    event = open_day(api, schedule, "2027-01-19")
    event.do("settings", starts_at="2027-01-21T18:00:00Z")
    api.post("/schedules/delete", schedule=schedule)
    [moved] = feed()
    event.do("cancel", reason="Snow")
    [cancelled] = feed()
    assert unopened["uid"] == moved["uid"] == cancelled["uid"]
    assert [(one.start.day, one["status"], one["summary"]) for one in (unopened, moved, cancelled)] == [
        (19, "CONFIRMED", "Tuesday Turbo"),
        (21, "CONFIRMED", "Tuesday Turbo"),
        (21, "CANCELLED", "Cancelled: Tuesday Turbo"),
    ]
    assert [Client().get(one["url"], follow=True).status_code for one in (unopened, moved)] == [200, 200]


def test_a_name_stays_text(api):
    api.create("Żółć; 深い, \\ <b>\r\nEND:VEVENT\r\nBEGIN:VEVENT " + "é" * 50, starts_at="2027-01-20T19:00:00Z")
    assert [event["summary"] for event in feed()] == ["Żółć; 深い, \\ <b> END:VEVENT BEGIN:VEVENT " + "é" * 50]
