"""What a director in a hurry does by mistake, and what the floor says when nothing is ordered."""

from playwright.sync_api import expect

from tests.browser.chromium import (
    PHONE,
    audit,
    dialog,
    double_tap,
    eventually,
    follow,
    panel,
    press,
    said,
    seat,
    settled,
    submit,
    table_menu,
    tap_seat,
    todo,
)
from tests.support.api import levels


def bust_by_keys(page, typed, *arrows):
    page.get_by_role("searchbox").fill(typed)
    for key in (*arrows, "Shift+Enter"):
        page.keyboard.press(key)


def test_the_keys_bust_only_the_player_who_was_named(room):
    event = room.api.create()
    names = ("Anna Lee", "Ann", "Jo Smith", "Jo Smythe", "Bo Diddley", "Cy", "Di")
    event.do("entries", players=[{"name": name, "card": f"77{event.id}0{n}"} for n, name in enumerate(names)])
    event.do("start")
    page = room.floor(event)
    expect(panel(page, "diddley")).to_contain_text("Bo Diddley")
    bust_by_keys(page, "Nobody")
    expect(said(page)).to_contain_text("Nobody was busted: no name matches.")
    expect(page.get_by_role("region", name="Player")).to_be_hidden()
    for unsure in ("jo sm", f"77{event.id}0"):
        press(said(page), "Dismiss"), bust_by_keys(page, unsure)
        expect(said(page)).to_contain_text("could be more than one player")
    assert event.places() == {}
    bust_by_keys(page, "Ann")
    expect(said(page)).to_contain_text("Ann is out")
    bust_by_keys(page, "Ann")
    expect(page.get_by_role("region", name="Player")).to_contain_text("AnnOut · 7th")
    bust_by_keys(page, "jo sm", "ArrowDown", "ArrowDown")
    expect(said(page)).to_contain_text("Jo Smythe is out")
    assert event.places() == {"Ann": 7, "Jo Smythe": 6}


def test_a_form_names_its_player_and_chooses_nobody_by_itself(room):
    event = room.api.seated(6)
    event.bust("1-1"), event.do("penalty", entry=event.id_of("1-3"), hands=4)
    page, version = room.floor(event), event.state()["version"]
    press(panel(page, f"{event.id}.1.1"), "More…"), press(page, "Wrong player busted…")
    dialog(page).get_by_label("Reason").fill("Wrong seat"), press(page, "Swap the bust")
    expect(dialog(page).locator("select:invalid")).to_have_value("")
    page.keyboard.press("Escape")

    press(panel(page, "1-3"), "Penalty…")
    expect(dialog(page).get_by_role("heading")).to_have_text("Penalty for 1-3")
    expect(dialog(page).get_by_label("Hands")).to_have_value("4")
    dialog(page).get_by_label("Hands").fill(""), press(page, "Give the penalty")
    expect(dialog(page)).to_contain_text("Give a number of rounds or hands.")
    assert event.state()["version"] == version
    submit(page, hands=4, reason="Swearing")
    expect(seat(page, 1, 3)).to_contain_text("Penalty: 4")
    press(panel(page, "1-3"), "More…"), press(page, "Lift the penalty")
    expect(seat(page, 1, 3)).not_to_contain_text("Penalty")


def test_what_is_hard_to_take_back_asks_first_and_says_what_will_happen(room):
    event = room.api.seated(6, 6, 6, hold_breaking=True)
    page, version = room.floor(event), event.state()["version"]
    for opening, item, says in [
        (lambda: press(page, "More…"), "Redraw all seats…", "All 18 players get new seats"),
        (lambda: press(page, "More…"), "End the tournament…", "18 players are still in. They all finish joint first"),
        (lambda: table_menu(page, 2), "Break this table…", "its 6 players are drawn into free seats"),
        (lambda: press(panel(page, "1-2"), "More…"), "No-show…", "1-2 never came?"),
        (lambda: page.keyboard.press("Escape"), "Undo", "Started with 18 players."),
    ]:
        opening(), press(page, item)
        expect(dialog(page)).to_contain_text(says)
        settled(dialog(page).locator(":focus"))
        page.keyboard.press("Enter")
        expect(dialog(page)).to_have_count(0)
    assert event.state()["version"] == version

    press(panel(page, "1-2"), "More…"), press(page, "No-show…"), submit(page)
    table_menu(page, 2), press(page, "Break this table…"), submit(page), press(page, "Done")
    press(page, "More…"), press(page, "Redraw all seats…"), submit(page)
    expect(said(page)).to_contain_text("Redrew 17 players on 2 tables.")
    staff = room.floor(event, role="floor")
    expect(staff.locator(".latest li").first).to_have_text("Redrew 17 players on 2 tables.")
    expect(staff.locator(".latest li", has_text="did not show").get_by_role("button")).to_have_text("Undo")
    follow(staff, "Log")
    expect(staff.get_by_role("row", name="did not show").get_by_role("button")).to_have_count(1)
    expect(staff.get_by_role("row", name="Redrew").get_by_role("button")).to_have_count(0)
    press(page, "More…"), press(page, "End the tournament…"), submit(page)
    expect(todo(page)).to_contain_text("The tournament is over.")


