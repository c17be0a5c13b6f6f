"""Mixed games at the table and from the floor."""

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
    expect_discs,
    press,
    submit,
    table_menu,
    tap_seat,
    todo,
)
from tests.support.games import mixed

THREE = ["limit_holdem", "razz", "omaha_8"]
ALL_IN_SIGHT = """() => [...document.querySelectorAll(".screen button, .screen header *")].every((part) => {
    const box = part.getBoundingClientRect();
    return box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
}) && [...document.querySelectorAll(".turn")].every((turn) => turn.scrollHeight <= turn.clientHeight + 1)"""
SEATS_APART = """() => [...document.querySelectorAll(".seat")].map((seat) => seat.getBoundingClientRect())
    .every((a, i, all) => all.slice(0, i).every((b) =>
        Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) > -1))"""
SEATS_READABLE = """() => [...document.querySelectorAll(".seat .name, .seat i")]
    .every((text) => parseFloat(getComputedStyle(text).fontSize) >= 11)"""
NOTHING_COVERS_A_BUTTON = """() => [...document.querySelectorAll(".screen button")].every((button) => {
    const box = button.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every((y) =>
        button.contains(document.elementFromPoint(box.left + box.width / 2, y)));
})"""


def heading(page):
    return page.locator(".blinds")


def coming(page):
    return page.locator(".turn")


def test_a_dealer_goes_through_a_rotation_with_and_without_the_network(room):
    room.expected += OFFLINE
    event, wifi = room.api.seated(8, table_size=8, levels=mixed(THREE, THREE), hands_per_game=2), WiFi()
    page = room.tablet(event, 1, before=wifi)
    press(page, "Next hand"), press(page, "Next hand")
    expect(heading(page)).to_have_text("Limit hold'em, hand 2 of 2200 / 400Blinds 100 / 200")
    expect(coming(page)).to_contain_text("Razz, hand 1 of 2then Omaha 8200 / 400Ante 50 · Bring-in 75")
    expect(coming(page)).to_contain_text("Button, frozenSeat 3The highest card brings in.")
    assert audit(page) == []
    for width, height in (PHONE, UPRIGHT, (1024, 600), TABLET):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(ALL_IN_SIGHT)
        page.wait_for_function(SEATS_APART)

    wifi.up = False
    for _ in range(3):
        press(page, "Next hand")
    expect(page.locator(".disc")).to_have_count(0)  # neither the last blinds nor the frozen button
    page.reload()
    expect(heading(page)).to_contain_text("Omaha 8, hand 1 of 2")
    press(page, "Undo")
    expect(heading(page)).to_have_text("Razz, hand 2 of 2200 / 400Ante 50 · Bring-in 75")
    press(page, "Game…"), submit(page, hand="1")
    expect(coming(page)).to_contain_text("Razz, hand 2 of 2")
    press(page, "Button is here"), tap_seat(page, 1, 7)
    expect_discs(page, 1, "D 7")
    press(page, "Undo")
    wifi.up = True
    expect(page.locator(".sync")).to_contain_text("this hand is Razz, hand 1")
    expect_discs(page, 1, "D 3")

    press(page, "Button is here"), tap_seat(page, 1, 5)
    expect_discs(page, 1, "D 5")
    press(page, "Game…")
    assert audit(page) == []
    submit(page, in_progress="The next hand", game="Omaha 8")
    expect(coming(page)).to_contain_text("The blinds are back, with the button at seat 5.")
    press(page, "Next hand")
    expect_discs(page, 1, "D 5", "SB 6", "BB 7")
    expect(heading(page)).to_contain_text("Omaha 8, hand 1 of 2")

    event.do("clock", action="jump", step=2)
    expect(coming(page)).to_contain_text("Omaha 8, hand 2 of 2then Limit hold'em400 / 800Blinds 200 / 400")
    expect(heading(page)).to_have_text("Omaha 8, hand 1 of 2200 / 400Blinds 100 / 200")

    event.do("settings", shot_clock="start", first_round_seconds=15)
    expect(page.locator("[data-banks]")).to_have_count(8)
    for width, height in ((390, 660), (750, 370)):  # a phone, less its browser's bars
        page.set_viewport_size({"width": width, "height": height})
        for holds in (SEATS_APART, SEATS_READABLE, NOTHING_COVERS_A_BUTTON):
            page.wait_for_function(holds)
    assert audit(page) == []


