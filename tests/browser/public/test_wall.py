import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, PHONE, WiFi, audit, press, settled, submit
from tests.browser.public.clipping import CLIPPED
from tests.support.api import levels

SMALL_WALL = (1280, 720)


def test_ranges_of_letters_list_every_name_once_and_tables_can_be_chosen(room):
    event = room.api.seated(1, 1, start=False)
    shares = {
        "A-F": ["007 Bond", "1-1", "2-1", "Åsa", "Đorđe", "🂡"],
        "g-ma": ["Łukasz", "Lyle", "Mary"],
        "Mb–Z": ["Mei", "Øystein", "'t Hooft", "Þór", "Zoë", "Юрий", "王小明"],
    }
    everyone = [name for names in shares.values() for name in names]
    event.register(*(name for name in everyone if "-" not in name))
    wall = room.open("about:blank", SMALL_WALL)

    def listed(letters):
        wall.goto(f"/t/{event.id}/list?letters={letters}")
        expect(wall.locator(".list-view")).to_be_visible()
        return sorted(wall.locator(".line bdi").all_inner_texts())

    assert {letters: listed(letters) for letters in shares} == {k: sorted(names) for k, names in shares.items()}
    assert sorted(listed("A-L") + listed("M-Z")) == sorted(everyone)
    wall.goto(f"/t/{event.id}/list?letters=Q")
    expect(wall.locator("main")).to_have_text("No player’s name begins with these letters.")
    wall.goto(f"/t/{event.id}/seats?tables=2-5")
    expect(wall.locator(".felt .number")).to_have_text(["2"])
    wall.goto(f"/t/{event.id}/seats?tables=7")
    expect(wall.locator("main")).to_have_text("Nobody is seated at these tables.")


def test_an_entry_is_not_announced_as_a_move(room):
    event = room.api.seated(3, 3, hold_breaking=True)
    clock, names = (room.wall(event, view, SMALL_WALL) for view in ("clock", "list"))
    event.bust("1-2")
    event.do("entries", players=[{"card": f"{event.id}.1.2", "table": 2, "seat": 8}])
    expect(clock.locator(".ticker")).to_have_text("1-2 takes seat 8 at table 2")
    event.do("move", entry=event.id_of("2-1"), to_table=1, to_seat=5)
    event.register("Late")
    expect(clock.locator(".pane").first).to_contain_text("of 8 entries")
    expect(clock.locator(".ticker")).to_have_text("2-1 moves to table 1, seat 5")
    expect(names.locator(".list-view")).to_contain_text("Late")
    expect(names.locator(".moves .line")).to_have_text(["2-11-5"])


def test_the_floor_puts_up_a_message_over_the_alternates_and_switches_every_screen(room):
    event = room.api.seated(9)
    waiting = event.register("Ana", "Ben", "Cy", "Di", "Ed", "Flo")["entries"]
    event.do("call-alternate", entry=waiting[-1])
    wall, floor = room.wall(event, size=SMALL_WALL), room.floor(event)
    for text in ("Dinner at eight", "Wide words " * 18):
        press(floor, "More…"), press(floor, "Message…"), submit(floor, text=text)
        expect(wall.locator(".message")).to_have_text(text)
        expect(wall.locator(".queue")).to_have_text("Alternates (6): 1. Ana 2. Ben 3. Cy 4. Di 6. Flo (called)")
        above, below = (wall.locator(line).bounding_box() for line in (".message", ".queue"))
        assert above["y"] + above["height"] <= below["y"]
        assert wall.evaluate(CLIPPED) == []
    assert audit(wall) == []
    press(floor, "More…"), press(floor, "Switch the screens…"), submit(floor, view="Seats by name")
    expect(wall.locator(".list-view")).to_be_visible()