def bubble(room):
    event = room.api.seated(3, 3, buy_in=30_000, hold_breaking=True)
    event.do("prizes", prizes=[70_000, 36_000, 26_000, 24_000, 24_000])
    return event


def test_the_round_stays_open_for_an_all_in_and_a_paused_clock_stays_paused(room):
    room.expected.append("409")
    event = bubble(room)
    page = room.floor(event)
    press(page, "Pause"), press(page, "Go hand-for-hand")
    table_menu(page, 2), press(page, "All-in and call")
    press(panel(page, "1-1"), "Bust")
    expect(todo(page)).to_contain_text("The round stays open until every all-in is played out.")
    expect(todo(page).get_by_role("button")).to_have_text(["Hand finished"])
    press(page, "More…"), press(page, "End hand-for-hand")
    expect(said(page)).to_contain_text("Table 2 is all-in.")
    press(panel(page, "2-1"), "Bust"), press(todo(page), "Hand finished"), press(page, "End hand-for-hand")
    expect(dialog(page)).to_contain_text("Round 1 is still being played at table 1.")
    press(page, "Cancel"), table_menu(page, 1), press(page, "Hand finished")
    expect(todo(page).locator(".primary")).to_have_text("End hand-for-hand")
    press(page, "End hand-for-hand")
    expect(said(page)).to_contain_text("The clock stays paused.")
    assert [event.entry(name)["prize"] for name in ("1-1", "2-1")] == [12_000, 12_000]


def test_the_places_page_lists_the_busts_and_leads_to_the_correction_that_ties_two(room):
    event = bubble(room)
    event.bust("1-1"), event.bust("2-1")
    page = room.floor(event, role="floor")
    follow(page, "Places")
    rows = page.locator("tbody tr")
    expect(rows).to_contain_text(["5th2-1", "6th1-1"])
    follow(page, "1-1")
    press(page.get_by_role("region", name="Player"), "More…"), press(page, "Tied with another…")
    expect(dialog(page)).to_contain_text("1-1 tied")
    submit(page, other="5th  2-1", reason="Same hand")
    press(page, "Confirm the place"), follow(page, "Places")
    expect(rows).to_contain_text(["5th tied1-1", "5th tied2-1"])
    expect(rows).to_contain_text(["$120Confirmed", "$120Confirm"])
    assert audit(page) == []
    page.get_by_role("searchbox").fill("2-1"), press(page, "Confirm")
    expect(rows).to_contain_text(["$120Confirmed"])
    assert event.entry("2-1")["confirmed"]


def test_held_breaks_are_explained_and_uneven_tables_are_never_called_balanced(room):
    page = room.floor(room.api.seated(3, 2, 2, hold_until_closed=True))
    expect(todo(page)).to_contain_text(
        "7 players would fit on fewer tables.No table breaks while registration is open."
    )
    press(todo(page), "Close registration")
    expect(todo(page)).to_contain_text("Draw the final table.")

    event = room.api.seated(9, 7, start=False)
    for seat_number in range(1, 10):
        event.do("lock-seat", entry=event.id_of(f"1-{seat_number}"), on=True)
    event.do("start")
    expect(todo(room.floor(event))).to_contain_text("The tables have from 7 to 9 players.")


