"""Selling an event ahead, opening its seating, and calling one off."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, double_tap, follow, press, said, submit, todo
from tests.support.api import Event
from tests.support.guests import Guest


def test_a_dated_event_from_the_venues_time_zone_to_its_start(room):
    page = room.staff("/house/venue")
    page.get_by_label("Time zone").select_option(label="America/New York")
    page.get_by_label("Currency").select_option("CAD")
    with page.expect_navigation():
        press(page, "Save")
    expect(said(page)).to_contain_text("Saved.")
    page.goto("/house/new?day=2037-03-08")
    expect(page.get_by_label("Starts")).to_have_value("2037-03-08T19:00")
    expect(page.get_by_label("Tables to open")).to_be_hidden()
    page.get_by_label("Name", exact=True).fill("Sunday Major")
    page.get_by_label("Buy-in, to the pool").fill("200")
    page.get_by_label("Starts").fill("2017-03-08T19:00")
    press(page, "Create")
    expect(dialog(page)).to_contain_text("Mar 8, 2017, 7:00")
    press(dialog(page), "Cancel")
    page.get_by_label("Starts").fill("2037-03-08T19:00")
    assert audit(page) == []
    press(page, "Create")
    expect(dialog(page)).to_contain_text("More than a year away?")
    press(dialog(page), "Keep that start")
    expect(page.get_by_role("heading", name="Starts Sun, Mar 8, 2037")).to_be_visible()
    event = Event(room.api, int(re.search(r"/event/(\d+)", page.url)[1]))
    assert (event.state()["starts_at"], event.state()["currency"]) == ("2037-03-08T23:00:00.000Z", "CAD")

    phone = room.open(f"/t/{event.id}", PHONE, timezone_id="Asia/Tokyo")
    expect(phone.locator(".clock")).to_contain_text(re.compile(r"Starts Mar 8, 2037, 7:00\sPM"))
    follow(page, "Settings")
    form = page.locator("section", has_text="When and where")
    form.get_by_label("Starts").fill("2037-03-08T14:00")
    form.get_by_label("Players at a table").fill("6")
    form.get_by_label("Currency").select_option("JPY")
    stakes = page.locator("section", has_text="Stakes")
    stakes.get_by_label("House fee").fill("25")
    page.evaluate("localStorage.clear()")  # as another tab does to a draft, when it saves the same form
    press(form, "Save"), press(dialog(page), "Keep that start")
    expect(said(page)).to_contain_text("Starts; Players at a table; Currency")
    expect(page.get_by_label("Buy-in, to the pool")).to_have_value("200")
    expect(stakes).to_contain_text("It has not been saved.")
    expect(stakes.get_by_label("House fee")).to_have_value("25")
    press(form, "Save")
    expect(said(page)).to_contain_text("Nothing has changed.")
    event.register(*(f"Player {n}" for n in range(10)))
    expect(phone.locator(".figures")).to_contain_text("¥2,000")
    phone.get_by_label("Find my seat").fill("Player 7")
    expect(phone.locator(".found")).to_contain_text("Seats are drawn before the start.")

    follow(page, "Floor")
    expect(todo(page)).to_contain_text("10 players have entered.")
    press(todo(page), "Open seating…")
    expect(dialog(page)).to_contain_text("It does not start until Mar 8, 2037, 2:00")
    assert audit(page) == []
    double_tap(dialog(page).get_by_role("button", name="Open seating"))
    expect(todo(page)).to_contain_text("10 players are seated.")
    assert event.sizes() == {1: 5, 2: 5}
    press(todo(page), "Start")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_cancelling_and_refunding(room):
    event = room.api.seated(3, name="Turbo", currency="USD", buy_in=5000, fee=500, rebuy={"price": 2000, "chips": 10})
    event.do("rebuy", entry=event.id_of("1-1"), tender="card")
    tablet, phone = room.tablet(event, 1), room.open(f"/t/{event.id}#{event.id_of('1-1')}", PHONE)
    page = room.floor(event)
    press(page, "More…")
    press(dialog(page), "Cancel the tournament…")
    assert audit(page) == []
    submit(page, reason="Power cut")
    expect(todo(page)).to_contain_text("The tournament was cancelled.")
    expect(tablet.get_by_text("The tournament is cancelled")).to_be_visible()
    expect(phone.locator(".where")).to_have_text("Cancelled. Refunds are at the desk.")

    desk = room.staff(f"/event/{event.id}/money", PHONE, role="cashier")
    expect(desk.locator("section", has_text="Refunds").locator("th")).to_have_text(["Player", "Owed"])
    press(desk, "Refund…")
    expect(dialog(desk)).to_contain_text("It goes back as it was paid: Card $20 and Cash $55.")
    assert audit(desk) == []
    double_tap(dialog(desk).get_by_role("button", name="Refund", exact=True))
    expect(said(desk)).to_contain_text("Refunded $75 to 1-1.")
    press(said(desk), "Print slip")
    slips = desk.wait_for_function("() => window.printed").json_value()[0]
    assert ("$20" in slips, "$55" in slips) == (True, True)
    expect(desk.get_by_role("button", name="Refund…")).to_have_count(2)
    assert event.get("money")["owed"] == 11_000


def test_deleting_an_event_that_nobody_has_entered(room):
    event = room.api.create("Made twice", starts_at="2037-03-08T19:00:00Z", reservations=1)
    for name in ("Ana Ruiz", "Ben Okafor"):
        Guest(name, api=room.api).reserves(event)
    page = room.staff(f"/event/{event.id}/settings", PHONE)
    press(page, "Delete the tournament…")
    expect(dialog(page)).to_contain_text("2 guests have reserved")
    press(dialog(page), "Delete")
    expect(page.get_by_role("heading", name="Today")).to_be_visible()
    assert room.api.request("GET", event.path).status_code == 404
