"""The director is told, on the floor page, of what is wrong with the server's computer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, Room, audit, press
from tests.support.api import levels
from tests.support.computer import Computer


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.fixture
def room(browser, deadbutton, computer):
    room = Room(browser, deadbutton(prelude=computer.prelude).start())
    yield room
    assert room.close() == []


def test_the_floor_is_told_of_a_step_either_way_and_its_clock_stays_true(room, computer):
    event = room.api.seated(6, levels=levels(30, 30, 30), late_registration=1)
    page = room.floor(event)
    alerts = page.locator("#alerts")
    expect(alerts).to_be_empty()
    for hours, way in ((1, "forward"), (-1, "back")):
        computer.set_clock(hours)
        expect(alerts).to_contain_text(f"jumped {way} by 1 hour. The level clock is unaffected.")
        expect(page.locator(".heading")).to_contain_text("Level 1")
        expect(page.locator(".heading")).to_contain_text("Registration open")
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"^2\d:"))
        assert audit(page) == []
        press(alerts, "Hide")
        expect(alerts).to_be_empty()
    page.reload()
    expect(page.get_by_role("timer")).to_be_visible()
    expect(alerts).to_be_empty()
    page.goto("/house/status")
    expect(page.locator("main")).to_contain_text("jumped back by 1 hour")


def test_a_disk_that_is_filling_shows_on_the_status_page_and_the_floor_until_it_is_cleared(room, computer):
    floor, status = room.floor(room.api.seated(6), PHONE), room.staff("/house/status")
    expect(status.locator(".figures")).to_contain_text("50 GB")
    expect(status.locator(".problem")).to_have_count(0)
    computer.leave_free(megabytes=800)
    expect(status.locator(".problem")).to_contain_text("disk has only 800 MB left")
    press(floor.locator("#alerts"), "Hide")
    computer.leave_free(megabytes=0)
    expect(floor.locator("#alerts")).to_contain_text("disk is full")
    computer.leave_free(megabytes=5000)
    expect(floor.locator("#alerts")).to_be_empty()


MOVED_BY_A_STEP = """async (by) => {
    const { now } = await import(document.querySelector("[type=module]").src.replace("wall/main", "lib/clock"));
    const [before, real] = [now(), Date.now];
    Date.now = () => real() + by;
    const after = now();
    Date.now = real;
    return Math.round((after - before) / 60_000);
}"""


def test_a_screen_on_the_computer_that_steps_does_not_jump_before_the_next_message(room):
    wall = room.wall(room.api.seated(6))
    assert [wall.evaluate(MOVED_BY_A_STEP, by) for by in (3_600_000, -3_600_000)] == [0, 0]