def test_a_level_draw_is_offered_before_the_start_and_alternates_are_not_counted_as_seated(room):
    event = room.api.seated(9, 1, start=False)
    page = room.floor(event)
    expect(page.get_by_role("timer")).to_have_text("20 min")
    expect(todo(page)).to_contain_text("The tables have from 1 to 9 players.")
    expect(todo(page).locator(".primary")).to_have_text("Draw level tables…")
    press(page, "Draw level tables…"), submit(page)
    expect(todo(page).locator(".primary")).to_have_text("Start")
    assert event.sizes() == {1: 5, 2: 5}

    hall = room.api.post("/rooms/save", name="Snug", tables=[{"number": 1}, {"number": 2}])["room"]
    event = room.api.create(room=hall)
    event.register(*(f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"))
    expect(todo(room.floor(event))).to_contain_text("18 players are seated.")


def test_a_double_tap_closes_one_call_seats_one_alternate_and_closes_one_round(room):
    event = room.api.seated(9, 9, hold_breaking=True)
    event.register("First", "Second"), event.bust("1-9"), event.bust("2-9")
    event.do("call", table=1), event.do("call", table=2), event.do("hand-for-hand", on=True)
    page, version = room.floor(event), event.state()["version"]
    for label in ("Close", "Close the round", "Seat"):
        double_tap(todo(page).get_by_role("button", name=label, exact=True).first)
    expect(todo(page)).to_contain_text("Seat Second.")
    follow(page, "Log"), double_tap(page.get_by_role("row", name="Closed round").get_by_role("button"))
    expect(page.locator("tbody tr").first).to_contain_text("Undone: Closed round 1.")
    state = event.state()
    assert (state["version"] - version, [call["table"] for call in state["calls"]]) == (4, [2])


def test_on_a_phone_nothing_covers_the_panel_and_a_call_shows_wherever_the_page_is(room):
    big = levels(90)
    big[0] |= {"small_blind": 1_500_000, "big_blind": 3_000_000, "ante": 3_000_000}
    event = room.api.seated(9, 9, 9, 9, levels=big)
    page = room.floor(event, PHONE)
    blinds = page.locator(".level b").bounding_box()
    assert (blinds["x"] + blinds["width"] <= PHONE[0], page.evaluate("document.documentElement.scrollWidth")) == (
        True,
        PHONE[0],
    )
    tap_seat(page, 4, 2)
    player = page.get_by_role("region", name="Player")
    press(player, "More…"), press(page, "Is away")
    expect(said(page)).to_contain_text("4-2 is away")
    toast = said(page).bounding_box()
    assert toast["y"] + toast["height"] <= player.bounding_box()["y"]

    event.do("call", table=1, reason="Ruling")
    expect(todo(page)).not_to_be_in_viewport()
    expect(page.locator(".alert-bar")).to_be_in_viewport()
    assert audit(page) == []
    press(page, "Table 1 calls the floor.")
    expect(todo(page).get_by_text("Ruling")).to_be_in_viewport()
    expect(page.locator(".alert-bar")).to_be_hidden()


def test_a_floor_that_has_not_loaded_in_ten_seconds_says_so_and_tries_again(room):
    room.expected += ["ERR_ABORTED", "ERR_FAILED"]
    event, stalled = room.api.seated(4), []
    page = room.staff("/")
    page.clock.install()
    page.route(f"**/api/v1{event.path}", lambda route: route.continue_() if stalled else stalled.append(route))
    page.goto(f"/event/{event.id}/floor")
    eventually(page, lambda: stalled)
    expect(page.get_by_text("Loading the floor…")).to_be_visible()
    page.evaluate("() => { window.WebSocket = class { close() {} } }")  # so that only the reload can bring it back
    page.clock.run_for(11_000)
    expect(page.get_by_text("This page has not loaded. Trying again…")).to_be_visible()
    page.clock.run_for(2000)
    expect(page.get_by_role("heading", name="To do")).to_be_visible()


def test_a_second_undo_by_key_asks_and_a_time_needs_its_colon(room):
    event = room.api.seated(6)
    page = room.floor(event)
    press(page, "Pause"), press(page, "Clock…"), press(page, "Set the time left…")
    dialog(page).get_by_label("Time left").fill("1230"), page.keyboard.press("Enter")
    expect(dialog(page).get_by_role("alert")).to_have_text("Time left: write it like 12:30.")
    submit(page, left="12:30")
    expect(page.locator(".latest li")).to_have_count(5)
    page.keyboard.press("Alt+Z")
    expect(page.locator(".latest li").first).to_contain_text("Undone")
    page.keyboard.press("Escape"), page.keyboard.press("Alt+Z")
    expect(dialog(page)).to_contain_text("Undo this too?")
    assert not event.state()["clock"]["running"]
    press(page, "Undo it")
    expect(page.locator(".level")).not_to_contain_text("Paused")
