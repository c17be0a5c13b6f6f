import base64
import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, Room, audit, press, seat, unpainted
from tests.browser.public.clipping import CLIPPED
from tests.support.api import levels

VIEWS = ("clock", "seats", "list", "prizes", "leaders")
LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Montgomery W"

# The page hears of a resize at the start of the next frame, and fits its lines then.
LAID_OUT = """async ([width, height]) => {
    while (innerWidth !== width || innerHeight !== height) await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    const ending = document.getAnimations().filter((one) => one.effect.getComputedTiming().endTime < Infinity);
    for (const animation of ending) animation.finish();
    await new Promise(requestAnimationFrame);
}"""

HEIGHT_OF_DIGITS = """async (timer) => {
    await document.fonts.ready;
    const ruler = document.createElement("canvas").getContext("2d"), style = getComputedStyle(timer);
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    return ruler.measureText("1").actualBoundingBoxAscent;
}"""


def test_nothing_clips_or_scrolls_at_the_extremes(room):
    big = {"kind": "level", "small_blind": 1_500_000, "big_blind": 3_000_000, "ante": 3_000_000, "minutes": 120}
    event = room.api.create(
        LONG, tables=1100, buy_in=1_000_000, starting_stack=60_000_000, levels=[big, big], guarantee=10**9
    )
    ids = event.register(*[LONG] * 9900)["entries"]
    event.do("start"), event.do("message", text="Wide words " * 18), event.do("hand-for-hand", on=True)
    event.do("count", stacks=[{"entry": entry, "stack": 1_234_567_890} for entry in ids[:40]])
    page = unpainted(room.wall(event))
    for view in VIEWS:
        event.do("show", view=view)
        fits(page, view.replace("seats", "map"))
    for _more in range(5):
        room.api.create(LONG, levels=[big], guarantee=10**10)
    fits(unpainted(room.open("/t/")), "lobby")


