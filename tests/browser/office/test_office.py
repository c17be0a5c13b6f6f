import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import audit, dialog, press, said, submit, tap
from tests.support.api import Event, levels


def paste(page, text):
    dialog(page).get_by_label("Or paste or type").fill(text)


def test_an_import_is_previewed_and_its_columns_can_be_changed(room):
    event = room.api.create()
    page = room.staff(f"/event/{event.id}/desk")
    press(page, "Load a list…"), paste(page, "First name,Last name,Card\nRuiz,Ana,71\nOkafor,Ben,72\n")
    expect(dialog(page).get_by_role("row", name="Ruiz Ana 71", exact=True).last).to_be_visible()
    assert (audit(page), event.entries()) == ([], [])
    tap(dialog(page).get_by_text("Rows and columns"), page)
    dialog(page).get_by_label("Column 1").select_option(label="Ignore")
    expect(dialog(page).get_by_role("row", name="Ben 72", exact=True)).to_be_visible()
    submit(page)
    assert [entry["name"] for entry in event.entries()] == ["Ana", "Ben"]


def test_the_structure_is_edited_during_play_read_from_a_sheet_and_saved_as_a_preset(room):
    room.expected.append("422")
    event = room.api.seated(3, levels=levels(20, 20))
    page = room.staff(f"/event/{event.id}/structure")
    page.get_by_label("Level 2: Big blind").fill("12,50")
    press(page, "Save")
    expect(page.locator(".problem")).to_have_text("Level 2: Big blind: write a number like 1250.")
    page.get_by_label("Level 2: Big blind").fill("1,000")
    press(page, "+ Break"), press(page, "Save")
    expect(said(page)).to_contain_text("Changed the structure.")
    assert [(row["kind"], row.get("big_blind")) for row in event.state()["levels"]] == [
        ("level", 200),
        ("break", None),
        ("level", 1000),
    ]
    press(page, "Read a sheet…"), paste(page, "Level Blinds Ante\n1 100-200 200\n15 minute break\n2 1K-2K 2K\n")
    expect(dialog(page).locator(".problem").first).to_contain_text("minutes")
    submit(page, minutes=30)
    press(page, "Save as a preset…"), submit(page, name="Pasted")
    assert [row["minutes"] for row in room.api.get("/presets")["structures"][-1]["levels"]] == [30, 15, 30]


def test_prizes_are_set_a_deal_compared_and_recorded_and_a_player_paid(room):
    room.expected.append("422")
    event = room.api.seated(4, buy_in=25_000, payout_unit=1)
    event.bust("1-4")
    page = room.staff(f"/event/{event.id}/money")
    press(page, "From a file…"), paste(page, "Place,Prize\n1,$600\n2,$300\n3,$200\n")
    expect(dialog(page)).to_contain_text("3 prizes add up to $1,100. The pool is $1,000.")
    press(page, "Use it")
    expect(dialog(page).locator(".problem")).to_have_text("The prizes add up to $1,100, but the pool is $1,000.")
    press(page, "Cancel"), press(page, "Work out…")
    expect(dialog(page)).to_contain_text("Places paid")
    submit(page, places=3)
    expect(page.get_by_role("cell", name="3rd")).to_be_visible()
    press(page, "By hand…")
    for box, amount in zip(dialog(page).get_by_label("Each is paid").all(), ("500", "300", "200"), strict=False):
        box.fill(amount)
    expect(dialog(page)).to_contain_text("It adds up to the pool.")
    submit(page)
    expect(page.get_by_text("Fixed by hand.")).to_be_visible()
    press(page, "Deal…")
    for name, stack in (("1-1", "5000"), ("1-2", "3000"), ("1-3", "2000")):
        page.get_by_label(f"Stack of {name}").fill(stack)
    expect(dialog(page).get_by_role("row", name="1-1")).to_contain_text("$383.93$400")
    assert audit(page) == []
    press(page, "Take the ICM amounts"), submit(page), press(said(page), "End the tournament"), submit(page)
    press(page.get_by_role("row", name="1st 1-1"), "Confirm"), press(page, "Pay…"), submit(page)
    press(said(page), "Print slip")
    page.wait_for_function("() => window.printed")
    assert all(part in page.evaluate("printed[0]") for part in ("$383.93", "signature"))
    press(page.get_by_role("row", name="Payout"), "Void…"), submit(page, reason="Wrong player")
    assert event.entry("1-1")["owed"] == 38_393


