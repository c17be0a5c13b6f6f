"""Rooms, staff, players, tablets, the venue's look and backups."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, PASSWORD, PHONE, WiFi, dialog, press, said, settled, submit


def row(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("cell").first.and_(page.get_by_role("cell", name=name)))


def test_an_older_tab_changes_a_room_without_undoing_anything(room):
    room.expected.append("422")
    hall = room.api.post("/rooms/save", name="Hall", tables=[{"number": n} for n in (2, 3, 4)])["room"]
    page = room.staff("/house/rooms")

    def stored():
        (only,) = room.api.get("/rooms")["rooms"]
        return only["name"], {table["number"]: table["size"] for table in only["tables"]}

    press(row(page, "3"), "Edit…")
    room.api.post("/rooms/save", room=hall, name="Salon", tables=[{"number": n, "size": 8} for n in (2, 3, 4, 9)])
    for number, size, problem in (("9", "10", "There is a table 9 already."), ("7", "12", "Table 7: Chairs at each:")):
        dialog(page).locator("[name=number]").fill(number), dialog(page).get_by_label("Chairs at each").fill(size)
        page.keyboard.press("Enter")
        expect(dialog(page).locator(".problem")).to_contain_text(problem)
    submit(page, size=10)
    assert stored() == ("Salon", {2: 8, 4: 8, 7: 8, 9: 8})

    room.api.post("/rooms/save", room=hall, name="Salon", tables=[{"number": n, "size": 8} for n in (2, 4, 5)])
    press(page, "Add or change tables…"), submit(page, numbers="5-6", size=6)
    press(row(page, "2"), "Remove…"), submit(page)
    press(page, "Rename…"), submit(page, name="Annex")
    assert stored() == ("Annex", {4: 8, 5: 6, 6: 6})
    press(page, "Delete…")
    expect(dialog(page)).to_contain_text("All its tables go with it.")
    submit(page)
    assert room.api.get("/rooms")["rooms"] == []


def test_passwords_staff_and_tokens_are_managed(room):
    noor = room.api.post("/staff/save", name="Noor", role="floor", password=PASSWORD)["staff"]
    room.api.post("/staff/save", name="Other", role="director", password=PASSWORD)
    page = room.staff("/house/staff", name="Owen")
    press(row(page, "Owen"), "Edit…"), submit(page, password="quiet-harbour-9")
    expect(said(page)).to_have_text("Saved.Dismiss")

    press(row(page, "Noor"), "Edit…")
    room.api.post("/staff/save", staff=noor, name="Noor", role="cashier")
    settled(dialog(page).locator("label.tick")).click()
    press(dialog(page), "Save")
    expect(dialog(page)).to_contain_text("They are logged out at once")
    press(page, "Shut out")
    expect(row(page, "Noor").locator("s")).to_be_visible()
    expect(row(page, "Noor")).to_contain_text("Cashier")

    press(page, "New token…"), submit(page, name="Scoreboard")
    assert dialog(page).get_by_label("Token").input_value().startswith("db_")
    page.keyboard.press("Escape")
    press(row(page, "Scoreboard"), "Revoke…")
    expect(dialog(page)).to_contain_text("Programs that use it stop working")
    submit(page)
    expect(row(page, "Scoreboard")).to_have_count(0)

    press(row(page, "Owen"), "Edit…")
    dialog(page).get_by_label("Role").select_option(label="Floor")
    press(dialog(page), "Save"), press(page, "Give it up")
    expect(page.get_by_role("heading", name="Today")).to_be_visible()
    expect(page.get_by_role("link", name="Staff")).to_have_count(0)


def lose_one_reply(room, page, path):
    """Lets the next request to this path reach the server, and drops its reply, so that the page tries again."""
    room.expected += OFFLINE
    wifi = WiFi()
    wifi.loses_replies = True
    page.route(f"**/api/v1{path}", wifi.request, times=1)


def test_a_token_whose_secret_is_lost_on_the_way_says_so(room):
    page = room.staff("/house/staff")
    lose_one_reply(room, page, "/tokens/create")
    press(page, "New token…")
    dialog(page).get_by_label("Name").fill("Scoreboard")
    press(dialog(page), "Create")
    expect(dialog(page)).to_contain_text("Revoke it, and make another.")
    expect(page.locator("tr", has_text="Scoreboard")).to_have_count(1)


def test_a_pairing_code_that_is_lost_on_the_way_says_so(room):
    page = room.staff(f"/event/{room.api.seated(3).id}/devices")
    lose_one_reply(room, page, "/devices/pair")
    press(page, "Pair")
    expect(said(page)).to_contain_text("The code was lost on its way here.")
    press(page, "Pair")
    expect(dialog(page).get_by_alt_text("QR code")).to_be_visible()


def test_a_player_is_added_and_renamed_without_losing_a_newer_card(room):
    page = room.staff("/house/players")
    press(page, "New player…"), submit(page, name="Ana Riuz")
    press(row(page, "Ana Riuz"), "Edit…")
    room.api.post("/players/save", player=room.api.get("/players?q=riuz")["players"][0]["id"], name="Ana", card="71")
    submit(page, name="Ana Ruiz")
    expect(row(page, "Ana Ruiz")).to_contain_text("71")


def test_the_venue_gets_a_look_and_loses_its_logo(room):
    Image.new("RGB", (60, 20), "gold").save(logo := BytesIO(), "PNG")
    page = room.staff("/house/venue")
    page.get_by_label("Name", exact=True).fill("Harbour Room")
    page.get_by_label("Logo").set_input_files({"name": "l.png", "mimeType": "image/png", "buffer": logo.getvalue()})
    room.api.post("/venue/save", name="", accent="#e9b949", locale="en-GB")
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("Harbour Room")
    expect(page.get_by_label("Numbers as in")).to_have_value("en-GB")
    expect(page.locator("img.logo")).to_be_visible()
    press(page, "Remove the logo…")
    expect(dialog(page)).to_contain_text("you will need its file")
    press(page, "Remove")
    expect(page.locator("img.logo")).to_have_count(0)


def test_a_tablet_is_watched_and_revoked_and_a_backup_downloaded(room):
    room.expected += ["401", "WebSocket"]
    event = room.api.seated(3)
    room.tablet(event, 1)
    page = room.staff("/house/status")
    expect(page.get_by_role("row", name="Tablet")).to_contain_text("Dealer, table 1")
    with page.expect_download() as download:
        settled(page.get_by_role("link", name="Download a backup")).click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    page.goto(f"/event/{event.id}/devices")
    press(page, "Revoke…")
    expect(dialog(page)).to_contain_text("will need a new code")
    submit(page)
    assert room.api.get("/devices")["devices"] == []


def test_pages_say_that_they_are_loading_and_then_fit_a_phone(room):
    event = room.api.seated(4, buy_in=1_000_000, name="The Harbour Room Autumn Championship")
    event.play_down_to(1)
    room.api.post("/rooms/save", name="Hall", tables=[{"number": 1, "section": "By the window"}])
    page = room.staff("/", PHONE)
    own = [f"/event/{event.id}/{name}" for name in ("money", "structure", "devices", "settings")]
    for path in (*own, *(f"/house/{name}" for name in ("events", "new", "players", "rooms", "staff", "status"))):
        page.route("**/api/v1/**", lambda route: None)  # held until the route is taken away
        with page.expect_request("**/api/v1/**"):
            page.goto(path)
        expect(page.locator("main [data-loading]")).to_be_visible()
        page.unroute("**/api/v1/**")
        expect(page.locator("main h2").first).to_be_visible()
        too_wide = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
        assert page.locator("html, nav, .card, .scrolls").evaluate_all(too_wide) == [], path


def test_a_chair_is_blocked_during_play_once_it_is_empty_and_is_not_drawn(room):
    room.expected.append("409")
    loft = room.api.post("/rooms/save", name="Loft", tables=[{"number": 1, "size": 9}])["room"]
    event = room.api.seated(8, room=loft)
    page = room.staff("/house/rooms")
    press(page.locator(".card", has_text="Loft").get_by_role("row").last, "Edit…")
    dialog(page).locator("[name=blocked]").fill("8"), page.keyboard.press("Enter")
    expect(dialog(page).locator(".problem")).to_contain_text("seat 8")
    submit(page, blocked=9)

    page.goto(f"/event/{event.id}/desk")
    page.get_by_role("searchbox").fill("Lena Late"), page.keyboard.press("Enter")
    expect(said(page)).to_contain_text("alternate")
    assert (event.table(1)["size"], event.entry("Lena Late")["status"]) == (8, "alternate")


def test_on_a_phone_the_player_file_says_that_it_has_more_and_a_merge_warns_of_a_bar(room):
    players = [room.api.post("/players/save", name=f"Player {number}")["player"] for number in range(21)]
    room.api.post("/players/bar", player=players[-1], barred="barred")
    page = room.staff("/house/players", PHONE)
    expect(page.get_by_text("These are the newest. Search for the others.")).to_be_visible()
    expect(row(page, "Player 20").get_by_role("button", name="Is a duplicate")).to_be_in_viewport(ratio=1)
    press(row(page, "Player 20"), "Is a duplicate"), press(row(page, "Player 19"), "Keep this one…")
    expect(dialog(page)).to_contain_text("Player 19 will be refused at the desk too.")
