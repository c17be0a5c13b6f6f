from playwright.sync_api import expect

from tests.browser.chromium import (
    PHONE,
    audit,
    dialog,
    expect_discs,
    panel,
    press,
    said,
    seat,
    settled,
    submit,
    table_menu,
    tap_seat,
    tick,
    todo,
)


def test_a_player_is_found_busted_brought_back_and_moved_on_a_phone(room):
    event = room.api.seated(6, 6)
    page = room.floor(event, PHONE)
    press(panel(page, f"{event.id}.2.3"), "Bust")
    expect(said(page)).to_contain_text("2-3 is out at table 2.")
    press(said(page), "Undo")
    expect(seat(page, 2, 3)).to_contain_text("2-3")
    tap_seat(page, 2, 3)
    assert (audit(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    tap_seat(page, 1, 8)
    expect(seat(page, 1, 8)).to_contain_text("2-3")
    press(said(page), "Print slip")
    page.wait_for_function("() => window.printed")
    assert page.evaluate("printed[0]").split()[1:8] == ["Friday", "Deepstack", "2-3", "Table", "1", "Seat", "8"]


def test_the_keyboard_runs_the_floor(room):
    event = room.api.seated(6, 6, 6)
    page = room.floor(event)
    page.keyboard.press("?")
    expect(dialog(page)).to_contain_text("Shift+Enter")
    page.keyboard.press("Escape")
    page.keyboard.press("Alt+P")
    expect(page.locator(".level")).to_contain_text("Paused")
    page.keyboard.press("Alt+Z")
    expect(page.locator(".level")).not_to_contain_text("Paused")
    settled(page.locator(".todo .primary").first)
    page.keyboard.press("Alt+T")
    expect(dialog(page)).to_contain_text("Broke table 3.")
    assert event.sizes() == {1: 9, 2: 9}


def test_corrections_penalties_and_the_log(room):
    event = room.api.seated(6)
    event.bust("1-1"), event.bust("1-2")
    page = room.floor(event)
    press(panel(page, f"{event.id}.1.1"), "More…"), press(page, "Wrong player busted…")
    submit(page, instead="1-4 (1-4)", reason="Wrong seat")
    press(panel(page, f"{event.id}.1.2"), "More…"), press(page, "Went out earlier…")
    expect(dialog(page)).to_contain_text("Place this bust")
    submit(page, before="6th  1-4", reason="Told late")
    assert event.places() == {"1-2": 6, "1-4": 5}
    press(panel(page, f"{event.id}.1.2"), "More…"), press(page, "Reinstate…"), submit(page, reason="Still had chips")
    press(panel(page, "1-5"), "More…"), press(page, "Swap seats…"), submit(page, other="1-6 (1-6)", reason="Sat wrong")
    press(panel(page, "1-3"), "Penalty…"), submit(page, rounds=1)
    expect(seat(page, 1, 3)).to_contain_text("Penalty: 5")
    press(panel(page, "1-3"), "More…"), press(page, "Rename…"), submit(page, name="Cy")
    press(panel(page, "1-3"), "More…"), press(page, "Disqualify…"), submit(page, reason="Abuse")
    assert (event.places(), event.entry("1-6")["seat"]) == ({"1-4": 6, "Cy": 5}, 5)

    page.get_by_role("link", name="Log").click()
    page.get_by_label("Player").select_option(label="Cy")
    press(page, "Filter")
    expect(page.locator("tbody tr")).to_have_count(4)
    expect(page.locator("tbody tr").first).to_contain_text("Cy is disqualified.AbuseDanaBrowser at 127.0.0.1")
    assert audit(page) == []
    room.expected.append("409")
    press(page.get_by_role("row", name="Penalty"), "Undo")
    expect(said(page)).to_contain_text("Undo this first, or use a correction: Cy is disqualified.")


def test_alternates_blinds_and_the_clock(room):
    event = room.api.seated(9)
    event.register("First", "Second", "Third")
    page, wall = room.floor(event), room.wall(event)
    expect(todo(page)).to_contain_text("3 alternates are waiting.")
    event.bust("1-9")
    press(page, "Skip")
    expect(todo(page)).to_contain_text("Seat Second.")
    press(page, "Call")
    expect(wall.locator("footer")).to_contain_text("1. Second (called)")
    press(todo(page), "Seat")
    expect(seat(page, 1, 9)).to_contain_text("Second")
    press(page, "Open a table for them")
    expect(page.locator(".tile")).to_have_count(2)
    (
        table_menu(page, 1),
        press(page, "Set the blinds…"),
        submit(page, big_blind="5  1-5", small_blind="None"),
    )
    expect_discs(page, 1, "D 4", "BB 5")
    (
        press(page, "Pause"),
        press(page, "Clock…"),
        press(page, "Jump to a level…"),
        submit(page, step="Level 3: 200 / 300"),
    )
    press(page, "Clock…"), press(page, "Set the time left…"), submit(page, left="7:30")
    expect(wall.locator(".face:visible")).to_contain_text("Level 3 · Paused07:30")


def test_a_flight_is_bagged_and_gathered_from_the_screens(room):
    main = room.api.create("Main", starting_stack=1000, buy_in=5000)
    flight = room.api.seated(3, flight_of=main.id, name="Day 1A")
    floor, tablet = room.floor(flight), room.tablet(flight, 1)
    press(floor, "More…"), press(floor, "End the day…"), submit(floor, hands=1)
    expect(tablet.locator(".turn")).to_contain_text("Last 1 hand")
    press(tablet, "Next hand"), press(tablet, "Bag chips")
    for key in ("2", "000", "Send"):
        press(dialog(tablet), key)
    expect(todo(floor)).to_contain_text("2,000 counted, of 3,000 in play.")
    table_menu(floor, 1), press(floor, "Bag chips…")
    submit(floor, **{f"e{entry}": 500 for entry in flight.ids("1-2", "1-3")})
    expect(todo(floor)).to_contain_text("The chips add up.")
    press(floor, "To the main event"), press(floor, "Gather"), submit(floor, level=4)
    press(floor, "Start")
    expect(floor.locator(".level")).to_contain_text("Level 4")
    expect(room.wall(main, "leaders").locator(".line").first).to_contain_text("1-12,000")


def test_mystery_bounties_and_a_shootouts_next_round(room):
    event = room.api.seated(2, 2, table_size=2, shootout=True, bounty=10_000, bounty_kind="mystery")
    floor, wall = room.floor(event), room.wall(event)
    press(floor, "More…"), press(floor, "Start mystery bounties…"), submit(floor)
    press(panel(floor, "1-2"), "Bust")
    tick(dialog(floor).get_by_label("1-1"))
    submit(floor)
    expect(wall.locator(".moment")).to_contain_text(f"Mystery bounty${event.entry('1-1')['bounty_won'] // 100}1-1")
    event.bust("2-2")
    press(floor, "Award")
    tick(dialog(floor).get_by_role("checkbox", name="2-1"))
    submit(floor)
    press(floor, "Draw the next round")
    expect(floor.locator(".tile")).to_have_count(1)
    expect(room.wall(event, "prizes").locator("main")).to_contain_text("Envelopes left")
