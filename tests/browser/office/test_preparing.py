"""Making a tournament, and its structure, settings and paper."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, double_tap, press, said, settled, submit, tick
from tests.imports.saving import as_workbook
from tests.support.api import Event, levels
from tests.support.unusual import unusual_settings


def named(room, name):
    return [Event(room.api, t["id"]) for t in room.api.get("/tournaments")["tournaments"] if t["name"] == name]


def test_the_new_form_keeps_what_was_typed_carries_the_payout_rule_and_creates_once(room):
    weekly = room.api.create("Weekly", buy_in=5000, fee=500, levels=levels(7))
    weekly.do("payouts", places=4, min_cash=8000)
    page = room.staff("/house/new", PHONE)
    typed = {"Buy-in, to the pool": "120", "Players at a table": "8", "Players expected": "20"}
    page.get_by_label("Name", exact=True).fill("Monthly")
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    page.get_by_label("Start from").select_option(label="Deep stack")
    expect(page.get_by_label("Starting stack")).to_have_value("50000")
    expect(page.get_by_label("Keep its payout rule")).to_be_hidden()
    page.get_by_label("Start from").select_option(label="As Weekly")
    expect(page.get_by_text("Places paid: 4 · Minimum cash: $80")).to_be_visible()
    page.reload()
    expect(page.get_by_label("House fee")).to_have_value("5")
    assert {label: page.get_by_label(label).input_value() for label in typed} == typed
    assert audit(page) == []

    # With no page in the reply the browser stays on the form, as it does while a slow desk loads.
    page.route("**/desk", lambda route: route.fulfill(status=204))
    with page.expect_request("**/desk"):
        double_tap(page.get_by_role("button", name="Create"))
    press(page, "Create")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    (event,) = named(room, "Monthly")
    settings = event.state()["settings"]
    assert [settings[name] for name in ("buy_in", "fee", "places_paid", "min_cash")] == [12_000, 500, 4, 8000]
    for number in range(10):
        event.register(f"Early {number}")
    assert (sorted(event.sizes().values()), event.state()["levels"]) == ([3, 3, 4], levels(7))
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")


def test_a_later_day_is_listed_with_its_flights_entries(room):
    main = room.api.create("Day 2")
    flight = room.api.seated(6, name="Day 1A", flight_of=main.id)
    flight.play_down_to(4)
    flight.do("bag", stacks=[{"entry": e["id"], "stack": 30_000} for e in flight.entries() if e["status"] != "out"])
    main.do("gather")
    expect(room.staff("/").get_by_role("link", name="Day 2")).to_contain_text("4 left of 6 entries")


def test_a_structure_outlasts_leaving_the_page_and_asks_before_it_replaces_a_newer_one(room):
    event = room.api.seated(3, levels=levels(20, 20), late_registration=2)
    page = room.staff(f"/event/{event.id}/structure")
    press(page, "+ Level")
    page.get_by_label("Level 2: Big blind").fill("3oo")
    page.get_by_label("Level 2: Ante paid by").select_option(label="Each player")
    page.get_by_label("Level 2: Note").fill("Dinner next")
    tick(page.get_by_label("Level 2: Colour-up"))
    press(page, "Level length…"), submit(page, minutes=25)
    page.get_by_role("link", name="Print").click()
    page.get_by_role("link", name="Structure").click()
    expect(page.get_by_text("It has not been saved.")).to_be_visible()
    expect(page.get_by_label("Level 2: Big blind")).to_have_value("3oo")
    expect(page.locator("[data-unsaved]")).to_have_count(1)
    page.get_by_label("Level 2: Big blind").fill("300")

    event.do("structure", levels=levels(30, 30), late_registration=5)
    press(page, "Save")
    expect(dialog(page)).to_contain_text("Someone has saved another structure")
    press(dialog(page), "Cancel")
    expect(page.get_by_text("Nothing was saved.")).to_be_visible()
    assert event.state()["levels"] == levels(30, 30)
    press(page, "Save"), press(page, "Replace it")
    expect(page.get_by_label("Registration through level")).to_have_value("5")
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    added = {"big_blind": 300, "ante_kind": "each", "colour_up": True, "note": "Dinner next"}
    first, last = levels(25, 25)
    assert event.state()["levels"] == [first, first | added, last]

    press(page, "Remove")
    page.reload()
    press(page, "Discard it")
    expect(page.locator("tbody tr")).to_have_count(3)


def test_presets_are_used_replaced_and_deleted_and_a_workbook_is_read(room):
    room.api.post("/presets/save", name="House", levels=levels(9))
    event = room.api.create(levels=levels(20))
    page = room.staff(f"/event/{event.id}/structure")
    press(page, "Presets…"), press(dialog(page).get_by_role("row", name="Turbo"), "Use")
    expect(page.get_by_label("Level 5: Minutes")).to_have_value("10")
    press(said(page), "Undo")
    expect(page.locator("tbody tr")).to_have_count(1)
    sheet = as_workbook([["Level", "Blinds", "Minutes"], [1, "100/200", 12], [2, "200/400", 12]])
    press(page, "Read a sheet…")
    dialog(page).get_by_label("A file").set_input_files({"name": "s.xlsx", "mimeType": "text/plain", "buffer": sheet})
    submit(page)
    page.get_by_label("Registration through level").fill("1")
    press(page, "Save")
    expect(said(page)).to_contain_text("Changed the structure.")
    assert (event.state()["levels"], event.state()["late_registration"]) == (levels(12, 12), 1)

    press(page, "Save as a preset…")
    dialog(page).get_by_label("Name").fill("House")
    page.keyboard.press("Enter")
    press(page, "Replace it")
    expect(said(page)).to_contain_text("Saved.")
    assert room.api.get("/presets")["structures"][-1]["levels"] == levels(12, 12)
    press(page, "Presets…"), press(page, "Delete…")
    expect(dialog(page)).to_contain_text("Delete HouseIt will no longer be offered")
    submit(page)
    assert len(room.api.get("/presets")["structures"]) == 3


def test_settings_keep_their_typing_and_undo_nothing_newer(room):
    room.expected.append("422")
    event = room.api.create(rebuy={"price": 1000, "chips": 5000})
    page = room.staff(f"/event/{event.id}/settings")
    page.get_by_label("Final table at").fill("12")
    page.get_by_label("Rebuy: chips").fill("6000")
    page.reload()
    press(page, "Save")
    expect(page.locator(".problem").first).to_have_text("Final table at: The most is 11.")
    event.do("stakes", guarantee=900, rebuy={"price": 2000, "chips": 5000})
    press(page.locator("section", has_text="Stakes"), "Save")
    expect(page.get_by_label("Guarantee")).to_have_value("9")
    expect(page.get_by_label("Final table at")).to_have_value("12")
    expect(page.get_by_role("button", name="Discard it")).to_have_count(1)
    rebuy = event.state()["settings"]["rebuy"]
    assert (rebuy["price"], rebuy["chips"]) == (2000, 6000)


def test_every_sheet_opens_and_every_list_downloads(room):
    event = room.api.seated(6, 3, buy_in=10_000, hold_breaking=True, levels=levels(20))
    page = room.staff(f"/event/{event.id}/paper")
    sheets = {"Structure sheet": "200", "by name": "2-3", "by table": "2-3", "Emergency": "SB", "moves": "please go to"}
    for sheet, shows in sheets.items():
        with page.expect_popup() as opened:
            settled(page.get_by_role("row", name=sheet).get_by_role("link")).click()
        expect(opened.value.locator("body")).to_contain_text(shows)
        opened.value.close()
    files = {}
    for link in page.locator("a[href*=export]").all():
        with page.expect_download() as download:
            settled(link).click()
        files[download.value.suggested_filename.rpartition("-")[2]] = download.value.path().read_bytes()[:2]
    lists = ("results", "entries", "seats", "ledger", "log")
    begins = {"xlsx": b"PK", "csv": b"\xef\xbb"}
    assert files == {f"{name}.{kind}": begins[kind] for name in lists for kind in begins} | {"report.pdf": b"%P"}


def test_start_from_and_the_settings_page_carry_every_declared_setting(room):
    sent = unusual_settings("floor", "structure", "games", "shot_clock", "stakes")
    mixed = room.api.get("/presets/games/horse")["levels"][0]
    room.api.create("Unusual", **sent, levels=[mixed, levels(20)[0] | {"ante": 100, "ante_kind": "button"}])
    page = room.staff("/house/new")
    page.get_by_label("Start from").select_option(label="As Unusual")
    expect(page.get_by_label("House fee")).to_have_value("700")
    page.get_by_label("Name", exact=True).fill("Its copy")
    press(page, "Create")
    page.get_by_role("link", name="Settings").click()
    (copy,) = named(room, "Its copy")
    assert {name: copy.state()["settings"][name] for name in sent} == sent
    for name in sent:
        expect(page.locator(f"[name='{name}'], [name='{name}-chips']")).to_have_count(1)


def test_a_rebuys_price_without_its_chips_is_not_dropped_unseen(room):
    page = room.staff("/house/new")
    page.get_by_label("Name", exact=True).fill("Rebuys")
    page.get_by_text("Bounties, rebuys and other stakes").click()
    page.get_by_label("Rebuy: to the pool").fill("50")
    press(page, "Create")
    expect(page.locator(".problem")).to_have_text("Rebuy: give its chips too, or it will not be sold.")
    page.get_by_label("Rebuy: chips").fill("5000")
    press(page, "Create")
    page.get_by_role("link", name="Settings").click()
    stakes = page.locator("section").filter(has_text="Stakes")
    page.get_by_label("Rebuy: chips").fill("")
    page.get_by_label("Add-on: fee").fill("5")
    press(stakes, "Save")
    expect(stakes.locator(".problem")).to_contain_text("Add-on: give its chips too")
    page.get_by_label("Add-on: fee").fill("")
    press(stakes, "Save")
    expect(page.get_by_text("Changed the stakes: Rebuy.")).to_be_visible()
    assert named(room, "Rebuys")[0].state()["settings"]["rebuy"] is None
