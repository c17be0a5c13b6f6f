"""Every page passes all of axe's rules. The staff's pages and their dialogs are checked in double_taps.py too."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import PHONE, UPRIGHT, WALL, panel, press
from tests.support.leagues import league, night
from tournament.pages.office import EVENT_PAGES, VENUE_PAGES

WALLS = ("clock", "seats", "list", "prizes", "leaders")
PRINTOUTS = ("receipts?for=1", "tickets?for={entry}", "moves", "structure", "by-name", "by-table", "emergency")


def in_play(room):
    event = room.api.seated(6, 4, buy_in=10_000, hold_breaking=True)
    event.bust("1-6"), event.bust("2-4"), event.do("call", table=1), event.do("message", text="Dinner at eight")
    event.do("count", stacks=[{"entry": event.id_of("1-1"), "stack": 31_000}])
    return event


def faults_of(page, *paths):
    found = {}
    for path in paths:
        page.goto(path)
        expect(page.locator("main > *").first).to_be_attached()
        expect(page.locator("[data-loading]")).to_have_count(0)
        found[path] = violations(page)
    return {path: faults for path, faults in found.items() if faults}


def test_the_pages_at_the_door(room):
    room.expected += ["404", "403"]
    page = room.open("/pair", PHONE)
    welcome = re.search("/welcome/.*", room.server.link("welcome"))[0]
    assert faults_of(page, welcome, "/nowhere", "/t/999", "/pair") == {}
    page.get_by_label("Code").fill("WRONG"), press(page, "Pair")
    expect(page.get_by_role("alert")).to_contain_text("That code is wrong")
    assert violations(page) == []
    assert faults_of(room.staff("/", role="cashier"), "/house/staff", "/login") == {}


def test_the_staffs_pages_on_a_phone_and_the_printouts(room):
    event = in_play(room)
    page = room.floor(event, PHONE)
    expect(panel(page, "1-1")).to_be_visible()
    assert violations(page) == []
    own = [*EVENT_PAGES, *(f"print/{name}".format(entry=event.id_of("1-1")) for name in PRINTOUTS)]
    paths = [*(f"/event/{event.id}/{name}" for name in own), *(f"/house/{name}" for name in VENUE_PAGES)]
    paths[paths.index("/house/player")] += f"?id={event.entry('1-1')['player']}"
    spring = league(room.api, event, night(room.api, "Ana", "Ben"), qualifiers=1)
    paths[paths.index("/house/league")] += f"?id={spring}"
    assert faults_of(page, *paths) == {}


def test_the_public_pages_and_the_tablet_in_play_and_at_the_end(room):
    event = in_play(room)
    wall, phone, tablet = room.open("/t/", WALL), room.open("/t/", PHONE), room.tablet(event, 1, UPRIGHT)
    assert faults_of(wall, "/t/", *(f"/t/{event.id}/{view}" for view in WALLS)) == {}
    assert faults_of(phone, f"/t/{event.id}#{event.id_of('1-1')}") | faults_of(tablet, "/tablet") == {}
    event.play_down_to(1)
    assert faults_of(wall, f"/t/{event.id}/clock", f"/t/{event.id}") | faults_of(tablet, "/tablet") == {}
    assert (
        faults_of(room.staff("/"), *(f"/event/{event.id}/{name}" for name in ("floor", "desk", "places", "money")))
        == {}
    )
