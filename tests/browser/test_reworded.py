"""Sockets speak English, and each page words what they send in its own language."""

from playwright.sync_api import expect

from tests.browser.chromium import UsualRoom
from tests.support.pseudo import PSEUDO, prelude, pseudo


def test_pages_show_a_sockets_reasons_names_and_events_in_their_own_language(browser, deadbutton):
    room = UsualRoom(browser, deadbutton(prelude=prelude()).start())
    event = room.api.seated(3)
    entry = event.id_of("1-3")
    event.do("rename", entry=entry, name="1-3", anonymous=True)
    tablet = room.tablet(event, 1)
    tablet.goto(f"/tablet?lang={PSEUDO}")
    floor = room.staff(f"/event/{event.id}/floor?lang={PSEUDO}")
    wall = room.open(f"/t/{event.id}/list?lang={PSEUDO}")
    expect(wall.locator("main")).to_contain_text(f"{pseudo('Player')} {entry}")
    event.bust("1-2")
    expect(floor.locator("ol.latest")).to_contain_text(pseudo("1-2 is out at table 1."))
    expect(tablet.locator(".reason").first).to_contain_text(pseudo("gets the first card"))
    expect(tablet.locator(".reason").first).not_to_contain_text("%")
    assert room.close() == []
