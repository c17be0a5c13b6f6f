"""Moving over from The Tournament Director."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import PHONE, WiFi, dialog, double_tap, press, tap
from tests.support.saves import finished, in_play, not_started
from tournament.bench.written_saves import START, saved


def follow(page, name):
    tap(page.get_by_role("link", name=name, exact=True).last, page)


def test_a_folder_is_previewed_and_imported_over_a_failing_network(room, tmp_path):
    room.expected += ["422", "ERR_FAILED"]
    tonight = {"Title": "Tonight", "StartTime": START + 1}
    files = {
        "one.tdt": saved(finished(Title="<b>Opener</b>", LeagueName="Club")),
        "old/early.tdt": saved(in_play(AccumulatedSeconds=5, **tonight)),
        "late.tdt": saved(in_play(**tonight)),
        "blank.tdt": saved(not_started(Title="Turbo night")),
        "cut.tdt": saved(finished())[:-2],
        "notes.txt": b"Not a save",
    }
    folder = tmp_path / "saves"
    (folder / "old").mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    page = room.staff("/")
    follow(page, "Import saves from The Tournament Director")
    page.get_by_label("Or a whole folder").set_input_files(folder)
    expect(page.locator(".stat")).to_have_text(
        ["Results1", "Events to play1", "Templates1", "With warnings1", "Not to import1", "Unreadable1"]
    )
    page.get_by_label("Currency").select_option(label="EUR")
    for words in ("Pool €560", "is cut short", "saves/late.tdt is the same event", "Ana, Ben, Cy, Dee, Eve, and Flo"):
        expect(page.locator("main")).to_contain_text(words)
    expect(page.locator("details", has_text="are not finished")).to_contain_text("Tonight")
    expect(page.locator(".save", has_text="early.tdt").locator(".warnings")).to_be_hidden()
    assert violations(page) == []
    wifi = WiFi()
    wifi.loses_replies = True
    page.route("**/saves/import", wifi.request, times=1)
    double_tap(page.get_by_role("button", name="Import 3 saves in EUR"))
    expect(page.get_by_role("alert")).to_have_text("The server did not answer.")
    press(page, "Carry on")
    expect(page.locator("main")).to_contain_text("Saves imported: 2. New players: 2. 1 was there already.")
    assert [one["name"] for one in room.api.get("/tournaments")["tournaments"]] == ["Tonight", "<b>Opener</b>"]

    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.get_by_label("Saves (.tdt)").set_input_files([folder / "one.tdt", folder / "late.tdt", folder / "blank.tdt"])
    expect(page.locator("main")).to_contain_text("There is nothing to import.")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    page.get_by_label("Currency").select_option(label="GBP")
    expect(page.locator("main")).to_contain_text("2 of these were imported in EUR.")
    press(page, "Change to GBP"), press(page, "Leave these out"), press(page, "Import 1 save in GBP")
    follow(page, "Open <b>Opener</b>")
    expect(page.get_by_role("row", name="1st")).to_contain_text("£350")
    follow(page, "Settings"), press(page, "Delete the tournament…"), press(dialog(page), "Delete")
    expect(page.get_by_role("heading", name="Today")).to_be_visible()
    assert [one["name"] for one in room.api.get("/tournaments")["tournaments"]] == ["Tonight"]
    follow(page, "New tournament")
    expect(page.get_by_label("Currency").locator(":checked")).to_have_text("GBP")
    page.get_by_label("Start from").select_option(label="Turbo night")
    expect(page.get_by_label("Starting stack")).to_have_value("5000")
