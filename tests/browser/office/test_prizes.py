"""The ladder, deals, bounties and paying out."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, panel, press, said, settled, submit, todo


def ladder(event):
    return [band["amount"] for band in event.get("money")["ladder"]]


def test_a_house_table_and_typed_places_each_take_over_from_the_other(room):
    event = room.api.seated(8, buy_in=12_500)
    page = room.staff(f"/event/{event.id}/money")
    press(page, "From a file…")
    dialog(page).get_by_label("Or paste or type").fill("1st 70%\n2nd 30%")
    dialog(page).get_by_label("Also keep it as a preset").fill("Top two")
    page.keyboard.press("Escape")
    expect(dialog(page)).to_contain_text("What you typed will be lost.")
    press(dialog(page), "Cancel"), submit(page)
    expect(said(page)).to_contain_text("The prizes follow the house table.")
    assert ladder(event) == [70_000, 30_000]

    press(page, "Work out…")
    expect(dialog(page).locator("option:checked")).to_have_text("This event's own")
    submit(page, places=4, first_prize=400)
    expect(said(page)).to_contain_text("Places paid: 4.")
    expect(page.get_by_text("The ladder follows the pool. Places paid: 4 · First prize: $400")).to_be_visible()
    assert (len(ladder(event)), ladder(event)[0]) == (4, 40_000)
    press(page, "Work out…")
    dialog(page).get_by_label("Or a house table").select_option(label="Top two")
    expect(dialog(page).get_by_label("Places paid")).to_have_value("")
    submit(page)
    press(page, "House tables…"), press(page, "Delete…")
    expect(dialog(page)).to_contain_text("Tournaments that use it keep their own copies.")
    submit(page)
    assert (room.api.get("/presets")["payouts"], ladder(event)) == ([], [70_000, 30_000])


def test_a_deal_warns_of_old_stacks_and_asks_before_it_ends_or_is_cancelled(room):
    event = room.api.seated(8, buy_in=12_500)
    event.do("count", stacks=[{"entry": entry["id"], "stack": 20_000} for entry in event.entries()])
    event.play_down_to(3)
    event.do("prizes", prizes=[50_000, 30_000, 20_000])
    page = room.staff(f"/event/{event.id}/money", PHONE)
    press(page, "Deal…")
    warning = dialog(page).locator(".problem").first
    expect(warning).to_contain_text("The stacks add up to 60,000, but 160,000 chips are in play.")
    page.get_by_label("Stack of 1-1").fill("120,000")
    expect(dialog(page).locator(".quiet").first).to_have_text(
        "The stacks add up to 160,000 of the 160,000 chips in play."
    )
    expect(dialog(page).get_by_role("row", name="1-1")).to_contain_text("$500")
    press(page, "Record the deal")
    expect(dialog(page).get_by_role("alert")).to_contain_text("Agreed for 1-1: write a number")
    press(page, "Take the amounts by chips")
    expect(dialog(page).get_by_role("alert", include_hidden=True)).to_be_empty()
    submit(page), press(page, "End the tournament…")
    expect(dialog(page)).to_contain_text("placed by what they agreed")
    assert event.state()["status"] == "running"
    submit(page)
    winner = page.get_by_role("row", name=re.compile("1st .*1-1"))
    press(winner, "Confirm"), press(winner, "Pay…"), submit(page, tender="Chips")
    expect(winner).to_contain_text("Paid")

    press(page, "Cancel the deal…")
    expect(dialog(page)).to_contain_text(re.compile(r"3 players become joint first.* 1 player has been paid \$500"))
    assert audit(page) == []
    settled(dialog(page).locator(":focus")).press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    assert event.state()["deal"]
    press(page, "Cancel the deal…"), press(page, "Go back to the ladder")
    press(winner, "Take back…"), submit(page)
    assert (event.entry("1-1")["paid"], page.evaluate("document.documentElement.scrollWidth")) == (33_400, PHONE[0])
    press(page.get_by_role("row", name="Payout"), "Void…"), submit(page, reason="Kept it")
    press(said(page), "Print")
    page.wait_for_function("() => window.printed")
    assert "Kept it" in page.evaluate("printed[0]")


def test_chips_are_counted_a_bounty_awarded_and_a_place_confirmed_and_paid(room):
    event = room.api.seated(3, buy_in=10_000, bounty=2000)
    event.do("prizes", prizes=[15_000, 10_000, 5000])
    page = room.floor(event)

    press(page, "More…"), press(page, "Call a chip count")
    settled(page.get_by_role("button", name=re.compile(r"^Table 1\b")).first).click()
    press(page, "Count chips…")
    submit(page, **{f"e{entry['id']}": 20_100 for entry in event.entries()})
    expect(todo(page)).to_contain_text("300 chips over")
    press(page, "More…"), press(page, "Record a colour-up…"), submit(page, chips=300)
    expect(todo(page)).not_to_contain_text("chips over")

    press(panel(page, f"{event.id}.1.3"), "Bust"), submit(page)
    press(page, "Award")
    settled(dialog(page).locator("label.tick", has_text="1-1")).click()
    submit(page)
    press(panel(page, f"{event.id}.1.3"), "Confirm the place")
    expect(said(page)).to_contain_text("Confirmed the place of 1-3.")

    cage = room.staff(f"/event/{event.id}/money", role="cashier")
    for name, amount in (("1-3", "$50"), ("1-1", "$20")):
        cage.get_by_role("searchbox").fill(name)
        press(cage, "Pay…"), submit(cage)
        expect(said(cage)).to_contain_text(f"Paid {amount} to {name}.")
