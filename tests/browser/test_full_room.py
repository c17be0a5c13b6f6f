"""A computer that allows few connections, as the director and a player meet it."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, Room, audit, press
from tests.site.knocking import LIMITED, TURNED_AWAY, knock


def test_the_floor_and_a_big_screen_load_in_a_full_room_and_the_floor_is_told_why_phones_do_not(browser, deadbutton):
    server = deadbutton(prelude=LIMITED).start()
    room = Room(browser, server)
    event = room.api.seated(6)
    phones = [knock(server, f"public/tournaments/{event.id}/phone") for _phone in range(150)]
    assert TURNED_AWAY in {phone.recv(12) for phone in phones}
    expect(room.wall(event, "seats").locator("main")).to_contain_text("1-6")
    floor = room.floor(event, PHONE)
    alerts = floor.locator("#alerts")
    expect(alerts).to_contain_text("allows only about 99 connections, so spectators are being turned away")
    assert audit(floor) == []
    press(alerts, "Hide")
    expect(alerts).to_be_empty()
    expect(room.staff("/house/status").locator("main")).to_contain_text("spectators are being turned away")
    for phone in phones:
        phone.close()
    assert room.close() == []