def test_players_choose_the_game_in_turn(room):
    event = room.api.seated(4, levels=mixed(THREE, ["stud"]), rotation="choice", hands_per_game=1)
    page = room.tablet(event, 1, PHONE)
    expect(coming(page)).to_contain_text("Seat 1, 1-1, chooses the game")
    expect(heading(page)).to_contain_text("Dealer's choice")
    press(page, "Choose the game")
    assert audit(page) == []
    double_tap(dialog(page).get_by_role("button", name="Razz"))
    press(page, "Next hand")
    expect(coming(page)).to_contain_text("Seat 2, 1-2, chooses the game")
    press(page, "Choose the game"), press(dialog(page), "Razz"), press(page, "Undo")
    press(page, "Choose the game"), press(dialog(page), "Omaha 8"), press(page, "Next hand")
    expect_discs(page, 1, "D 1", "SB 2", "BB 3")
    assert (event.table(1)["hand"], event.table(1)["rotation"]["last"]["chooser"]) == (2, 2)

    event.do("clock", action="set", seconds=1)
    expect(coming(page)).to_contain_text("Stud400 / 800Ante 100 · Bring-in 150Button, frozenSeat 2The lowest card")
    page.reload()
    expect(heading(page)).to_have_text("Omaha 8200 / 400Blinds 100 / 200")  # which is still being played
    press(page, "Next hand")
    expect(heading(page)).to_have_text("Stud400 / 800Ante 100 · Bring-in 150")
    expect(page.get_by_role("button", name="Game…")).to_have_count(0)


def test_the_felt_says_who_pays_a_dead_buttons_ante(room):
    level = mixed(["pot_limit_omaha"])[0] | {"ante": 200, "ante_kind": "button"}
    event = room.api.seated(6, levels=[level], dead_button_ante="last_to_act")
    event.deal(), event.bust("1-2"), event.deal()
    felt = room.tablet(event, 1).locator(".middle small")
    expect(felt).to_have_text("Dead button: seat 2 is empty. Seat 1 pays the button ante.")


def test_the_floor_runs_tables_that_have_no_tablet(room):
    event = room.api.seated(5, 5, levels=mixed(THREE), hands_per_game=8, hold_breaking=True)
    page = room.floor(event)
    games = page.locator(".table-name .game")
    expect(page.locator(".stat", has_text="Average")).to_contain_text("50 big bets")
    press(page, "More…"), press(dialog(page), "Change every table's game…"), submit(page, game="Razz")
    expect(games).to_have_text(["Razz", "Razz"])
    menu = table_menu(page, 1)
    expect(menu.locator("p").first).to_have_text("Razz")  # nobody has recorded a hand, so there is no count
    press(menu, "Set the button…"), submit(page, button="4  1-4")
    expect_discs(page, 1, "D 4")
    press(table_menu(page, 1), "Game…"), submit(page, game="Omaha 8")
    expect(games).to_have_text(["Omaha 8", "Razz"])
    expect_discs(page, 1, "D 4", "SB 5", "BB 1")
    assert audit(page) == []

    event = room.api.seated(5, 5, levels=mixed(["stud"]), hold_breaking=True)
    event.bust("1-4"), event.bust("1-2")
    page.goto(f"/event/{event.id}/floor")
    expect(todo(page)).to_contain_text("Move 2-2 from table 2, seat 2 to table 1, seat 2.Stud is balanced by seat.")
    expect(page.locator(".disc")).to_have_count(0)
    press(todo(page), "Moved")
    expect(page.locator('.felt[data-table="1"] .seat[data-seat="2"]')).to_contain_text("2-2")
