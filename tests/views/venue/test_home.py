"""Today, the calendar, past events and the lobby."""

import pytest
from django.db import connection
from django.test import Client

from tests.engine.test_cost import Cost
from tests.support.api import levels
from tests.support.weeks import a_room, in_zone, open_day, weekly
from tournament.models import Staff, Tournament

DAY = 86_400_000


@pytest.fixture
def api(api):
    in_zone(api, "UTC")
    return api


def names(events):
    return [event["name"] for event in events]


def lobby(api):
    return api.get("/public/tournaments")["tournaments"]


def finished(api, name, **options):
    event = api.create(name, **options)
    event.do("end")
    return event


def copies(event, count, ended):
    """Adds so many past events by their rows, one every eight hours up to `ended`."""
    row = Tournament.objects.values().get(pk=event.id) | {"id": None}
    at = [ended - n * DAY // 3 for n in range(count)]
    Tournament.objects.bulk_create(Tournament(**row | {"starts_at": t - 1, "finished_at": t}) for t in at)


def test_today_is_what_is_open_or_starts_today_and_the_rest_is_for_later(api, time):
    api.create("Undated")
    assert api.get("/today")["has_calendar"] is False
    for name, at in (("Overdue", "13T19:00"), ("Tonight", "15T23:59"), ("Tomorrow", "16T00:00")):
        api.create(name, starts_at=f"2027-01-{at}:00Z")
    api.create("Seating early", starts_at="2027-01-20T19:00:00Z").do("open-seating")
    api.create("Called off", starts_at="2027-01-22T19:00:00Z").do("cancel", reason="Snow")
    weekly(api, api.seated(2, name="Running"), name="Nightly", weekdays=[4, 5, 6], time="23:00")
    today = api.get("/today")
    assert names(today["events"]) == ["Running", "Overdue", "Undated", "Nightly", "Tonight", "Seating early"]
    assert (names(today["later"]), today["has_calendar"], today["first_weekday"]) == (["Tomorrow"], True, 7)
    assert names(lobby(api)) == ["Overdue", "Undated", "Running", "Tonight", "Seating early"]
    time.passes(minutes=17 * 60)
    assert [one["day"] for one in api.get("/today")["events"] if one["schedule"]] == ["2027-01-15", "2027-01-16"]
    assert "Tomorrow" in names(lobby(api))


def test_an_open_event_never_drops_off_the_list_or_the_lobby(api, time):
    running = api.seated(3, name="Running")
    copies(finished(api, "Later"), 250, time.now)
    Tournament.objects.exclude(pk=running.id).update(finished_at=time.now)
    listed = api.get("/tournaments")["tournaments"]
    assert [event["id"] for event in listed] == [*range(running.id + 251, running.id + 51, -1), running.id]
    assert names(lobby(api)) == ["Running", *["Later"] * 50]


def test_the_lobby_gives_each_event_the_figures_of_its_own_board(api):
    main = api.create("Main", buy_in=1000, guarantee=50_000)
    events = [main, api.seated(4, 3, flight_of=main.id), api.seated(5, flight_of=main.id), api.seated(2, buy_in=7)]
    for event, shown in zip(events, lobby(api), strict=True):
        board = event.public("board") | {"digits": 2}
        assert shown == {name: board[name] for name in shown}
    assert api.get("/today")["events"][-1]["entry_count"] == 12


def test_past_events_are_paged_and_found_by_name_or_date(api, time):
    copies(finished(api, "Nightly"), 25, time.now - DAY)
    finished(api, "Été à Nice 100%"), api.create("Nightly, still open")
    pages = [api.get(f"/past-events?page={page}") for page in (1, 2, 3, 4)]
    assert [(page["page"], len(page["events"]), page["total"]) for page in pages] == [
        (1, 12, 27),
        (2, 12, 27),
        *[(3, 3, 27)] * 2,
    ]
    assert len({event["tournament"] for page in pages for event in page["events"]}) == 27
    assert pages[0]["events"][0]["name"] == "Été à Nice 100%"
    totals = {"nice ETE": 1, "%25": 1, "_": 0, "night": 26, "2027-01": 27, "night 2027-01-13": 3, "2026": 0, "%00": 0}
    assert {q: api.get(f"/past-events?q={q}")["total"] for q in totals} == totals


def test_the_calendar_warns_where_overlapping_fields_need_more_tables_than_the_room_has(api):
    room = a_room(api, 6)

    def warnings():
        shown = api.get("/calendar?from=2027-01-19&to=2027-01-20")
        short = [event["name"] for event in shown["events"] if event["short_of_tables"]]
        return [(one["at"][8:16], one["needed"], one["tables"], one["events"]) for one in shown["shortages"]], short

    weekly(api, finished(api, "Model", room=room, expected=36, late_registration=6))
    api.create("Noon", room=room, expected=54, starts_at="2027-01-19T09:00:00Z")
    api.create("Elsewhere", room=a_room(api, 1, "Annex"), expected=9, starts_at="2027-01-19T19:00:00Z")
    api.create("Its own tables", expected=900, starts_at="2027-01-19T19:00:00Z")
    side = api.create("Side", room=room, expected=18, starts_at="2027-01-19T20:00:00Z")
    assert warnings() == ([], [])
    side.register(*map(str, range(19)))
    assert warnings() == ([("19T20:00", 7, 6, ["Tuesday Turbo", "Side"])], ["Tuesday Turbo", "Side"])
    side.do("cancel", reason="No room")
    api.create("Monday late", room=room, expected=50, late_registration=6, starts_at="2027-01-18T23:30:00Z")
    api.create("Small hours", room=room, starts_at="2027-01-19T00:30:00Z")
    assert warnings() == ([("19T00:30", 7, 6, ["Monday late", "Small hours"])], ["Small hours"])


def test_an_event_in_play_counts_by_those_left_and_a_past_day_has_no_warning(api, time):
    room = a_room(api, 3)
    cash = api.seated(9, 9, room=room, name="Undated", expected=27)
    api.create("Soon", room=room, expected=18, starts_at="2027-01-15T08:10:00Z")
    api.create("Long ago", room=room, expected=99, starts_at="2027-01-02T19:00:00Z")
    [shortage] = api.get("/calendar?from=2027-01-01")["shortages"]
    assert (shortage["needed"], shortage["events"]) == (4, ["Undated", "Soon"])
    cash.play_down_to(9)
    assert api.get("/calendar?from=2027-01-01")["shortages"] == []


READS = (
    *("/today", "/calendar?from=2027-01-01&to=2027-02-11", "/schedules", "/past-events", "/tournaments"),
    *("/past-events?q=night", "/public/tournaments", "/public/schedule?from=2027-01-01", "/public/schedule.ics"),
)


def test_five_thousand_past_events_cost_no_more_queries_than_five_and_no_scan(api, time):
    def costs():
        found = {}
        for path in ("/", "/t/", *(f"/api/v1{read}" for read in READS)):
            with connection.execute_wrapper(cost := Cost()):
                assert browser.get(path).status_code == 200
            found[path] = cost.queries, [step for step in cost.plans if step.startswith("SCAN tournament_tournament")]
        return found

    browser = Client()
    staff = api.post("/staff/save", name="Sam", role="floor", password="river-card-2am")["staff"]
    browser.force_login(Staff.objects.get(pk=staff), "django.contrib.auth.backends.ModelBackend")
    past = finished(api, "Nightly", room=a_room(api, 6), levels=levels(20))
    schedule = weekly(api, past)
    copies(past, 4, time.now - DAY)
    few = costs()
    copies(past, 4995, time.now)
    open_day(api, schedule, "2027-01-19"), api.seated(3), api.seated(4), weekly(api, past, weekdays=[5])
    assert costs() == {path: (queries, []) for path, (queries, _scans) in few.items()}
