"""The three screens together, and a whole night from the first run."""

from playwright.sync_api import expect

from tests.browser.chromium import (
    PASSWORD,
    UPRIGHT,
    Room,
    audit,
    dialog,
    expect_discs,
    press,
    said,
    seat,
    submit,
    tap_seat,
    todo,
)
from tests.support.api import Event


def test_a_busted_big_blind_is_refilled_and_every_screen_shows_the_lone_big_blind(room):
    event = room.api.seated(8, 9)
    short, full = room.tablet(event, 1), room.tablet(event, 2, UPRIGHT)
    floor, wall = room.floor(event), room.wall(event, "seats")
    for page in (short, full, floor, wall):
        page.evaluate("window.neverReloaded = true")
    press(short, "Next hand"), press(full, "Next hand")
    expect_discs(short, 1, "D 1", "SB 2", "BB 3")
    expect_discs(full, 2, "D 1", "SB 2", "BB 3")

    tap_seat(short, 1, 3)
    press(short, "Bust")
    expect(full.get_by_role("heading", name="After this hand, send seat 4 to table 1")).to_be_visible()
    expect(todo(floor)).to_contain_text("Move 2-4 from table 2, seat 4 to table 1, seat 3.")
    expect(short.locator(".turn")).to_contain_text("Table 2 is to send 2-4 to seat 3")
    assert [audit(page) for page in (short, full, floor, wall)] == [[]] * 4

    press(full, "Sent")
    expect(seat(short, 1, 3)).to_contain_text("Coming")
    press(short, "Check in")
    expect(short.locator(".reason")).to_have_text("No small blind: seat 3 has just moved here and posts the big blind.")
    press(short, "Next hand")
    for page in (short, floor, wall):
        expect_discs(page, 1, "D 2", "BB 3")
        expect(seat(page, 1, 3)).to_contain_text("2-4")
    expect(seat(full, 2, 4)).to_contain_text("Free")
    assert all(page.evaluate("window.neverReloaded") for page in (short, full, floor, wall))


def carry_out_the_list(floor, event):
    """As a director with no tablets would: two taps for a move, and one for a break."""
    while orders := event.orders():
        order, version = orders[0], event.state()["version"]
        if order["kind"] == "balance":
            expect(todo(floor)).to_contain_text(
                f"table {order['from_table']}'s next big blind to table {order['to_table']}"
            )
            press(floor, "Pick the seats")
            tap_seat(floor, order["from_table"], order["from_seat"])
            tap_seat(floor, order["to_table"], order["to_seat"])
            expect(said(floor)).to_contain_text(f"{order['name']} moves")
        elif order["kind"] == "break":
            expect(todo(floor)).to_contain_text(f"Break table {order['from_table']}.")
            press(floor, "Break")
            press(dialog(floor), "Done")
        else:
            press(floor, "Draw")
            expect(said(floor)).to_contain_text("Drew the final table")
        assert event.state()["version"] == version + 1
        expect(floor.locator(".latest li").first).to_contain_text(event.state()["latest"][0]["summary"])


def test_a_new_director_runs_sixty_players_to_a_winner_with_no_tablets_and_a_restart(browser, deadbutton):
    server = deadbutton(forked=False).start(from_nothing=True)
    room = Room(browser, server)
    page = room.open(server.link("/welcome/").replace(server.url, room.url))
    assert audit(page) == []
    page.get_by_label("Name").fill("Dana")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create and log in")
    page.get_by_role("main").get_by_role("link", name="New tournament").click()
    page.get_by_label("Name", exact=True).fill("Sunday Sixty")
    page.get_by_label("Buy-in, to the pool").fill("100")
    press(page, "Create")

    press(page, "Load a list…")
    rows = "".join(f"Zoë;Müller{n:02}x;0{n}\r\n" for n in range(58))
    file = {
        "name": "players.csv",
        "mimeType": "text/csv",
        "buffer": f"First Name;Last Name;ID\r\n{rows}".encode("cp1252"),
    }
    dialog(page).locator("[type=file]").set_input_files(file)
    expect(dialog(page)).to_contain_text("58 players.")
    submit(page)
    for name in ("Walk In", "Late Comer"):
        page.get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        expect(said(page)).to_contain_text(f"{name} registered")
    page.get_by_role("link", name="To the floor").click()
    press(page, "Start")
    press(page, "More…"), press(page, "Close registration")
    expect(said(page)).to_contain_text("Registration is closed.")

    event = Event(room.api, 1)
    for number, name in enumerate([*(f"Müller{n:02}x" for n in range(58)), "Walk In"]):
        if number == 30:
            before = event.state()["tables"]
            room.expected += ["WebSocket", "ERR_CONNECTION"]
            server.stop()
            expect(page.get_by_text("Out of touch")).to_be_visible()
            server.start()
            expect(page.get_by_text("Out of touch")).to_be_hidden()
            assert event.state()["tables"] == before
        carry_out_the_list(page, event)
        page.locator("h1").click()
        page.keyboard.type(name.replace("ü", "u").lower()[-7:])
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".latest li").first).to_contain_text(f"{name} is out")
    expect(todo(page)).to_contain_text("Late Comer wins.")
    assert sorted(event.places().values()) == list(range(1, 61))
    assert sum(entry["prize"] or 0 for entry in event.entries()) == 600_000
    assert room.close() == []
