"""The desk and its money, with no mouse."""

from playwright.sync_api import expect

from tests.browser.chromium import dialog, said, settled
from tests.browser.keyboard import choose, enter, focused, tab_to


def expect_to_be_back_in(box):
    expect(box.page.locator("dialog")).to_have_count(0)  # as one goes, it selects whatever is in the box
    expect(box).to_be_focused()


def test_register_rebuy_undo_and_void(room):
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
