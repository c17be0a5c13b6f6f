"""The floor reads back through a tournament's log."""

from playwright.sync_api import expect

from tests.browser.chromium import press, settled


def test_the_log_follows_play_shows_older_events_once_each_and_filters(room):
    event = room.api.seated(3)
    for number in range(110):
        event.do("message", text=f"Notice {number}.")
    page = room.staff(f"/event/{event.id}/log")
    notices = page.get_by_role("cell", name="Notice ")
    expect(notices).to_have_count(100)
    event.do("message", text="Notice 110.")
    expect(notices.first).to_contain_text("Notice 110.")
    settled(page.get_by_role("button", name="Show older")).dblclick()
    expect(notices).to_have_count(111)
    page.get_by_label("Table", exact=True).fill("99")
    press(page, "Filter")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
