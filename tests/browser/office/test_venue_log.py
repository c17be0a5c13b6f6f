"""A director finds out who changed what in the venue."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PASSWORD, PHONE, audit, press, settled, submit


def test_a_change_on_the_staff_page_shows_in_the_venues_log(room):
    page = room.staff("/house/staff", name="Owen")
    press(page, "Add…"), submit(page, name="Noor", role="Director", password=PASSWORD)
    expect(page.get_by_role("row", name="Noor")).to_be_visible()
    page.get_by_role("link", name="Log", exact=True).click()
    expect(page.get_by_role("row", name="Added Noor to the staff, as director.")).to_contain_text("Owen")
    room.api.post("/players/save", name="<b>Rosa</b>")
    press(page, "Refresh")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Added <b>Rosa</b> to the player file.")
    assert audit(page) == []


def test_older_events_are_shown_once_each_on_a_phone(room):
    for number in range(130):
        room.api.post("/players/save", name=f"Player {number}")
    page = room.staff("/house/log", PHONE)
    settled(page.get_by_role("button", name="Show older")).dblclick()
    expect(page.get_by_text("Added Player 0 to")).to_have_count(1)
    expect(page.get_by_text("Added Player ")).to_have_count(130)
    latest = page.get_by_role("row", name="Added Player 129")
    expect(latest.get_by_role("cell", name=re.compile(r"\d:\d\d"))).to_be_visible()
    assert latest.get_by_role("cell", name="Added Player 129").bounding_box()["width"] > 250
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
