"""The floor and the desk, with no mouse."""

from playwright.sync_api import expect

from tests.browser.chromium import dialog, eventually, said, seat, settled, todo
from tests.browser.keyboard import choose, enter, focused, tab_to


def player(page):
    return page.get_by_role("region", name="Player")


def test_bust_undo_move_and_rebuy(room):
    event = room.api.seated(5, 5, hold_breaking=True, rebuy={"price": 100, "chips": 100})
    page = room.floor(event)
    search = page.get_by_role("searchbox")
    enter(page, "1-2"), choose(player(page), "Bust")
    expect(said(page)).to_contain_text("1-2 is out")
    expect(search).to_be_focused()
    choose(page.locator(".latest"), "Undo")
    expect(seat(page, 1, 2)).to_contain_text("1-2")
    expect(page.locator(".latest li:focus")).to_have_count(1)  # a row, and not the next Undo

    enter(page, "1-3"), choose(player(page), "Rebuy…"), choose(dialog(page), "Take $1")
    expect(page.locator(".latest")).to_contain_text("1-3 rebuys")
    expect(player(page).get_by_role("button", name="Rebuy…")).to_be_focused()
    page.keyboard.press("Alt+M"), enter(page, "2")
    expect(said(page)).to_contain_text("table 2")
    assert event.sizes() == {1: 4, 2: 6}
    expect(search).to_be_focused()
    page.keyboard.press("Alt+Z")
    eventually(page, lambda: event.sizes() == {1: 5, 2: 5})


def test_a_seat_leads_to_its_panel_and_back_and_a_table_is_broken(room):
    event = room.api.seated(3, 3, 3, hold_breaking=True)
    page = room.floor(event)
    settled(tab_to(seat(page, 1, 2))), page.keyboard.press("Enter")
    expect(player(page)).to_be_focused()
    choose(player(page), "More…"), page.keyboard.press("Escape")
    expect(player(page).get_by_role("button", name="More…")).to_be_focused()
    page.keyboard.press("Escape")
    expect(player(page)).to_be_hidden()
    expect(seat(page, 1, 2)).to_be_focused()

    enter(page, "3-1"), page.keyboard.press("Alt+O"), choose(dialog(page), "Break this table…")
    expect(dialog(page).get_by_role("button", name="Cancel")).to_be_focused()
    choose(dialog(page), "Break", "Shift+Tab"), choose(dialog(page), "Done")
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert sorted(event.sizes()) == [1, 2]


def test_the_clock_is_run_and_its_buttons_keep_the_focus(room):
    event = room.api.seated(4)
    page = room.floor(event)
    settled(tab_to(page.get_by_role("link", name="Skip the menu"))), page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(focused(page)).to_have_text("Pause")
    choose(page, "Pause")
    expect(focused(page)).to_have_text("Resume")
    choose(page, "Clock…"), choose(dialog(page), "Set the time left…"), enter(page, "12:30")
    expect(page.get_by_role("timer")).to_have_text("12:30")
    expect(focused(page)).to_have_text("Clock…")

    choose(page, "Clock…"), event.do("hand-for-hand", on=True)  # which redraws the buttons behind the dialog
    expect(page.locator(".heading button")).to_have_text(["Clock…", "More…"])
    page.keyboard.press("Escape")
    expect(focused(page)).to_have_text("Clock…")


def test_the_focus_stays_on_its_own_line_while_others_play(room):
    event = room.api.seated(6, 6, hold_breaking=True)
    event.bust("1-6")
    page = room.floor(event)
    undo = tab_to(page.locator(".latest li", has_text="1-6 is out").get_by_role("button"))
    event.bust("2-6")
    expect(page.locator(".latest li").first).to_contain_text("2-6 is out")
    expect(undo).to_be_focused()

    enter(page, "1-1")
    penalty = tab_to(player(page).get_by_role("button", name="Penalty…"))
    event.do("count", stacks=[{"entry": event.id_of("1-1"), "stack": 4321}])
    expect(player(page)).to_contain_text("4,321 chips")
    expect(penalty).to_be_focused()
    event.bust("1-1")
    expect(player(page).get_by_role("button", name="Re-enter…")).to_be_visible()
    expect(page.locator(".panel:focus, .panel :focus:not(button)")).to_have_count(1)


def test_an_order_is_carried_out_and_a_call_closed_from_the_list(room):
    event = room.api.seated(7, 5, hold_breaking=True)
    event.do("call", table=1), event.do("call", table=2)
    page = room.floor(event)
    choose(todo(page), "Close")
    expect(todo(page).get_by_role("button", name="Close")).to_have_count(1)
    expect(todo(page).locator("li:focus")).to_contain_text("calls the floor")
    choose(todo(page), "Pick the seats")
    expect(focused(page)).to_contain_text("Tap the player at table 1")
    choose(page, "4 1-4"), settled(tab_to(seat(page, 2, 6))), page.keyboard.press("Enter")
    eventually(page, lambda: event.sizes() == {1: 6, 2: 6})


def expect_to_be_back_in(box):
    expect(box.page.locator("dialog")).to_have_count(0)  # as one goes, it selects whatever is in the box
    expect(box).to_be_focused()


def test_the_desk_registers_sells_a_rebuy_undoes_and_voids(room):
    event = room.api.seated(3, buy_in=10_000, rebuy={"price": 5000, "chips": 100})
    page = room.staff(f"/event/{event.id}/desk")
    box = page.get_by_role("searchbox")
    expect(page.get_by_text("An entry costs")).to_be_visible()
    tab_to(page.get_by_label("Tender")), page.keyboard.press("ArrowDown")
    enter(page, "880017")
    expect(dialog(page)).to_contain_text("New player")
    page.keyboard.press("Escape")
    expect_to_be_back_in(box)
    enter(page, "880017")
    expect(dialog(page).get_by_label("Name")).to_be_focused()
    enter(page, "Ana Keys")
    expect(page.get_by_role("row", name="Ana Keys Table")).to_be_visible()
    expect_to_be_back_in(box)

    enter(page, "880017"), tab_to(page.get_by_role("button", name="Rebuy $50")), page.keyboard.press("Escape")
    expect(page.get_by_text("Ana Keys is already in.")).to_be_hidden()
    expect_to_be_back_in(box)
    enter(page, "880017"), choose(page, "Rebuy $50")
    expect(said(page)).to_contain_text("Ana Keys rebuys")
    expect_to_be_back_in(box)
    page.keyboard.press("Alt+Z"), choose(dialog(page), "Undo it", "Shift+Tab")
    expect(said(page)).to_contain_text("Undone: Ana Keys rebuys")
    expect_to_be_back_in(box)

    settled(tab_to(page.get_by_role("link", name="Money"), "Shift+Tab")), page.keyboard.press("Enter")
    entry = page.get_by_role("row", name="Entry Ana Keys Chips")
    void = choose(entry, "Void…")
    event.register("Latecomer")  # which redraws the ledger behind the dialog
    expect(page.locator("td", has_text="Latecomer")).to_be_attached()
    page.keyboard.press("Escape")
    expect(void).to_be_focused()
    choose(entry, "Void…"), enter(page, "Called away")
    expect(page.get_by_role("row", name="Called away")).to_be_visible()
    expect(focused(page)).to_have_role("row")
    assert [e["name"] for e in event.entries() if e["status"] == "playing"] == ["1-1", "1-2", "1-3", "Latecomer"]
