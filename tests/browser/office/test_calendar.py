"""The home page, its calendar, and weekly events."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import OFFLINE, PHONE, dialog, double_tap, follow, press, said, settled, submit, tap, tick
from tests.support.weeks import a_room, in_zone, listed, weekly


def ahead(room, days):
    return date.fromisoformat(room.api.get("/today")["today"]) + timedelta(days=days)


def on(page, day):
    return page.locator(f'.days > [data-about="{day}"]')


def test_a_simple_room_has_no_calendar_and_finds_old_events_once_they_are_many(room):
    room.api.create("Été Classic").do("end")
    page = room.staff("/")
    expect(page.locator("main h2:visible")).to_have_text(["Today", "Finished"])
    expect(page.locator("main :is(button, input):visible")).to_have_count(0)
    for number in range(13):
        room.api.create(f"Nightly {number}").do("end")
    page.reload()
    expect(page.locator(".events .name").first).to_have_text("Nightly 12")
    press(page, "Older")
    expect(page.locator(".events .name")).to_have_text(["Nightly 0", "Été Classic"])
    page.get_by_role("searchbox").press_sequentially("ete")
    expect(page.locator(".events .name")).to_have_text(["Été Classic"])
    tap(page.get_by_role("link", name="Été Classic"), page)
    page.wait_for_url("**/floor"), page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("ete")
    page.get_by_role("searchbox").fill("omaha")
    expect(page.get_by_text("None matches.")).to_be_visible()


def test_a_director_repeats_an_event_changes_it_skips_a_day_and_removes_it(room):
    in_zone(room.api, "Asia/Tokyo")
    first, second = ahead(room, 2), ahead(room, 9)
    model = room.api.create("Deepstack", buy_in=10_000, fee=1_500, starts_at=f"{first}T14:30:00+09:00")
    page = room.staff("/")
    follow(page, "Weekly events"), press(page, "New weekly event…")
    dialog(page).get_by_label("Name").fill("Major <b>")
    dialog(page).get_by_label("Settings from").select_option(index=1)
    expect(dialog(page).get_by_label(f"{first:%a}")).to_be_checked()
    assert violations(page) == []
    submit(page)
    row = page.locator(".weeklies > li")
    expect(row).to_contain_text(re.compile(rf"Major <b>{first:%A} at 2:30\sPM.*\$115 · 20,000 chips"))

    def coming():
        return [(one["starts_at"][:16], one["name"], one["price"]) for one in listed(room.api, first, ahead(room, 60))]

    press(row, "Edit…")
    when = {"weekdays": [first.isoweekday()], "first_day": str(second), "time": "20:00"}
    room.api.post("/schedules/save", schedule=1, name="Major", **when)
    submit(page, last_day=ahead(room, 16))
    model.do("stakes", fee=2_000)
    press(row, "Settings…"), dialog(page).get_by_label("Settings from").select_option(index=1), submit(page)
    press(row, "Skip a day…"), dialog(page).get_by_label("Day").select_option(index=1), submit(page)
    own = (f"{first}T05:30", "Deepstack", 12_000)
    assert coming() == [own, (f"{ahead(room, 16)}T11:00", "Major", 12_000)]
    tap(row.get_by_role("button", name="Put back"), page)
    expect(said(page)).to_contain_text("is on again.")

    follow(page, "Calendar"), press(page, "Next week")
    tap(on(page, second).get_by_role("button", name="Major"), page), press(page, "Skip this day")
    expect(on(page, second)).not_to_contain_text("Major")
    press(said(page), "Undo")
    tap(on(page, second).get_by_role("button", name="Major"), page), press(page, "Edit every week…")
    tick(dialog(page).get_by_label(f"{ahead(room, 10):%a}")), submit(page, name="Twice")
    tap(on(page, ahead(room, 10)).get_by_role("button", name="Twice"), page), press(page, "Change this day")
    page.wait_for_url("**/settings"), page.go_back()
    expect(on(page, ahead(room, 10)).get_by_role("link", name="Twice")).to_be_visible()

    follow(page, "Weekly events"), press(row, "Remove…")
    expect(dialog(page)).to_contain_text("Open already, and staying as they are:")
    submit(page)
    assert coming() == [own, (f"{ahead(room, 10)}T11:00", "Twice", 12_000)]


def test_a_cashier_sells_a_later_day_from_a_phone_in_two_taps(room):
    room.expected.append("409")
    skipped, day = ahead(room, 4), ahead(room, 5)
    days = {"weekdays": [skipped.isoweekday(), day.isoweekday()], "first_day": str(skipped), "last_day": str(day)}
    schedule = weekly(room.api, name="Sunday Major", **days)
    page = room.staff("/", PHONE, role="cashier")
    tap(on(page, skipped).get_by_role("button", name="Sunday Major"), page)
    expect(dialog(page).locator(".menu button")).to_have_text(["Sell entries"])
    assert violations(page) == []
    room.api.post("/schedules/skip", schedule=schedule, day=str(skipped))
    press(page, "Sell entries")
    expect(said(page)).to_contain_text("Sunday Major is not on the schedule for")
    expect(on(page, skipped)).not_to_contain_text("Sunday Major")

    tap(on(page, day).get_by_role("button", name="Sunday Major"), page)
    double_tap(page.get_by_role("button", name="Sell entries"))
    [opened] = [one["tournament"] for one in listed(room.api, day, day)]
    page.wait_for_url(f"**/event/{opened}/desk")
    page.goto("/")
    later = page.locator("section", has_text="On sale for later days")
    expect(later.get_by_role("link", name="Sunday Major")).to_contain_text("$115 · 0 entries")


def test_the_month_warns_of_too_few_tables_and_offers_a_new_event_on_a_day(room):
    room.expected += OFFLINE
    day, hall = (ahead(room, 0).replace(day=1) + timedelta(days=70)).replace(day=10), a_room(room.api, 4, "Hall")
    for name, hour in (("Early", 18), ("Late", 19)):
        room.api.create(name, room=hall, expected=27, late_registration=6, starts_at=f"{day}T{hour}:00:00+09:00")
    in_zone(room.api, "Asia/Tokyo")
    page = room.staff("/")
    press(page, "Month")
    expect(page.locator(".month")).to_be_visible()
    settled(page.get_by_label("Next month")).press("Enter")
    expect(on(page, day - timedelta(days=20))).to_be_visible()
    expect(settled(page.get_by_label("Next month"))).to_be_focused()
    page.keyboard.press("Space")
    warning = re.compile(r"At 7:00\sPM, 6 tables are needed for Early and Late\. Hall has 4\.")
    expect(page.locator(".calendar .problem")).to_contain_text(warning)
    expect(on(page, day).get_by_text("Short of tables", exact=True)).to_have_count(2)
    heading = page.locator(".weekdays > *", has_text=f"{day:%a}").bounding_box()
    assert abs(heading["x"] - on(page, day).bounding_box()["x"]) < 1
    assert violations(page) == []

    page.context.set_offline(True), press(page, "Next month")
    expect(said(page)).to_contain_text("The server did not answer.")
    page.context.set_offline(False)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    tap(on(page, day).get_by_role("button"), page)
    expect(page.locator(".week > li").first).to_contain_text("Early")
    tap(on(page, day).get_by_role("link", name="New tournament on"), page)
    expect(page.get_by_label("Starts")).to_have_value(re.compile(f"^{day}T"))
