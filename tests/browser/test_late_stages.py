"""What a director can bring in as the field shrinks: smaller tables, and the shot clock."""

from itertools import combinations

from playwright.sync_api import expect

from tests.browser.chromium import (
    OFFLINE,
    PHONE,
    TABLET,
    UPRIGHT,
    WiFi,
    audit,
    dialog,
    double_tap,
    eventually,
    panel,
    press,
    said,
    seat,
    submit,
    tap,
    tap_seat,
    todo,
)
from tests.support.api import Event, levels

NOTE_TONES = """OscillatorNode.prototype.start = function (at) {
    (window.tones ??= []).push(this.frequency.value);
    AudioScheduledSourceNode.prototype.start.call(this, at);
}"""
BOXES = """() => [...document.querySelectorAll(".screen button")].map((b) => b.getBoundingClientRect().toJSON())
    .filter((box) => box.width)"""


def test_a_director_sets_smaller_tables_and_the_floor_opens_the_table_that_they_need(room):
    page = room.staff("/house/new", PHONE)
    page.get_by_label("Name", exact=True).fill("Shrinking")
    tap(page.get_by_text("Advanced", exact=True), page)
    steps = page.get_by_role("group", name="Smaller tables")
    press(steps, "Add a step")
    page.keyboard.type("12")
    press(page, "Create")
    expect(page.locator(".problem")).to_have_text("Smaller tables: a step needs both of its figures.")
    page.keyboard.type("4")
    assert (audit(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    page.reload()  # the draft keeps the step
    press(page, "Create")
    page.wait_for_url("**/desk")
    event = Event(room.api, int(page.url.split("/")[-2]))
    assert event.state()["settings"]["size_steps"] == [{"players_left": 12, "table_size": 4}]
    event.register(*map(str, range(13)))
    event.do("start")

    page = room.floor(event)
    figure = page.locator(".stat", has_text="At a table")
    expect(figure).to_have_text("At a table94 from 12 left")
    expect(todo(page)).to_contain_text("Play is 4-handed from 12 left.")
    event.do(
        "bust", players=[{"entry": max(event.state()["tables"], key=lambda t: len(t["seats"]))["seats"][0]["entry"]}]
    )
    expect(figure).to_have_text("At a table4")
    expect(todo(page)).to_contain_text("Open 1 more table: play is 4-handed with 12 left.")
    double_tap(todo(page).get_by_role("button", name="Open a table"))
    expect(todo(page)).to_contain_text("Table 3 has 0, table 1 has 6. Play is 4-handed.")
    event.obey()
    expect(todo(page)).to_have_text("Nothing to do. The tables are balanced.")
    assert event.sizes() == {1: 4, 2: 4, 3: 4}

    page.goto(f"/event/{event.id}/settings")
    press(page, "Remove the step")
    page.get_by_label("Name", exact=True).press("Enter")
    expect(said(page)).to_contain_text("Smaller tables")
    assert event.state()["sizes"] is None


def fits(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(
        "() => new Promise((measured) => new ResizeObserver(measured).observe(document.querySelector('.felt')))"
    )
    assert page.locator(".face").evaluate("face => face.scrollHeight <= face.clientHeight"), size
    boxes = page.evaluate(BOXES)
    for box in boxes:
        assert min(box["width"], box["height"]) >= 48, size
        assert min(box["left"], size[0] - box["right"], size[1] - box["bottom"]) >= 0, size
    for a, b in combinations(boxes, 2):
        assert (
            max(a["left"] - b["right"], b["left"] - a["right"], a["top"] - b["bottom"], b["top"] - a["bottom"]) > -1
        ), size


def test_the_shot_clock_from_its_settings_to_a_time_bank_used_offline(room):
    room.expected = OFFLINE
    event, wifi = room.api.seated(10, table_size=10, levels=levels(60, 60)), WiFi()
    page = room.tablet(
        event, 1, before=lambda page: (wifi(page), page.clock.install(), page.add_init_script(NOTE_TONES))
    )
    office = room.staff(f"/event/{event.id}/settings")
    tap(office.get_by_text("Shot clock", exact=True), office)
    office.get_by_label("Use a shot clock").select_option(label="When the floor turns it on")
    office.get_by_label("In the first betting round").fill("15")
    office.get_by_label("In the second betting round").fill("20")
    office.get_by_label("Time banks for each player").fill("2")
    press(office.get_by_role("group", name="Time bank resets"), "Add a step")
    office.keyboard.type("9")
    office.get_by_label("Banks each").fill("6")
    assert audit(office) == []
    office.keyboard.press("Enter")
    expect(said(office)).to_contain_text("Time bank resets")
    strip = page.get_by_role("region", name="Shot clock")
    expect(page.locator(".shot-clock, [data-banks]")).to_have_count(0)

    office.goto(f"/event/{event.id}/floor")
    press(office, "More…")
    press(dialog(office), "Start the shot clock")
    face, figure = strip.locator(".face"), strip.locator(".face b")
    expect(face).to_have_text("15Tap to start")

    tap(strip.get_by_role("button", name="Later"), page)
    page.clock.fast_forward(21_000)
    expect(strip).to_have_attribute("data-stage", "warning")
    tap(face, page)
    face.click(force=True)  # the next player, well within the tap guard's moment
    assert page.evaluate("[tapIgnored, tones]") == [False, [880]]
    press(strip, "Pause")
    held = figure.inner_text()
    page.clock.fast_forward(40_000)
    assert (figure.inner_text(), int(held) > 25) == (held, True)
    press(strip, "Resume")
    page.clock.fast_forward(30_000)
    expect(face).to_contain_text("Time is up. Facing a bet, the hand is dead. Otherwise it is checked.")
    assert (audit(page), page.evaluate("tones")) == ([], [880, 392, 294, 196])
    for size in (UPRIGHT, (1024, 600), (1024, 700), PHONE, TABLET):
        fits(page, size)

    press(strip, "Time bank")
    tap_seat(page, 1, 4)  # the wrong seat
    expect(strip).to_have_attribute("data-stage", "running")
    expect(page.locator(".sync")).to_contain_text("1-4 used a time bank. Left: 1.")
    press(page, "Undo")
    expect(seat(page, 1, 4)).to_have_attribute("data-banks", "2")
    expect(figure).to_have_text("0")

    wifi.up = False
    press(strip, "Time bank")
    double_tap(seat(page, 1, 3))
    expect(seat(page, 1, 3)).to_have_attribute("data-banks", "1")
    expect(dialog(page)).to_have_count(0)
    press(page, "Next hand")
    expect(face).to_have_text("15Tap to start")
    wifi.up = True
    eventually(page, lambda: event.table(1)["hand"] == 1)
    player = panel(office, "1-3")
    expect(player).to_contain_text("1 time bank")
    press(player, "Use a time bank")
    expect(player).to_contain_text("0 time banks")
    press(player, "Time banks…")
    assert audit(office) == []
    submit(office, banks=3)
    expect(seat(page, 1, 3)).to_have_attribute("data-banks", "3")
    event.bust("1-10")
    expect(page.locator('[data-banks="6"]')).to_have_count(9)

    press(office, "More…")
    press(dialog(office), "Stop the shot clock")
    expect(page.locator(".shot-clock, [data-banks]")).to_have_count(0)

    event.do("settings", shot_clock="level", shot_clock_at=2, name="By level")
    expect(page.locator("h1")).to_contain_text("By level")
    wifi.up = False
    page.clock.fast_forward(60 * 60_000)
    expect(face).to_have_text("15Tap to start")
