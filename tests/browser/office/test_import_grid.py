"""Files that need a person: the grid of an import's preview, its choice of pages, and pasted web tables."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, press, submit, tap
from tests.imports.documents import as_html, as_pdf


def give(page, data):
    dialog(page).get_by_label("A file").set_input_files({"name": "sheet", "mimeType": "text/plain", "buffer": data})


def cell(page, row, column):
    return page.get_by_label(f"Row {row}, cell {column}")


def choice(page, name):
    return dialog(page).get_by_role("combobox", name=name)


def result(page):
    return page.locator(".result")


def paste(page, plain, html):
    """Copies both forms, as another program does, and pastes by the keys."""
    page.evaluate(
        """([plain, html]) => addEventListener("copy", (event) => {
            event.clipboardData.setData("text/plain", plain);
            event.clipboardData.setData("text/html", html);
            event.preventDefault();
        }, {once: true})""",
        [plain, html],
    )
    dialog(page).get_by_label("Or paste or type").press("Control+a")
    page.keyboard.press("Control+c")
    page.keyboard.press("Control+v")


def test_a_payout_table_that_only_the_grid_can_rescue(room):
    room.expected += ["422", "503", "ERR_"]
    event = room.api.create()
    event.register("Aino", "Eero", "Ilta")
    page = room.staff(f"/event/{event.id}/money")
    press(page, "From a file…")
    give(page, b"Spring Cup 2031\nNimi Sija Palkinto\nAino 1. 9OO\nEero 2. 500\nIlta 3. 200\nIlta 3. 200\n")
    expect(result(page).locator(".problem")).to_be_visible()
    press(page, "Part at spaces")
    choice(page, "Headings").select_option(label="Row 2: Nimi · Sija · Palkinto")
    choice(page, "Column 1").select_option(label="Ignore")
    choice(page, "Column 2").select_option(label="Place, or band of places")
    choice(page, "Column 3").select_option(label="Prize for each place")
    expect(result(page)).to_contain_text("Row 3: “9OO” is not an amount of money.")
    expect(page.locator(".cells tr.fault th")).to_contain_text("3At fault")
    expect(page.locator(".cells tr.heading th")).to_contain_text("2Headings")
    assert audit(page) == []

    cell(page, 3, 3).fill("10")
    expect(result(page)).to_contain_text("$910")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("9")
    expect(result(page)).to_contain_text("$1,090")
    page.keyboard.type("0")  # where the caret was before the reading came back
    expect(result(page)).to_contain_text("4 prizes add up to $2,800")
    expect(cell(page, 6, 1)).to_have_accessible_description("Place 3 is listed again, and was read as a tie.")

    page.route("**/read-payouts", lambda route: route.abort(), times=1)
    for key in ("Enter", "ArrowDown", "ArrowDown", "Home", "ArrowLeft", "Home", "ArrowLeft", "Home", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Drop row 6")).to_be_focused()
    press(page, "Drop row 6")
    expect(result(page)).to_contain_text("The server did not answer.")
    busy = {"status": 503, "json": {"code": "busy", "detail": "Other files are being read."}}
    page.route("**/read-payouts", lambda route: route.fulfill(**busy), times=1)
    press(page, "Try again")
    expect(result(page)).to_contain_text("Other files are being read.")
    press(page, "Try again")
    expect(result(page)).to_contain_text("3 prizes add up to $2,600")

    give(page, b"Place,Prize\n1,5\n")
    press(dialog(page), "Keep them")
    expect(dialog(page).get_by_label("A file")).to_have_value("C:\\fakepath\\sheet")
    tap(page.locator(".text-format summary"), page)
    choice(page, "Separator").select_option(label="Every space")
    press(dialog(page), "Keep them")
    expect(choice(page, "Separator")).to_have_value("none")
    press(page, "Bring back row 6")
    expect(result(page)).to_contain_text("4 prizes")
    press(page, "Drop row 5")
    press(page, "Add a row")
    page.keyboard.press("ArrowRight"), page.keyboard.type("4"), page.keyboard.press("ArrowRight")
    page.keyboard.type("150")
    expect(result(page)).to_contain_text("4 prizes add up to $2,750")
    press(page, "Undo my changes")
    press(dialog(page), "Discard them")
    expect(cell(page, 2, 1)).to_have_value("Nimi Sija Palkinto")

    give(page, b"Place,2-7,8+\n1st,$120,$150\n2nd,,$60\n3rd,,$30\n4th,,$10\n")
    expect(result(page)).to_contain_text("One prize, of $120.")
    choice(page, "Take the prizes for").select_option(label="8 or more")
    cell(page, 4, 1).click()
    press(page, "Drop from row 4 down")
    expect(result(page)).to_contain_text("2 prizes add up to $210.")
    press(page, "Bring back from row 4 down")
    expect(result(page)).to_contain_text("4 prizes add up to $250.")

    give(page, b"Place,2-7\n1st,62.5%\n2nd,37.5%\n")
    press(dialog(page), "Discard them")
    expect(result(page)).to_contain_text("62.5% · 37.5%")
    give(page, b"Place,1,2\n1st,$10,$20\n")
    expect(result(page)).to_contain_text("more entries than this table allows for")


def test_a_scan_is_refused_and_the_second_event_of_a_pdf_is_chosen_and_mended(room):
    room.expected.append("422")
    page = room.staff(f"/event/{room.api.create().id}/structure", PHONE)
    press(page, "Read a sheet…")
    give(page, as_pdf([], change=lambda pdf: pdf.rect(10, 10, 100, 100)))
    expect(result(page)).to_contain_text("This PDF is a scan")
    expect(page.locator(".grid")).to_be_hidden()

    give(page, b"Level,Blinds,Flight A\n1,25/50,30\n")
    expect(result(page)).to_contain_text("Give the minutes")
    expect(choice(page, "Column 3")).to_be_visible()

    def sheet(first, small):
        rows = [[first + n, f"{small * (n + 1)}/{small * (n + 1) * 2}", 20] for n in range(3)]
        return [["Level", "Blinds", "Minutes"], *rows]

    give(page, as_pdf(sheet(1, 100), sheet(1, 25), sheet(4, 100), title="Autumn Series, event {}"))
    expect(result(page)).to_contain_text("Only page 1 was read")
    choice(page, "From page").select_option(label="2: Autumn Series, event 2")
    expect(choice(page, "To page")).to_have_value("3")
    choice(page, "To page").select_option("2")
    expect(result(page).get_by_role("row")).to_have_count(4)
    cell(page, 5, 2).fill("60/120")
    expect(result(page)).to_contain_text("120")
    choice(page, "From page").select_option("1")
    press(dialog(page), "Keep them")
    expect(choice(page, "From page")).to_have_value("2")
    assert audit(page) == []
    assert dialog(page).evaluate("box => box.scrollWidth <= box.clientWidth")
    submit(page)
    expect(page.get_by_label("Level 1: Big blind")).to_have_value("50")
    expect(page.get_by_label("Level 3: Big blind")).to_have_value("120")


def test_a_long_list_a_web_table_and_cells_that_stay_text(room):
    event = room.api.create()
    room.api.post("/players/save", name="Ines Falk", card="900")
    page = room.staff(f"/event/{event.id}/desk")
    press(page, "Load a list…")
    dialog(page).get_by_label("Or paste or type").fill("Uma Roth")
    letters = str.maketrans("0123456789", "aeiklmnost")
    rows = [f"Guest {str(n).translate(letters)},{'4.1E+15' if n == 7000 else 10_000 + n}" for n in range(2, 10_002)]
    give(page, "\n".join(["Name,Card", *rows]).encode())
    expect(dialog(page)).to_contain_text("The file was read, not the text.")
    expect(cell(page, 7000, 2)).to_be_in_viewport()
    assert page.locator(".cells input").count() == 100
    page.get_by_label("Find a row").fill("51")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowUp")
    expect(cell(page, 50, 1)).to_be_focused()
    expect(dialog(page)).to_contain_text("Rows 1–50 of 10,001")
    press(page, "Next to check")
    expect(cell(page, 7000, 1)).to_be_focused()
    press(page, "Cancel")

    press(page, "Load a list…")
    table = [["Name", "Card"], ["Ines Falk", ""], ["Otto Berg", "032"], ["Pia Lund", "033"]]
    paste(page, "Name\tCard\nUma Roth\t31", f"<google-sheets-html-origin>{as_html(table)}")
    expect(result(page)).to_contain_text("Uma Roth")
    paste(page, "Name Card Ines Falk Otto Berg 032 Pia Lund 033", as_html(table))
    expect(result(page)).to_contain_text("3 players.")
    expect(cell(page, 1, 1)).to_be_hidden()
    result(page).get_by_role("combobox").select_option(label="Leave out")
    tap(page.locator(".grid summary"), page)
    odd = ['="Otto" <b>B</b>', "'=Pia\t\"Lund"]
    cell(page, 3, 1).fill(odd[0])
    cell(page, 4, 1).fill(odd[1])
    expect(result(page)).to_contain_text("'=Pia \"Lund")
    submit(page)
    assert [(entry["name"], entry["card"]) for entry in event.entries()] == [(odd[0], "032"), ("'=Pia \"Lund", "033")]
