import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, double_tap, press, settled
from tests.support.api import levels

BROKEN_NUMBERS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) for (const {0: number, index} of texts.currentNode.data.matchAll(/\d[\d,]+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index), range.setEnd(texts.currentNode, index + number.length);
        const lines = range.getClientRects();
        if (lines.length > 1 || lines[0]?.right > innerWidth) broken.push(number);
    }
    return broken;
}"""


def enter(event):
    return event.do("entries", players=[{"name": "Łukasz Bø", "card": "4711"}])


def test_a_phone_follows_a_player_through_undos_and_re_entries(room):
    event = room.api.seated(3, 3, buy_in=10_000, hold_breaking=True)
    bought = enter(event)
    phone = room.open(f"/t/{event.id}", PHONE)
    where, note = phone.locator(".where"), phone.locator(".note")
    phone.get_by_label("Find my seat").press_sequentially("lukasz bo")
    settled(phone.get_by_role("button", name="Łukasz Bø")).click()
    expect(where).to_contain_text("Table")
    first_seat, table = where.inner_text(), event.entry("Łukasz Bø")["table"]
    event.do("move", entry=bought["entries"][0], to_table=3 - table)
    event.do("count", stacks=[{"entry": bought["entries"][0], "stack": 700}])
    expect(phone.locator(".more")).to_have_text("700 chips")
    expect(note).to_have_text(f"Moved from: {first_seat}")

    bust = event.bust("Łukasz Bø")
    expect(where).to_have_text("Finished 7th")
    event.undo(bust)
    expect(where).to_contain_text("Table")
    expect(note).to_have_count(0)

    event.bust("Łukasz Bø")
    again = enter(event)
    expect(note).to_have_text("Entered again.")
    event.undo(again)
    expect(where).to_have_text("Finished 7th")
    last = enter(event)
    seat = "Table {table}, seat {seat}".format(**event.entry("Łukasz Bø"))
    expect(where).to_have_text(seat)
    for receipt in (again, bought):
        phone.goto("about:blank"), phone.goto(f"/t/{event.id}#{receipt['entries'][0]}")
        expect(where).to_have_text(seat)
    event.do("void", receipt=last["receipts"][0], reason="Left")
    expect(where).to_have_text("Finished 7th")
    event.do("void", receipt=bought["receipts"][0], reason="Left")
    expect(phone.locator(".problem")).to_contain_text("may have been cancelled")


def test_a_phone_follows_into_another_flight_and_a_day_2_that_counts_its_flights(room):
    main = room.api.create("Day 2", buy_in=10_000)
    a, b = (room.api.seated(5, name=name, flight_of=main.id) for name in ("Day 1A", "Day 1B"))
    receipt = f"/t/{a.id}#{enter(a)['entries'][0]}"
    a.bust("Łukasz Bø")
    phone, clock = room.open(receipt, PHONE), room.wall(main)
    expect(phone.locator(".where")).to_have_text("Finished 6th in the flight")
    press(phone, "Results")
    expect(phone.locator(".sheet")).to_contain_text("once the flights are brought together")
    enter(b)
    expect(phone.locator("h1")).to_have_text("Day 1B")
    expect(phone.locator(".where")).to_contain_text("Table 1")
    expect(clock.locator(".pane").first).to_have_text("Entries12in all flights")

    a.play_down_to(2), b.bust("1-1", "1-2", "1-3", "1-4")
    for flight in (a, b):
        flight.do("bag", stacks=[{"entry": seat["entry"], "stack": 5000} for seat in flight.table(1)["seats"]])
    main.do("gather"), main.do("start")
    expect(phone.locator("h1")).to_have_text("Day 2")
    expect(phone.locator(".stat").first).to_have_text("Players4 / 12")
    expect(clock.locator(".pane").first).to_have_text("Players4of 12 entries")
    expect(clock.locator(".level")).to_have_text("Level 1 · Final table")
    expect(clock.locator(".ticker")).to_have_text("12 entries · Prize pool $1,200")
    clock.goto("/t/")
    expect(clock.locator(".event", has_text="Day 2")).to_contain_text("4 / 12")
    phone.goto(f"/t/{a.id}")
    expect(phone.get_by_label("Find my seat")).to_be_visible()
    phone.goto(receipt)
    expect(phone.locator("h1")).to_have_text("Day 2")


NOTE_ALERTS = """window.alerts = [];
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = function () {
        if (!this.noted) alerts.push("tone");
        this.noted = true;
    };
    navigator.vibrate = () => alerts.push("shake");"""


def test_an_alternate_sees_the_queue_move_the_call_and_the_seat(room):
    event = room.api.seated(9)
    ana, ben = event.register("Ana", "Ben")["entries"]
    phone = room.open(f"/t/{event.id}#{ben}", PHONE, before=lambda page: page.add_init_script(NOTE_ALERTS))
    expect(phone.locator(".where")).to_have_text("Alternate: 2nd in the queue")
    expect(phone.locator(".wait")).to_contain_text("too early to tell")
    press(phone, "Ring when I am called")
    expect(phone.get_by_text("This phone will ring.")).to_be_visible()
    assert phone.evaluate("alerts") == ["tone"]
    event.do("skip-alternate", entry=ana)
    expect(phone.locator(".where")).to_have_text("Alternate: 1st in the queue")
    expect(phone.locator(".called")).to_have_count(0)
    event.do("call-alternate", entry=ben)
    expect(phone.locator(".called")).to_contain_text("You have been called")
    assert (phone.evaluate("alerts"), phone.title()[:14]) == (["tone"] * 7 + ["shake"], "You are called")
    assert audit(phone) == []
    event.bust("1-4"), event.do("seat", entry=ben)
    expect(phone.locator(".where")).to_have_text("Table 1, seat 4")
    expect(phone.locator(".note, .called")).to_have_text(["Your seat is ready."])
    phone.goto(f"/t/{event.id}#{ana}")
    event.register("Cy"), event.bust("1-5")
    expect(phone.locator(".wait")).to_have_text("A seat is free. Stay close by.")
    event.do("seat", entry=event.id_of("Cy"))
    expect(phone.locator(".wait")).to_have_text("Likely wait: about 5 minutes")


def test_seven_and_eight_figure_blinds_fit_a_small_phone(room):
    steps = [
        {"kind": "level", "small_blind": big // 2, "big_blind": big, "ante": big, "minutes": 120}
        for big in (3_000_000, 20_000_000)
    ]
    event = room.api.seated(3, name="W" * 40, levels=steps, starting_stack=900_000_000, guarantee=10**10)
    event.do("rename", entry=(entry := event.id_of("1-3")), name="Wolfeschlegelsteinhausenbergerdorff")
    event.do("registration", open=False), event.do("payouts", places=3), event.do("bust", players=[{"entry": entry}])
    phone = room.open(f"/t/{event.id}#{entry}", (390, 1200))
    expect(phone.locator(".where")).to_be_visible()
    for tab, heading in (("Results", "Player"), ("Prizes", "Prize"), ("Structure", "Blinds")):
        press(phone, tab)
        expect(phone.locator("th").nth(1)).to_have_text(heading)
        for width in (390, 320):
            phone.set_viewport_size({"width": width, "height": 1200})
            assert phone.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)") == width
            assert phone.evaluate(BROKEN_NUMBERS) == [], (tab, width)


def test_a_double_tap_on_any_button_of_the_phone_acts_once(room):
    event = room.api.create(levels=levels(20, 20, 20, 20), buy_in=100, hold_breaking=True)
    event.register(*(f"Ann {n}" for n in range(459)))
    event.do("start"), event.do("clock", action="jump", step=4)
    for table in event.state()["tables"]:
        event.do("bust", players=[{"entry": seat["entry"]} for seat in table["seats"][1:]])
    phone = room.open(f"/t/{event.id}", PHONE)
    box, found = phone.get_by_label("Find my seat"), phone.locator(".found button")
    box.fill("ann 33")
    name = found.nth(1).locator("bdi").inner_text()
    double_tap(found.nth(1))  # Find someone else comes up near it
    expect(phone.locator("h2")).to_have_text(name)
    double_tap(phone.get_by_role("button", name="Find someone else"))
    expect(box).to_have_value("")
    expect(phone).to_have_url(re.compile(rf"/t/{event.id}$"))
    double_tap(phone.get_by_role("button", name="Show the earlier levels"))
    expect(phone.get_by_role("row")).to_have_count(5)
    for tab in ("Prizes", "Structure", "Results"):
        double_tap(phone.get_by_role("button", name=tab))
        expect(phone.locator("[aria-pressed=true]")).to_have_text(tab)
    double_tap(phone.locator(".sheet > button"))
    expect(phone.locator("tbody tr")).to_have_count(400)


def test_a_phone_keeps_one_socket_and_asks_again_when_told_to_come_back(room):
    event = room.api.seated(5)
    event.bust("1-1")
    phone = room.open("/t/", PHONE)
    sockets, asked = [], []

    def busy_at_first(route):
        asked.append(path := route.request.url.rpartition("/")[2])
        if asked.count(path) > 1:
            return route.continue_()
        body = {"code": "busy", "detail": "The server is busy. Try again in a moment."}
        return route.fulfill(status=503, headers={"Retry-After": "2"}, json=body)

    phone.on("websocket", lambda socket: sockets.append(socket))
    phone.route("**/api/v1/public/tournaments/*/*", busy_at_first)
    phone.goto(f"/t/{event.id}")
    press(phone, "Results")
    phone.get_by_label("Find my seat").fill("1-2")
    expect(phone.locator(".problem")).to_contain_text("The server is busy")
    settled(phone.get_by_role("button", name="1-2")).click()
    expect(phone.locator(".where")).to_have_text("Table 1, seat 2")
    expect(phone.locator(".sheet tbody tr")).to_have_text(["5th1-1"])
    assert ["503" in room.faults.pop() for _refusal in range(2)] == [True, True]
    assert sorted(asked) == ["entries?q=1-2"] * 2 + ["results?first=200"] * 2
    assert [socket.url.partition("/phone")[2] for socket in sockets if not socket.is_closed()] == [
        f"/{event.id_of('1-2')}"
    ]


def test_a_phone_turns_to_the_results_when_the_event_ends(room):
    event = room.api.seated(3, buy_in=10_000)
    event.do("registration", open=False)
    phone = room.open(f"/t/{event.id}#{event.id_of('1-3')}", PHONE)
    expect(phone.locator(".where")).to_have_text("Table 1, seat 3")
    event.bust("1-1"), event.bust("1-2")
    expect(phone.locator(".where")).to_have_text("Finished 1st")
    expect(phone.locator(".sheet tbody tr")).to_have_count(3)
    expect(phone.locator(".champion")).to_have_text("1-3")
    event.do("rename", entry=event.id_of("1-1"), name="Ana Ruiz")
    expect(phone.locator(".sheet tbody tr").last).to_contain_text("Ana Ruiz")


def test_the_seats_of_those_found_stay_fresh_and_the_one_chosen_is_on_the_screen(room):
    event = room.api.seated(9, 9, 2, hold_breaking=True)
    phone = room.open("/t/", PHONE)
    phone.clock.install()
    phone.goto(f"/t/{event.id}")
    phone.get_by_label("Find my seat").fill("-")
    last = phone.locator(".found button").last
    expect(last).to_contain_text("Table 3, seat 2")
    event.bust("3-2")
    phone.clock.fast_forward(20_000)
    expect(last).to_contain_text("Finished 20th")
    settled(last).click()
    expect(phone.locator(".where")).to_be_in_viewport()