def fits(page, view):
    expect(page.locator(f"main > .{view}-view")).to_be_visible()
    for width, height in ((1280, 720), (1920, 1080), (3840, 2160), (1280, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(LAID_OUT, [width, height])
        assert page.evaluate(CLIPPED) == [], (view, width)


def test_the_wall_tells_the_story_from_the_close_of_registration_to_the_winner(room):
    event = room.api.create(buy_in=10_000, levels=levels(20, 20, 20), late_registration=1)
    event.register(*(f"{LONG[:57]} {n}" for n in range(12)))
    event.do("start"), event.do("payouts", places=10)
    clock, seats = room.wall(event), room.wall(event, "seats")
    expect(clock.locator(".lit")).to_have_count(0)
    event.do("clock", action="set", seconds=500)
    expect(clock.locator(".lit")).to_contain_text("Registration closes")
    event.do("clock", action="jump", step=2)
    expect(clock.locator(".pane", has_text="To the money")).to_have_text("To the money2")
    event.play_down_to(11)
    expect(clock.locator(".lit")).to_have_text("To the money1The bubble")
    event.play_down_to(9)
    expect(clock.locator(".pane", has_text="Next prize")).to_contain_text("for 9th")
    expect(clock.locator(".level")).to_have_text("Level 2 · Final table")
    fits(seats, "map")
    event.play_down_to(2)
    expect(seats.locator(".stage")).to_have_text("Heads-up")
    event.do("clock", action="jump", step=3)
    phone = room.open(f"/t/{event.id}", PHONE)
    expect(phone.get_by_role("row").nth(1)).to_contain_text("300 / 600")
    press(phone, "Show the earlier levels")
    expect(phone.get_by_role("row").nth(1)).to_contain_text("100 / 200")
    event.play_down_to(1)
    expect(seats.locator(".runners-up .label")).to_have_text(["2nd", "3rd", "4th", "5th", "Seats and results"])
    assert audit(clock) == []
    fits(clock, "moment")
    expect(phone.locator(".champion")).to_have_text(clock.locator(".headline").inner_text())
    expect(phone.get_by_role("row")).to_have_count(13)


def test_the_public_prizes_say_what_a_tie_or_a_deal_shares(room):
    event = room.api.seated(6, buy_in=10_000)
    event.do("prizes", prizes=[25_000, 15_000, 10_000, 6000, 4000]), event.do("registration", open=False)
    wall, clock, phone = room.wall(event, "prizes"), room.wall(event), room.open(f"/t/{event.id}", PHONE)
    event.bust("1-6"), event.do("bust", players=[{"entry": entry} for entry in event.ids("1-4", "1-5")])
    tied = ["4th · shared$60", "5th · shared$40"]
    expect(wall.locator(".line")).to_have_text(["1st$250", "2nd$150", "3rd$100", *tied])
    amounts = [{"entry": entry, "amount": 16_000} for entry in event.ids("1-1", "1-2", "1-3")]
    amounts[0]["amount"] += 2000
    event.do("prize-deal", amounts=amounts, to_play_for=0), event.bust("1-3")
    expect(wall.locator(".line")).to_have_text(["1–3rd · shared by a deal$500", *tied])
    expect(clock.locator("main")).not_to_contain_text("Next prize")
    press(phone, "Prizes")
    expect(phone.get_by_role("row").nth(1)).to_have_text("1–3rd, shared by a deal$500")
    event.do("end")
    expect(clock.locator(".headline")).to_have_text("2 winners")


def test_a_satellites_bubble_is_its_last_seat(room):
    event = room.api.seated(6, buy_in=10_000, seat_value=25_000)
    event.do("registration", open=False), event.play_down_to(4)
    clock = room.wall(event)
    expect(clock.locator(".pane", has_text="To a seat")).to_have_text("To a seat2")
    event.play_down_to(3)
    expect(clock.locator(".lit")).to_have_text("To a seat1The bubble")
    expect(room.floor(event).locator(".stat").last).to_have_text("Money1 to go2 seats")


def test_no_final_table_while_alternates_wait_and_no_winners_when_it_is_called_off(room):
    event = room.api.seated(9, levels=levels(120), guarantee=100_000)
    event.register("Ana", "Ben", "Cy"), event.bust("1-1")
    clock = room.wall(event)
    expect(clock.locator(".ticker")).to_contain_text("Alternates")
    expect(clock.locator(".level")).to_have_text("Level 1")
    assert clock.get_by_role("timer").evaluate(HEIGHT_OF_DIGITS) >= 1080 / 3
    fits(clock, "clock")
    event.do("end")
    expect(clock.locator(".moment")).to_have_text("Ended11 players left")


def test_a_flight_shows_the_whole_ladder_and_the_entries_that_paid_for_it(room):
    main = room.api.create(buy_in=10_000)
    flight, _other = (room.api.seated(players, flight_of=main.id) for players in (2, 9))
    main.do("payouts", places=4)
    clock, seats = room.wall(flight), room.wall(flight, "seats")
    expect(clock.locator(".prize")).to_have_count(4)
    flight.do("last-hands", hands=0)
    flight.do("bag", stacks=[{"entry": entry, "stack": 1000} for entry in flight.ids("1-1", "1-2")])
    expect(seats.locator(".moment")).to_contain_text("The flight is over")
    expect(seats.locator(".ticker")).to_have_text("11 entries in all flights · Prize pool $1,100")


def test_no_page_of_a_list_is_left_with_a_single_name(room):
    wall = room.wall(room.api.seated(8, 8, 8, 8, 8), "list")
    expect(wall.locator(".page")).to_contain_text("of 2")
    expect(wall.locator(".line")).to_have_count(20)


def test_the_floor_at_1100_tables_redraws_only_what_changed(room):
    event = room.api.create(tables=1100, hold_breaking=True)
    event.register(*(f"Player {n}" for n in range(9900)))
    event.do("start")
    floor = room.floor(event)
    floor.keyboard.type("777-4")
    floor.keyboard.press("Enter")
    expect(seat(floor, 777, 4)).to_be_in_viewport()
    floor.evaluate(
        """window.redrawn = new Set();
        new MutationObserver((changes) => changes.forEach(({target}) =>
            redrawn.add((target.closest ? target : target.parentElement)
                .closest(".tile, .chip")?.querySelector("b, .number").textContent)
        )).observe(document.querySelector(".tables"), {childList: true, subtree: true, characterData: true})"""
    )
    event.do("bust", players=[{"entry": event.table(5)["seats"][0]["entry"]}])
    expect(floor.locator(".chip").nth(4)).to_have_text("58/9")
    assert floor.evaluate("[...redrawn]") == ["5"]


def test_the_director_switches_screens_and_names_and_messages_stay_text(room):
    event = room.api.create("<i>Event</i>", buy_in=10_000)
    ids = event.register("<img src=x onerror=alert(1)>", "Ana", "Ben")["entries"]
    event.do("start"), event.do("count", stacks=[{"entry": ids[0], "stack": 5}])
    wall, bar, floor = room.wall(event), room.wall(event, "clock?screen=bar"), room.floor(event)
    press(floor, "More…"), press(floor, "Message…")
    floor.get_by_label("On the public screens").fill("<b>Dinner</b>")
    press(floor, "Show")
    expect(wall.locator(".ticker")).to_have_text("<b>Dinner</b>")
    press(floor, "More…"), press(floor, "Switch the screens…")
    floor.get_by_role("combobox").select_option(label="Chip leaders")
    floor.get_by_role("textbox").fill("bar")
    press(floor, "Switch")
    expect(bar.locator("main")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(wall.get_by_role("timer")).to_be_visible()
    for view in VIEWS:
        event.do("show", view=view)
        expect(wall.locator(f"main > .{view.replace('seats', 'map')}-view")).to_be_visible()
        assert audit(wall) == []
    assert [page.locator("img[src=x]").count() for page in (wall, bar, floor)] == [0, 0, 0]
    expect(wall.locator("h1")).to_have_text("<i>Event</i>")


def test_the_clock_rolls_into_a_break_with_a_chime_and_ends_with_the_winner(room):
    event = room.api.seated(3, buy_in=10_000, levels=levels(20, -10, 20), late_registration=1)
    count_notes = "const start = OscillatorNode.prototype.start; window.notes = 0;"
    count_notes += "OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at) }"
    wall = room.wall(event, before=lambda page: page.add_init_script(count_notes))
    expect(wall.locator("main")).to_contain_text("Registration closes")
    assert wall.get_by_role("timer").evaluate(HEIGHT_OF_DIGITS) >= 1080 / 3
    wall.locator("h1").click()
    expect(wall.get_by_text("Tap for sound")).to_be_hidden()
    event.do("clock", action="set", seconds=62)
    wall.wait_for_function("() => notes === 2")
    event.do("clock", action="set", seconds=2)
    expect(wall.locator(".level:visible")).to_have_text("Break")
    wall.wait_for_function("() => notes === 6")
    event.do("registration", open=False), event.play_down_to(1)
    expect(wall.locator(".moment")).to_have_text("Winner1-1$300")


def test_a_phone_finds_a_seat_and_follows_it_through_a_move_into_the_results(room):
    event = room.api.seated(2, 2, buy_in=10_000, hold_breaking=True)
    event.do("rename", entry=event.id_of("1-2"), name="Chloé Roy")
    phone = room.open(f"/t/{event.id}", PHONE)
    phone.get_by_label("Find my seat").fill("chloe")
    phone.get_by_role("button", name="Chloé Roy").click()
    expect(phone.locator(".where")).to_have_text("Table 1, seat 2")
    event.do("move", entry=event.id_of("Chloé Roy"), to_table=2, to_seat=7)
    expect(phone.locator(".where")).to_have_text("Table 2, seat 7")
    event.bust("Chloé Roy")
    expect(phone.locator(".where")).to_have_text("Finished 4th")
    event.register("Late")
    phone.reload()
    expect(phone.locator(".where")).to_have_text("Finished 5th")
    press(phone, "Results")
    expect(phone.get_by_role("row").nth(1)).to_have_text("5thChloé Roy")
    assert (audit(phone), phone.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])


def test_screens_recover_from_a_restore_and_take_a_new_look(browser, deadbutton, tmp_path):
    server = deadbutton().start()
    room = Room(browser, server)
    room.expected += ["WebSocket", "ERR_CONNECTION"]
    event = room.api.seated(6, buy_in=123_450, name="Restored")
    tablet, floor, wall, lobby = room.tablet(event, 1), room.floor(event), room.wall(event, "seats"), room.open("/t/")
    (backup := tmp_path / "backup").write_bytes(room.api.request("GET", "/backup").content)
    event.bust("1-6")
    expect(seat(wall, 1, 6)).to_contain_text("Free")
    server.stop()
    for page in (tablet, floor, wall):
        expect(page.get_by_text("Out of touch")).to_be_visible()
    assert server.run("restore", backup).returncode == 0
    server.start()
    for page in (tablet, floor, wall):
        expect(seat(page, 1, 6)).to_contain_text("1-6")
    press(tablet, "Next hand")
    expect(floor.locator(".tile")).to_contain_text("hand 1")

    Image.new("RGB", (300, 100), "teal").save(logo := io.BytesIO(), "JPEG")
    room.api.post("/venue/logo", image=base64.b64encode(logo.getvalue()).decode())
    room.api.post("/venue/save", name="Harbour", accent="#101080", locale="de-DE")
    expect(wall.get_by_alt_text("Harbour")).to_be_visible()
    expect(lobby.locator(".event")).to_contain_text("7.407 $")
    expect(floor.locator(".figures")).to_contain_text("7.407 $")
    assert [audit(page) for page in (lobby, floor)] == [[], []]
    assert room.close() == []
