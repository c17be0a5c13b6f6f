"""One gesture, one action, on the other pages that staff use."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.double_taps import double_tap_everything, walks
from tests.support.leagues import league, night
from tests.support.people import record
from tests.support.weeks import weekly
from tournament.pages.office import EVENT_PAGES, VENUE_PAGES

PAGES = [*(f"/event/{{id}}/{name}" for name in EVENT_PAGES if name != "floor"), *(f"/house/{n}" for n in VENUE_PAGES)]
LINKS_ONLY = ("/house/events", "/house/import", "/house/status", "/event/{id}/paper")
_serial = count()


@pytest.mark.parametrize("path", walks(PAGES, always=("/event/{id}/desk",)))
def test_every_button_acts_once(room, path):
    def scene(page):
        event = room.api.seated(5, buy_in=10_000, rebuy={"price": 100, "chips": 100})
        event.do("prizes", prizes=[20_000, 12_000, 8000, 6000, 4000]), event.bust("1-4"), event.bust("1-5")
        event.do("confirm", entry=event.id_of("1-5"))
        if path.endswith("rooms"):
            room.api.post("/rooms/save", name=f"Hall {next(_serial)}", tables=[{"number": 1}])
        if path.endswith("weekly") and not room.api.get("/schedules")["schedules"]:
            weekly(room.api, event)
        if path.endswith("staff"):
            room.api.post("/tokens/create", name=f"Feed {next(_serial)}", role="floor")
        if path.endswith("submission"):
            event.play_down_to(1)
        page = page or room.staff("/")
        query = {"/house/player": f"?id={record(event, '1-1')}", "/house/submission": f"?tournament={event.id}"}
        if path.endswith("league"):
            query[path] = f"?id={league(room.api, event, night(room.api, 'Ana', 'Ben'))}"
        page.goto(path.format(id=event.id) + query.get(path, ""))
        expect(page.locator("main > *").first).to_be_visible()
        expect(page.locator("[data-loading]")).to_have_count(0)
        if path.endswith("staff"):  # the test's own token must not be revoked
            page.get_by_role("row").filter(has_text="Revoke…").first.evaluate("(row) => row.remove()")
        if path.endswith("desk"):
            page.keyboard.type(f"{event.id}.1.")
            expect(page.get_by_role("button", name="Rebuy").first).to_be_visible()
        return page, event

    assert bool(double_tap_everything(room, scene)) == (path not in LINKS_ONLY)
