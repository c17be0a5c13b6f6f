"""Importing lists, downloading the members and settling duplicates, on the Players page."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import PHONE, dialog, eventually, press, said, submit
from tests.support.members import found, imported
from tests.support.people import on_file


def start(page, what, text):
    press(page, "Import or export…"), press(page, what)
    dialog(page).get_by_label("A file").set_input_files(
        {"name": "l.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def expect_counts(page, *counts):
    expect(dialog(page).locator(".stat b")).to_have_text(list(counts))


def test_a_list_is_previewed_settled_and_imported_over_a_failing_network(room):
    room.expected += ["422", "ERR_FAILED"]
    imported(room.api, "Name,Card,Email\nAna Ruiz,A1,old@example.com\nBen Ode,A2\nEve Hart,A3")
    text = "Our members\nName;Card;Born;Email\nAna Ruiz;A1;03/04/1980;new@example.com\nBen Ode;A2\nEve Stone;A3\n;A4\n"
    text += "".join(f"Member {n // 50}-{n % 50};M{n}\n" for n in range(700))
    page = room.staff("/house/players")
    start(page, "Import the member list…", text)
    expect(dialog(page)).to_contain_text("Row 3: “03/04/1980” may have the day or the month first")
    held = []
    page.route("**/players/compare", lambda route: held.append(route), times=1)
    dialog(page).get_by_label("Dates").select_option(label="Day first: 31/12/1980")
    expect(dialog(page)).to_contain_text("Compared 0 of 703")
    press(dialog(page), "Import")
    eventually(page, lambda: held), held[0].fallback()
    expect(dialog(page)).to_contain_text("Look at the preview, and then press Import.")
    expect_counts(page, "700", "1", "1", "1", "1")
    expect(dialog(page)).to_contain_text("Email: old@example.com → new@example.com")
    expect(dialog(page)).to_contain_text("Birth date: Apr 3, 1980")
    expect(dialog(page)).to_contain_text("This adds 700 and changes 1. 1 row in doubt is left out.")
    dialog(page).get_by_label("Eve Stone · Card A3").select_option(label="Is Eve Hart · Card A3")
    expect(dialog(page)).to_contain_text("Name: Eve Hart → Eve Stone")
    assert (dialog(page).locator(".listed").count(), violations(page)) == (20, [])

    page.route(
        "**/players/import", lambda route: route.abort() if "M699" in route.request.post_data else route.fallback()
    )
    press(dialog(page), "Import")
    expect(dialog(page)).to_contain_text("The server did not answer.", timeout=20_000)
    expect(dialog(page).get_by_role("progressbar")).to_have_attribute("value", "500")
    assert violations(page) == []
    page.unroute("**/players/import")
    press(page, "Carry on")
    expect(dialog(page)).to_contain_text("Done: 700 added, 2 changed.")
    press(page, "Done")
    assert (found(room.api, "A3"), len(found(room.api, "M699"))) == (["Eve Stone"], 1)

    press(page, "Import or export…")
    assert violations(page) == []
    with page.expect_download() as download:
        press(dialog(page), "CSV")
    page.keyboard.press("Escape")
    start(page, "Import the member list…", download.value.path().read_text())
    expect(dialog(page)).to_contain_text("This adds 0 and changes 0.")
    press(dialog(page), "Import")
    expect(dialog(page)).to_contain_text("This list adds and changes nothing.")


def test_on_a_phone_an_exclusion_spares_a_namesake_and_duplicates_are_settled(room):
    innocent, _sure = on_file(room.api, "Kim Vale", "K1"), on_file(room.api, "Lou Marsh", "K2")
    page = room.staff("/house/players", PHONE)
    duplicates = page.get_by_role("heading", name="Likely duplicates")
    expect(page.get_by_role("link", name="Kim Vale")).to_have_attribute("href", f"/house/player?id={innocent}")
    expect(duplicates).to_be_hidden()
    start(page, "Import exclusions…", "Name,Card,Reason\nKim Vale,,State list\nLou Marsh,K2,State list")
    dialog(page).get_by_label("Kind").first.select_option(label="Self-excluded")
    dialog(page).get_by_label("Last day").fill("2098-06-30")
    expect(dialog(page)).to_contain_text("Self-excluded · Until Jun 30, 2098 · State list")
    expect_counts(page, "0", "1", "0", "1", "0")
    press(dialog(page), "Import")
    expect(dialog(page)).to_contain_text("Done: 1 added, 1 changed.")
    on_file(room.api, "Maxine Twice", "K3"), on_file(room.api, "Maxine Twyce")
    press(page, "Done")
    assert [p["barred"] for p in room.api.get("/players?q=kim")["players"]] == ["", "self_excluded"]

    press(page.get_by_role("group", name="Kim Vale · Kim Vale"), "Not the same person")
    expect(said(page)).to_contain_text("They will not be offered again.")
    pair = page.get_by_role("group", name=re.compile("Maxine"))
    expect(pair).to_contain_text("Like names")
    assert violations(page) == []
    press(pair.locator(".record", has_text="Card K3"), "Merge into this one…"), submit(page)
    expect(duplicates).to_be_hidden()
    assert found(room.api, "twyce") == ["Maxine Twice"]
