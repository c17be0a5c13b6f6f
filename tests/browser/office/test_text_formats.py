"""The line of an import's preview that names the encoding and separator, and changes them."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, press, said, submit, tap
from tests.imports.saving import as_workbook


def give(page, data):
    dialog(page).get_by_label("A file").set_input_files({"name": "list", "mimeType": "text/plain", "buffer": data})


def line(page):
    return dialog(page).locator(".text-format summary")


def choice(page, name):
    return dialog(page).get_by_role("combobox", name=name)


def test_a_list_in_another_code_page_is_put_right_and_the_next_file_starts_afresh(room):
    event = room.api.create()
    page = room.staff(f"/event/{event.id}/desk", role="cashier")
    press(page, "Load a list…")
    expect(line(page)).to_be_hidden()
    cyrillic = "Name;Card\nОльга Кузнецова;007\n".encode("cp1251")
    give(page, cyrillic)
    expect(line(page)).to_have_text("Encoding: Western (Windows-1252) · Separator: Semicolons")
    expect(choice(page, "Encoding")).to_be_hidden()
    tap(line(page), page)
    choice(page, "Encoding").select_option(label="Cyrillic (Windows-1251)")
    expect(dialog(page)).to_contain_text("Ольга Кузнецова")
    assert audit(page) == []

    give(page, "Name,Card\nInés Peña,008\n".encode())
    expect(line(page)).to_have_text("Encoding: UTF-8 · Separator: Commas")
    give(page, as_workbook([["Name"], ["Ada Moss"]]))
    expect(dialog(page)).to_contain_text("Ada Moss")
    expect(line(page)).to_be_hidden()

    give(page, cyrillic)
    tap(line(page), page)
    choice(page, "Encoding").select_option(label="Cyrillic (Windows-1251)")
    expect(dialog(page)).to_contain_text("Ольга Кузнецова")
    submit(page)
    expect(said(page)).to_be_visible()
    assert [(p["name"], p["card"]) for p in room.api.get("/players?q=007")["players"]] == [("Ольга Кузнецова", "007")]


def test_a_refused_sheet_opens_the_choices_and_keeps_each_one_made(room):
    room.expected += ["422"]
    page = room.staff(f"/event/{room.api.create().id}/structure", PHONE)
    press(page, "Read a sheet…")
    give(page, "100,200,200\n200,400,400\n".encode("utf-16-le"))
    expect(dialog(page)).to_contain_text("try another encoding")
    choice(page, "Encoding").select_option(label="UTF-16")
    expect(dialog(page)).to_contain_text("No blinds or limits were found")
    choice(page, "Separator").select_option(label="Commas")
    dialog(page).get_by_label("Minutes, where").fill("12")
    expect(dialog(page).get_by_role("cell", name="12", exact=True)).to_have_count(2)
    expect(line(page)).to_have_text("Encoding: UTF-16 · Separator: Commas")
    submit(page)
    expect(page.get_by_label("Level 2: Big blind")).to_have_value("400")


def test_pasted_prizes_offer_only_the_separator_and_keep_it_while_they_are_edited(room):
    page = room.staff(f"/event/{room.api.create().id}/money")
    press(page, "From a file…")
    pasted = dialog(page).get_by_label("Or paste or type")
    pasted.fill("1,900\n2,300")
    expect(line(page)).to_have_text("Separator: Commas")
    tap(line(page), page)
    expect(choice(page, "Encoding")).to_be_hidden()
    choice(page, "Separator").select_option(label="Spaces, or one column")
    expect(dialog(page)).to_contain_text("$2,300")
    pasted.fill("1,900\n2,400")
    expect(dialog(page)).to_contain_text("$2,400")


def test_unknown_headings_are_left_out_by_marking_them(room):
    event = room.api.create()
    page = room.staff(f"/event/{event.id}/desk", PHONE)
    press(page, "Load a list…")
    give(page, "Имя|Карта\nИван Петров|201\nЮлия Щукина|202\n".encode())
    expect(dialog(page)).to_contain_text("3 players.")
    choice(page, "Headings").select_option("1")
    expect(dialog(page)).to_contain_text("2 players.")
    submit(page)
    assert [entry["name"] for entry in event.entries()] == ["Иван Петров", "Юлия Щукина"]


def test_a_reading_lost_with_the_network_can_be_tried_again_and_pasting_puts_the_file_away(room):
    room.expected.append("ERR_")
    page = room.staff(f"/event/{room.api.create().id}/desk")
    press(page, "Load a list…")
    page.route("**/read-players", lambda route: route.abort(), times=1)
    give(page, b"Name\nAda Moss\n")
    press(dialog(page), "Try again")
    expect(dialog(page)).to_contain_text("Ada Moss")
    dialog(page).get_by_label("Or paste or type").fill("Ben Ruiz")
    expect(dialog(page).get_by_label("A file")).to_have_value("")
    expect(dialog(page).get_by_role("cell", name="Ben Ruiz").last).to_be_visible()


def test_a_burst_of_keys_is_read_once(room):
    page = room.staff(f"/event/{room.api.create().id}/desk")
    press(page, "Load a list…")
    sent = []
    page.on("request", lambda request: "read-players" in request.url and sent.append(request))
    dialog(page).get_by_label("Or paste or type").evaluate(
        "box => [...'Ben Ruiz'].forEach((key) => { box.value += key; box.dispatchEvent(new Event('input')); })"
    )
    expect(dialog(page).get_by_role("cell", name="Ben Ruiz").last).to_be_visible()
    assert len(sent) == 1