def test_the_devices_page_opens_each_screen_and_none_shows_a_time_of_day_before_the_start(room):
    event = room.api.seated(3, start=False, name="Tonight", buy_in=100, levels=levels(20, -10, 20), late_registration=1)
    devices = room.staff(f"/event/{event.id}/devices")
    for row, shows in {
        "Seat map": "Table1",
        "Seats by name": "Table-seat",
        "Prizes": "Prize pool",
        "Chip leaders": "after the first count",
        "Players' phones": "Not started20 min",
        "Lobby": "Not started20 min",
        "Clock": "Next break in20 minRegistration closes in30 minLevel 1 · Not started20 min",
    }.items():
        with devices.expect_popup() as opened:
            settled(devices.get_by_role("row", name=row).get_by_role("link")).click()
        screen = opened.value
        expect(screen.locator("main")).to_contain_text(shows)
        expect(screen.locator("body")).not_to_contain_text("20:00")
        if row == "Lobby":
            settled(screen.get_by_role("link", name="Tonight")).click()
            expect(screen.get_by_label("Find my seat")).to_be_visible()
        if row == "Clock":
            assert screen.evaluate(CLIPPED) == []
        screen.close()


def test_a_screen_turns_its_pages_rotates_and_asks_for_sound_unless_it_is_off(room):
    event = room.api.seated(*[2] * 7, hold_breaking=True)
    wall = room.wall(event, "seats", SMALL_WALL, before=lambda page: page.clock.install())
    expect(wall.locator(".felt .number")).to_have_text(["1", "2", "3", "4"])
    expect(wall.get_by_text("Tap for sound")).to_be_visible()
    wall.keyboard.press("Space")
    expect(wall.get_by_text("Tap for sound")).to_be_hidden()
    wall.clock.run_for(10_000)
    expect(wall.locator(".felt .number")).to_have_text(["5", "6", "7"])

    # The turns go by the server's time, which the screen works out by itself once it is cut off.
    room.expected += OFFLINE
    (wifi := WiFi())(wall)
    wall.goto(f"/t/{event.id}/rotate?sound=off")
    expect(wall.locator(".clock-view, .map-view")).to_be_visible()
    expect(wall.get_by_text("Tap for sound")).to_have_count(0)
    wifi.up, clocks = False, []
    for _look in range(4):
        wall.clock.fast_forward(10_000)
        clocks.append(wall.locator(".clock-view").count())
    assert set(clocks) == {0, 1}


@pytest.mark.parametrize(
    ("path", "size", "stalls", "content"),
    [
        ("/t/{}/clock", SMALL_WALL, "**/board", ".clock-view"),
        ("/t/{}/list", SMALL_WALL, "**/seats", ".list-view"),
        ("/t/", SMALL_WALL, "**/public/tournaments", ".lobby-view"),
        ("/t/{}", PHONE, "**/phone", ".stakes"),
    ],
)
def test_a_public_page_whose_data_does_not_come_says_so_and_tries_again(room, path, size, stalls, content):
    event, loads, wifi = room.api.seated(3), [], WiFi()
    wifi.up = False  # for the retry, so that the notice stays until it has been read
    room.expected += OFFLINE

    def answer_a_retry(route):
        return route.continue_() if wifi.up or route.request.is_navigation_request() else route.abort()

    def stall_the_first_load(page):
        page.clock.install()
        page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
        page.route(room.url + path.format(event.id), answer_a_retry)
        page.route(stalls, lambda route: len(loads) > 1 and route.continue_())
        page.route_web_socket(stalls, lambda socket: len(loads) > 1 and socket.connect_to_server())

    page = room.open(path.format(event.id), size, before=stall_the_first_load)
    if "list" in path:
        expect(page.locator(".ticker")).to_contain_text("Starting stack")
    expect(page.locator("main")).to_contain_text("Loading")
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("This page has not loaded")).to_be_visible()
    wifi.up = True
    expect(page.locator(content)).to_be_visible()
    expect(page.get_by_text("This page has not loaded")).to_have_count(0)


def test_the_venue_page_dresses_the_open_screens(room):
    wall = room.wall(room.api.seated(3, starting_stack=25_000), size=SMALL_WALL)
    venue = room.staff("/house/venue")
    Image.new("RGB", (300, 100), "teal").save(logo := io.BytesIO(), "PNG")
    for name, value in {"name": "Harbour", "accent": "#ffccee", "locale": "de-DE"}.items():
        venue.locator(f"main [name={name}]").fill(value)
    venue.locator("[name=logo]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": logo.getvalue()})
    press(venue, "Save")
    expect(wall.get_by_alt_text("Harbour")).to_be_visible()
    expect(wall.locator(".ticker")).to_have_text("Starting stack 25.000")
    expect(wall.locator(".level")).to_have_css("color", "rgb(255, 204, 238)")
    room.api.post("/venue/save", name="", accent="#ffccee", locale="en-US")