def test_a_room_staff_and_a_tablet_are_set_up_and_an_event_is_made_from_an_earlier_one(room):
    room.api.create(
        "Weekly", currency="JPY", buy_in=30_000, table_size=6, levels=levels(7), add_on={"price": 500, "chips": 9}
    )
    page = room.staff("/house/rooms")
    press(page, "New room…"), submit(page, name="Salon", numbers="21-23", size=7, blocked="1", section="Window")
    expect(page.get_by_role("row")).to_have_count(4)
    page.get_by_role("link", name="Staff").click()
    press(page, "Add…"), submit(page, name="Noor", role="Cashier", password="quiet-harbour-9")
    expect(page.get_by_role("row", name="Noor")).to_contain_text("Cashier")
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Start from").select_option(label="As Weekly")
    expect(page.get_by_label("Buy-in, to the pool")).to_have_value("30000")
    page.get_by_label("Room").select_option(label="Salon")
    press(page, "Create")
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Break order").fill("21, 23-22")
    press(page, "Save")
    expect(said(page)).to_contain_text("Changed the settings: Break order.")
    state = Event(room.api, room.api.get("/tournaments")["tournaments"][0]["id"]).state()
    assert (state["currency"], state["levels"], state["settings"]["add_on"]["price"]) == ("JPY", levels(7), 500)
    assert (state["tables"][0]["number"], state["tables"][0]["blocked"], state["settings"]["break_order"]) == (
        21,
        [1],
        [21, 23, 22],
    )

    page.get_by_role("link", name="Devices").click()
    press(page, "Pair")
    tablet = room.open("/tablet")
    tablet.get_by_label("Code").fill(page.locator(".code").inner_text())
    press(tablet, "Pair")
    expect(tablet.locator("h1")).to_have_text("Table 21Weekly")
    expect(page.get_by_role("row", name=re.compile(r"^21 "))).to_contain_text("Paired")


def test_duplicates_are_merged_and_a_player_barred(room):
    for card in ("A1", "A2"):
        room.api.post("/players/save", name="Quentin Twice", card=card)
    page = room.staff("/house/players")
    page.get_by_role("searchbox").fill("twice")
    expect(page.locator("tbody tr")).to_have_count(2)
    press(page, "Is a duplicate"), press(page, "Keep this one…"), submit(page)
    press(page, "Exclude…"), submit(page, barred="Self-excluded")
    expect(page.locator("tbody tr")).to_contain_text(["Self-excluded"])
    expect(page.locator("tbody tr")).to_have_count(1)


@pytest.mark.parametrize(
    ("name", "shows"),
    [
        ("structure", "100 200 20"),
        ("by-name", "Ωμέγα 1-2"),
        ("by-table", "2 Ωμέγα"),
        ("emergency", "button 1, SB 2, BB 3"),
    ],
)
def test_the_sheets_print(room, name, shows):
    event = room.api.seated(4, levels=levels(20))
    event.do("rename", entry=event.id_of("1-2"), name="Ωμέγα"), event.deal()
    page = room.staff(f"/event/{event.id}/print/{name}")
    press(page, "Print")
    assert shows in " ".join(page.evaluate("printed[0]").split())


def test_a_flight_takes_the_stakes_of_its_main_event(room):
    main = room.api.create("Big One", buy_in=55_000, levels=levels(45))
    page = room.staff("/house/new")
    page.get_by_label("Name", exact=True).fill("Day 1A")
    page.get_by_label("A starting flight of").select_option(label="Big One")
    expect(page.get_by_label("Buy-in, to the pool")).to_have_value("550")
    press(page, "Create")
    expect(page.locator("h1")).to_have_text("Day 1A")
    assert Event(room.api, main.state()["flights"][0]["id"]).state()["levels"] == levels(45)
