"""The public schedule and results, on the server and as a static site."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.api import levels
from tests.support.guests import NOON, read, words
from tests.support.weeks import in_zone, open_day, weekly
from tournament.exports import static_site
from tournament.live.giving_way import GivingWay
from tournament.models import Tournament
from tournament.views.public import results

MARKUP = "<script>x</script>"


@pytest.fixture(autouse=True)
def _in_los_angeles(api):
    in_zone(api, "America/Los_Angeles")


def played(api, name="Last night", **options):
    event = api.seated(4, name=name, buy_in=10_000, payouts={"places": 2}, **options)
    event.bust("1-4"), event.bust("1-3"), event.bust("1-2")
    return event


def copied(event, count):
    row = Tournament.objects.values().get(pk=event.id) | {"id": None, "playing": 0}
    Tournament.objects.bulk_create(
        Tournament(**row | {"finished_at": row["finished_at"] - n - 1}) for n in range(count)
    )


def site(api):
    with ZipFile(BytesIO(api.request("GET", "/site.zip").getvalue())) as files:
        return {name: files.read(name) for name in files.namelist()}


def test_the_schedule_gives_each_events_terms_on_the_venues_clock(api):
    terms = {"buy_in": 10_000, "fee": 1_500, "bounty": 2_500, "guarantee": 500_000, "late_registration": 2}
    schedule = weekly(api, api.create(levels=levels(20, 20, -10, 15), reservations=9, **terms))
    api.create(MARKUP, starts_at=NOON).do("cancel", reason="Snow")
    page = read("/t/schedule")
    assert f"Friday, January 15, 2027 4:00 AM {MARKUP} Cancelled Tuesday" in page
    assert (
        "Tuesday, January 19, 2027 7:00 PM Tuesday Turbo Reserve Tuesday Turbo, Tuesday, January 19, 2027 "
        "Entry $140 Guarantee $5,000 Stack 20,000 Levels 20/15 min Registration Until 7:50 PM after level 2"
    ) in page
    later = read("/t/schedule?from=2027-01-29")
    assert ("February 2" in page, "February 2" in later, "Reserve" in later) == (False, True, False)
    address = f"/t/weekly/{schedule}/2027-01-19"
    assert "2 200 400 20 Break 10 3 400 800 15" in read(address)
    open_day(api, schedule, "2027-01-19").do("settings", name="Moved", starts_at="2027-01-21T03:00:00Z")
    assert "Moved Wednesday, January 20, 2027, 7:00 PM" in read(address)


def test_an_event_that_plays_past_midnight_stays_on_the_schedule_until_it_ends(api, time):
    event = api.create("Late", starts_at=NOON)
    event.register("Ana", "Ben"), event.do("start")
    time.passes(25 * 60)
    assert "Late Running" in read("/t/schedule")
    event.bust("Ben")
    assert "Late" not in read("/t/schedule")


@pytest.mark.parametrize(
    "path",
    [
        *("schedule?from=soon", "schedule?from=9999-12-31", "weekly/1/2027-01-20", "weekly/1/2027-02-30"),
        *("results?page=0", "results?page=2", "results?page=²", f"{'9' * 30}/details", f"{'9' * 30}/results"),
        *(f"weekly/{'9' * 30}/2027-01-19", "reservation/none", "reservation/none/qr.svg"),
    ],
)
def test_a_wrong_address_is_not_found(api, path):
    weekly(api)
    assert Client().get(f"/t/{path}").status_code == 404


def test_only_the_embedded_page_may_be_framed(api):
    event = api.create(starts_at=NOON, reservations=5)
    embedded = Client().get("/t/schedule/embed")
    assert "X-Frame-Options" not in embedded
    assert "frame-ancestors" not in embedded["Content-Security-Policy"]
    assert event.state()["name"] in embedded.text
    for path in ("/t/schedule", f"/t/{event.id}/details", "/t/results", "/t/", "/login"):
        page = Client().get(path)
        assert page["X-Frame-Options"] in ("DENY", "SAMEORIGIN")
        assert "frame-ancestors 'self'" in page["Content-Security-Policy"]


def test_the_archive_has_the_finished_with_their_places_and_hides_the_anonymous(api):
    event = played(api)
    called_off, running = api.seated(2, name="Called off"), api.seated(2, name="Running")
    called_off.do("cancel", reason="Snow")
    api.seated(2, name="Never dealt", start=False).do("end")
    assert "Never dealt" not in read("/t/results")
    assert read("/t/results").endswith("Last night Fri, Jan 15, 2027 Won by 1-1 Entries 4 Prize pool $400")
    prizes = [f"${row['prize'] // 100}" for row in event.public("results")["results"][:2]]
    assert read(f"/t/{event.id}/results").endswith(f"1 1-1 {prizes[0]} 2 1-2 {prizes[1]} 3 1-3 4 1-4")
    winner = event.id_of("1-1")
    event.do("rename", entry=winner, name="Secret Sam", anonymous=True)
    everything = read("/t/results") + read(f"/t/{event.id}/results") + str(site(api).values())
    assert (everything.count(f"Player {winner}"), "Secret Sam" in everything) == (4, False)
    assert "This event was cancelled" in read(f"/t/{called_off.id}/results")
    assert Client().get(f"/t/{running.id}/results").url == f"/t/{running.id}"


def test_flights_are_one_event_in_the_archive(api):
    main = api.create("Main", buy_in=10_000)
    flights = [api.seated(3, name=name, flight_of=main.id) for name in ("Day 1A", "Day 1B")]
    for flight in flights:
        flight.bust("1-3")
        flight.do("bag", stacks=[{"entry": entry, "stack": 30_000} for entry in flight.ids("1-1", "1-2")])
    assert "No event has finished yet" in read("/t/results")
    main.do("gather"), main.do("start"), main.play_down_to(1)
    assert re.search(r"Results Main [^$]* Entries 6 Prize pool \$600$", read("/t/results"))
    page = read(f"/t/{flights[0].id}/results")
    assert ("Starting flights Day 1A, Day 1B" in page, page.count("1-3")) == (True, 2)


def test_long_lists_give_way_to_play_between_their_rows(api, monkeypatch):
    weekly(api, weekdays=[1, 2, 3, 4, 5, 6, 7])
    event, pauses = played(api), []
    monkeypatch.setattr(GivingWay, "pause_the_thread", lambda self: pauses.append(1))
    for path, fewest in {
        "/t/schedule": 14,
        "/api/v1/public/tournaments": 2,
        f"/t/{event.id}/details": len(event.state()["levels"]),
        f"/t/{event.id}/results": 4,
        "/api/v1/public/schedule": 2 * 28,  # as each is found, and as it is written
    }.items():
        pauses.clear()
        read(path)
        assert len(pauses) >= fewest, path


def test_queries_do_not_grow_with_past_events(api):
    weekly(api)
    event = played(api)

    def counts():
        paths = ("/t/schedule", "/t/schedule/embed", "/t/results", f"/t/{event.id}/results", f"/t/{event.id}/details")
        with CaptureQueriesContext(connection) as queries:
            for path in paths:
                read(path)
        return len(queries)

    copied(event, 4)
    few = counts()
    copied(event, 4995)
    assert counts() == few
    assert read("/t/results?page=100").endswith("Newer Page 100 of 100")


def test_the_static_site_stands_alone_and_keeps_an_events_name_for_life(api, time, monkeypatch):
    monkeypatch.setattr(results, "PLACES_A_PAGE", 3)
    schedule = weekly(api, api.create(reservations=5), name=MARKUP, last_day="2027-01-31")
    old = played(api)
    files = site(api)
    tuesday = f"weekly-{schedule}-2027-01-19.html"
    assert {name for name in files if "/" not in name} == {
        *("index.html", "embed.html", "results.html", "schedule.ics", "icon.svg"),
        *(f"event-{old.id}.html", f"event-{old.id}-page-2.html", tuesday, f"weekly-{schedule}-2027-01-26.html"),
    }
    for name, page in files.items():
        if name.endswith(".html"):
            assert set(re.findall(r'(?:href|src)="([^"]*)"', page.decode())) <= set(files), name
            assert not re.search(rb"<script|<form|Reserve", page), name
    assert {f"fonts/{font.decode()}" for font in re.findall(rb'\.\./fonts/([^"]+)', files["css/fonts.css"])} < set(
        files
    )
    assert files["schedule.ics"].count(b"BEGIN:VEVENT") == 2
    assert words(files[f"event-{old.id}-page-2.html"].decode()).endswith("4 1-4 Higher places Page 2 of 2")
    assert "Structure" in words(files[tuesday].decode())
    event = open_day(api, schedule, "2027-01-19")
    event.register("Ana", "Ben"), event.do("start"), event.bust("Ben")
    assert words(site(api)[tuesday].decode()).endswith("1 Ana 2 Ben")


def test_the_static_site_lists_every_event_and_gives_places_for_the_latest(api, monkeypatch):
    monkeypatch.setattr(static_site, "MOST_RESULTS", 3)
    latest = played(api)
    copied(latest, 59)
    files = site(api)
    lists = files["results.html"] + files["results-2.html"]
    assert lists.count(b"Last night") == 60
    linked = {name.decode() for name in re.findall(rb'href="(event-[^"]+)"', lists)}
    assert linked == {name for name in files if name.startswith("event-")}
    assert linked == {f"event-{latest.id + n}.html" for n in range(3)}
