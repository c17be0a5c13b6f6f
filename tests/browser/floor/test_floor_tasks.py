"""The manual's everyday tasks on the floor, each by clicks and keys."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.chromium import dialog, expect_discs, panel, press, said, seat, submit, table_menu, tap, tick, todo


def more(page, item):
    press(page, "More…"), press(page, item)


def of_player(page, query, item):
    press(panel(page, query), "More…"), press(page, item)


def test_players_are_moved_checked_in_and_kept_in_order(room):
    event = room.api.seated(6, 6, confirm_arrivals=True, hold_breaking=True)
    page = room.floor(event)
    panel(page, "1-1"), page.keyboard.press("Alt+M"), submit(page, to_table=2, to_seat=8)
    press(todo(page), "Chips only")
    expect(seat(page, 2, 8)).to_contain_text("Away")
    of_player(page, "2-8", "Is back")
    press(panel(page, "2-8"), "Move…"), submit(page, to_table=1, to_seat=1), press(todo(page), "Check in")
    expect(said(page)).to_contain_text("1-1 is in seat 1 at table 1.")
    of_player(page, "1-1", "Lock the seat")
    expect(seat(page, 1, 1)).to_contain_text("Locked")
    of_player(page, "1-1", "Hide the name")
    expect(said(page)).to_contain_text("1-1 is anonymous.")
    of_player(page, "1-2", "Count chips…"), submit(page, stack="31,500")
    expect(seat(page, 1, 2)).to_contain_text("31,500")
    of_player(page, "1-2", "Forfeit…"), submit(page)
    press(page, "Re-enter…"), submit(page)
    expect(said(page)).to_contain_text("1-2 registered")
    assert event.state()["chips_in_play"] == 13 * event.state()["starting_stack"] - 31_500


def test_a_table_is_run_from_its_menu_and_several_go_out_in_one_hand(room):
    event = room.api.seated(5, 7, hold_breaking=True, rebuy={"price": 5000, "chips": 900})
    room.tablet(event, 1), room.tablet(event, 2)
    page = room.floor(event)
    press(todo(page), "Moved"), press(panel(page, f"{event.id}.2.3"), "Check in")
    press(page, "Rebuy…"), press(page, "Take $50")
    expect(said(page)).to_contain_text("2-3 rebuys.")
    table_menu(page, 2), press(page, "Next hand")
    expect_discs(page, 2, "D 1", "SB 2", "BB 4")
    table_menu(page, 2), press(page, "Several out…")
    for name in ("2-5", "2-6", "2-7"):
        tick(dialog(page).get_by_label(name))
    press(page, "Next")
    expect(dialog(page)).to_contain_text("Starting stacks")
    submit(page, **{f"e{entry}": 100 * n for n, entry in enumerate(event.ids("2-6", "2-5", "2-7"), 1)})
    assert event.places() == {"2-7": 10, "2-5": 11, "2-6": 12}
    press(todo(page), "Play on")
    expect(said(page)).to_contain_text("Table 2 plays on short-handed.")
    table_menu(page, 1), press(page, "Chairs…"), submit(page, size=10)
    expect(seat(page, 1, 10)).to_be_visible()


def test_tables_are_opened_held_and_broken(room):
    event = room.api.seated(4, 4, 3, 3)
    page = room.floor(event)
    expect(todo(page)).to_contain_text("Break table 4.")
    more(page, "Hold breaking")
    expect(todo(page)).to_contain_text("Breaking is on hold.")
    more(page, "Open a table…"), submit(page, table=12)
    expect(page.locator(".tile")).to_have_count(5)
    more(page, "Break tables…"), dialog(page).get_by_label("Tables").fill("12"), press(dialog(page), "Break")
    expect(page.locator(".tile")).to_have_count(4)
    press(todo(page), "Allow breaking"), press(page, "Break all 2"), press(dialog(page), "Print slips")
    page.wait_for_function("() => window.printed")
    assert all(name in page.evaluate("printed[0]") for name in ("3-1", "4-3"))
    press(page.locator(".latest"), "Undo"), press(page, "Undo it")
    expect(page.locator(".tile")).to_have_count(4)


def test_the_clock_registration_and_the_chips_are_put_right(room):
    event = room.api.seated(4)
    page = room.floor(event)
    level, timer = page.locator(".level"), page.get_by_role("timer")
    press(page, "Pause"), press(page, "Clock…"), press(page, "Next level")
    expect(level).to_contain_text("Level 2")
    expect(todo(page)).to_have_text("The clock is paused. Resume it to play on.")
    press(page, "Clock…"), press(page, "Add a minute")
    expect(timer).to_have_text("21:00")
    press(page, "Take a minute")
    expect(timer).to_have_text("20:00")
    press(page, "Previous level")
    expect(level).to_contain_text("Level 1")
    more(page, "Close registration"), more(page, "Reopen registration")
    expect(said(page)).to_contain_text("Registration is open.")
    more(page, "Record a colour-up…"), submit(page, chips=300)
    more(page, "Call a chip count"), press(page, "Table 1…"), press(page, "Count chips…")
    stacks = dict.fromkeys(event.ids("1-1", "1-2", "1-3", "1-4"), event.state()["starting_stack"] + 75)
    submit(page, **{f"e{entry}": stack for entry, stack in stacks.items()})
    expect(todo(page)).to_contain_text("The chips add up.")
    press(page, "End the count"), more(page, "End the day…"), submit(page, hands=3)
    expect(todo(page)).to_contain_text("Yet to bag: table 1.")
    more(page, "Call off the last hands"), press(page, "Resume")
    expect(level).not_to_contain_text("Paused")


def test_the_clock_goes_back_to_an_outage(room):
    event = room.api.seated(4)
    with closing(sqlite3.connect(room.server.home / "deadbutton.sqlite3")) as database, database:
        # The form takes whole minutes, so the start must be more than one ago.
        database.execute("UPDATE tournament_tournament SET started_at = started_at - 180000 WHERE id = ?", [event.id])
    page = room.floor(event)
    stopped = page.evaluate("new Date(Date.now() - 90000).toTimeString().slice(0, 5)")
    press(page, "Clock…"), press(page, "Back to an outage…"), submit(page, at=stopped)
    expect(page.locator(".level")).to_contain_text("Paused")
    expect(page.get_by_role("timer")).to_have_text("20:00")


def test_a_lone_player_starts_waits_and_wins_when_registration_is_closed(room):
    event = room.api.seated(1, start=False, late_registration=6)
    page = room.floor(event)
    press(page, "Start with one player")
    expect(todo(page)).to_contain_text("One player is left.Registration is open, so the tournament waits")
    press(todo(page), "Close registration")
    expect(todo(page)).to_contain_text("1-1 wins.")


def test_several_out_are_ranked_by_the_stack_after_a_big_blind_ante(room):
    level = {"kind": "level", "small_blind": 100, "big_blind": 200, "ante": 200, "minutes": 60}
    page = room.floor(room.api.seated(4, levels=[level]))
    press(table_menu(page, 1), "Several out…")
    tap(dialog(page).get_by_label("1-1"), page), press(dialog(page), "Next")
    expect(dialog(page)).to_contain_text("The larger stack after the big blind ante finishes higher.")
