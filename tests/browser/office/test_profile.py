import json

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import PHONE, dialog, double_tap, follow, panel, press, said, submit, tap, tick
from tests.support.people import on_file, record


def won_by(room, player, name="Last week"):
    event = room.api.create(name, buy_in=10_000, fee=1_000)
    event.do("entries", players=[{"player": player}, {"name": "Ben Okafor"}])
    event.do("payouts", places=1), event.do("start"), event.bust("Ben Okafor")
    return event


def downloaded(page, name):
    with page.expect_download() as download:
        follow(page, name)
    return download.value.path().read_text("utf-8-sig")


def test_a_profile_is_filled_in_corrected_from_the_floor_downloaded_and_erased(room):
    room.expected.append("422")
    ana = on_file(room.api, "Ana Riuz", "4711")
    past, tonight = won_by(room, ana), room.api.seated(3)
    tonight.do("entries", players=[{"player": ana}])
    page = room.floor(tonight)
    press(panel(page, "riuz"), "More…"), press(dialog(page), "Rename…")
    tick(dialog(page).get_by_label("Correct the player file"))
    submit(page, name="Ana Ruiz")
    expect(said(page)).to_contain_text("everywhere")
    assert past.places()["Ana Ruiz"] == 1
    press(panel(page, "ruiz"), "More…"), press(dialog(page), "Profile")
    expect(page.get_by_role("row", name="Last week")).to_contain_text("1st of 21$200$110")
    expect(page.get_by_role("row", name="Friday Deepstack")).to_contain_text("No place yet")

    press(page, "Edit…")
    room.api.post("/players/save", player=ana, name="Ana Ruiz", card="4711", phone="555 0100")  # as a second tab would
    dialog(page).get_by_label("Email").fill("ana at home")
    press(dialog(page), "Save")
    expect(dialog(page).get_by_role("alert")).to_contain_text("Email: Write an address like")
    assert violations(page) == []
    details = {"first_name": "Ana", "last_name": "Ruiz", "country": "Spain", "birth_date": "1980-02-29"}
    submit(page, **details, email="ana@example.com", consent="Yes", notes="<b>Seat 1</b>")
    for shown in ("Spain", "Feb 29, 1980", "555 0100", "<b>Seat 1</b>", "Yes, since", "Ana Riuz"):
        expect(page.locator("dl")).to_contain_text(shown)
    assert violations(page) == []
    assert json.loads(downloaded(page, "Download all that is held"))["profile"]["email"] == "ana@example.com"

    on_the_floor = room.staff(f"/house/player?id={ana}", PHONE, role="floor")
    expect(on_the_floor.locator("dl")).to_contain_text("Seat 1")
    expect(on_the_floor.locator("main")).not_to_contain_text("example.com")
    expect(on_the_floor.get_by_role("button", name="Erase…")).to_have_count(0)
    press(on_the_floor, "Edit…"), submit(on_the_floor, last_name="Ruiz Vega")
    expect(on_the_floor.get_by_role("heading", name="Ana Ruiz Vega")).to_be_visible()

    press(page, "Erase…")
    expect(dialog(page)).to_contain_text("They are still in Friday Deepstack.They are owed $200.")
    dialog(page).get_by_label("Type their name").fill("Ana")
    press(dialog(page), "Erase for good")
    expect(dialog(page).get_by_role("alert")).to_have_text("Type Ana Ruiz Vega to erase them.")
    assert violations(page) == []
    dialog(page).get_by_label("Type their name").fill("ana ruiz vega ")
    double_tap(dialog(page).get_by_role("button", name="Erase for good"))
    expect(page.get_by_role("heading", name=f"Erased player {ana}")).to_be_visible()
    expect(page.get_by_role("row", name="Last week")).to_contain_text("$200")
    expect(page.locator("main")).not_to_contain_text("Ruiz")


def test_missing_details_are_filled_in_before_results_are_submitted(room):
    event = won_by(room, on_file(room.api, "Cy van Young"), "Main Event")
    page = room.staff(f"/event/{event.id}/paper")
    tap(page.get_by_role("row", name="Results for submission").get_by_role("link"), page)
    lacking = page.get_by_role("row", name="Cy van Young")
    expect(lacking).to_contain_text("First name, Last name, and Country")
    assert violations(page) == []
    press(page, "City and country…"), submit(page, city="Leeds", country="United Kingdom")
    press(lacking, "Edit…"), submit(page, country="Netherlands")
    expect(page.get_by_text("Every winner has")).to_be_visible()
    row = downloaded(page, "CSV").splitlines()[1]
    assert '"Leeds","United Kingdom","Main Event"' in row
    assert '"Cy van Young","Cy","van Young","Netherlands",200.00' in row
    assert room.api.get(f"/players/{record(event, 'Cy van Young')}")["last_name"] == "van Young"
