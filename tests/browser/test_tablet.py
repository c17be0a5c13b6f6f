import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import TABLET, UPRIGHT, audit, dialog, expect_discs, press, seat
from tests.support.api import levels
from tournament.bench.scratch import until

OFFLINE = ["ERR_FAILED", "ERR_INTERNET_DISCONNECTED", "WebSocket"]


class WiFi:
    """Stands between a page and the server. While it is down, sockets go silent and requests fail."""

    def __init__(self):
        self.up, self.loses_replies = True, False

    def __call__(self, page):
        page.route("**/api/v1/**", self._request)
        page.route_web_socket("**/ws/v1/**", self._socket)

    def _request(self, route):
        if self.loses_replies:
            route.fetch(url=route.request.url.replace("cardroom.test", "127.0.0.1"), headers=self._headers(route))
        return route.continue_() if self.up and not self.loses_replies else route.abort()

    def _headers(self, route):
        cookies = route.request.frame.page.context.cookies()
        kept = {name: value for name, value in route.request.headers.items() if name != "origin"}
        return kept | {"cookie": "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies)}

    def _socket(self, socket):
        if self.up:
            socket.connect_to_server().on_message(lambda message: self.up and socket.send(message))
        else:
            socket.close()


def next_hand(page):
    page.wait_for_timeout(1000)  # a quicker second tap counts as a bounce
    press(page, "Next hand")


def keys(page, digits):
    for digit in digits.split():
        press(dialog(page), digit)


@pytest.mark.parametrize("size", [TABLET, UPRIGHT, (1024, 600)])
def test_either_way_up_all_fits_and_is_large_enough_for_a_finger(room, size):
    event = room.api.create(
        table_size=10, levels=[{"kind": "level", "small_blind": 1_500_000, "big_blind": 3_000_000, "minutes": 90}]
    )
    event.register(*(f"{n} {'Wolfeschlegelsteinhausen ' * 2}" for n in range(10)))
    event.do("start")
    page = room.tablet(event, 1, size)
    assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    boxes = [button.bounding_box() for button in page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 48
    assert all(
        box["x"] >= 0 and box["x"] + box["width"] <= size[0] and box["y"] + box["height"] <= size[1] for box in boxes
    )
    overlapping = [
        (a, b)
        for i, a in enumerate(boxes)
        for b in boxes[:i]
        if all(a[at] + 1 < b[at] + b[by] and b[at] + 1 < a[at] + a[by] for at, by in (("x", "width"), ("y", "height")))
    ]
    assert overlapping == []
    first, last = (seat(page, 1, number).bounding_box() for number in (1, 10))
    assert first["x"] < last["x"]


def test_a_dealer_deals_busts_undoes_and_catches_up(room):
    event = room.api.seated(4)
    page = room.tablet(event, 1)
    page.get_by_role("button", name="Next hand").dblclick()
    expect_discs(page, 1, "D 1", "SB 2", "BB 3")
    seat(page, 1, 2).tap(), press(page, "Bust")
    expect(page.locator(".reason")).to_have_text("Dead button: seat 2 is empty.")
    next_hand(page)
    expect_discs(page, 1, "D 2 dead", "SB 3", "BB 4")
    assert event.table(1)["hand"] == 2
    press(page, "Undo")
    expect_discs(page, 1, "D 1", "SB 2 dead", "BB 3")
    press(page, "Big blind is here"), seat(page, 1, 1).tap()
    expect_discs(page, 1, "D 3", "SB 4", "BB 1")
    seat(page, 1, 3).tap(), press(page, "Bust")
    expect(page.locator(".reason")).to_contain_text("Heads-up: seat 4 gets the first card.")


def test_several_bust_with_stacks_and_the_tablet_asks_who_won_a_bounty(room):
    event = room.api.seated(6, bounty=1000)
    page = room.tablet(event, 1)
    seat(page, 1, 2).tap(), press(page, "Several out…"), press(dialog(page), "3 1-3"), press(page, "Next")
    keys(page, "5 000"), press(page, "Next player"), keys(page, "9 9 ⌫ 0 0")
    assert audit(page) == []
    press(dialog(page), "Bust"), press(dialog(page), "6 1-6"), press(dialog(page), "Bust")
    expect(page.locator(".sync")).to_contain_text("1-2 and 1-3 are out")
    assert (event.places(), event.entry("1-6")["bounty_won"]) == ({"1-2": 5, "1-3": 6}, 2000)


def test_a_call_a_round_of_hand_for_hand_a_count_and_a_break(room):
    event = room.api.seated(6, 6, 6, hold_breaking=True)
    page, floor = room.tablet(event, 3), room.floor(event, role="floor")
    press(page, "Call floor"), press(page, "Ruling"), press(floor, "I'm on it")
    expect(page.locator(".sync")).to_have_text("Flo is coming.")
    press(floor.locator(".todo"), "Close")
    event.do("hand-for-hand", on=True)
    press(page, "All-in and call")
    expect(floor.locator(".todo")).to_contain_text("All-in and a call at table 3.")
    press(page, "Hand finished")
    expect(page.locator(".turn")).to_contain_text("Wait for the other tables")
    expect(floor.locator(".todo")).to_contain_text("Still playing: tables 1 and 2.")
    event.do("hand-for-hand", on=False), event.do("call-count")
    press(page, "Count chips"), keys(page, "4 2 000"), press(page, "Send")
    expect(seat(floor, 3, 1)).to_contain_text("42,000")
    event.do("settings", hold_breaking=False)
    press(page, "Draw their seats")
    expect(page.get_by_role("heading", name="Table 3 is broken")).to_be_visible()
    expect(page.get_by_role("row", name="3-1")).to_contain_text(
        "Table {table}, seat {seat}".format(**event.entry("3-1"))
    )


def test_taps_wait_out_lost_wifi_and_a_reload_and_a_refused_one_stops_the_queue(room):
    room.expected += [*OFFLINE, "409"]
    event, wifi = room.api.seated(6), WiFi()
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    next_hand(page)
    seat(page, 1, 5).tap(), press(page, "Bust")
    next_hand(page)
    page.reload()
    expect(page.locator(".sync")).to_have_text("3 taps wait to be sent.")
    expect(page.get_by_text("Out of touch")).to_be_visible()
    expect(page.locator(".disc, .positions")).to_have_count(0)

    wifi.up = True
    expect(page.locator(".sync")).to_contain_text("dealt hand 2")
    assert [e["command"] for e in event.get("log?hands=true")["events"][:3]] == ["deal", "bust", "deal"]

    wifi.up = False
    seat(page, 1, 6).tap(), press(page, "Bust")
    next_hand(page)
    event.bust("1-6")
    wifi.up = True
    expect(page.locator(".turn")).to_contain_text("Not recorded: 1-6 out")
    page.reload()
    expect(page.locator(".turn")).to_contain_text("1-6 is already out. Waiting behind it: Hand 3.")
    assert event.table(1)["hand"] == 2
    press(page, "Drop it, send the rest")
    expect(page.locator(".sync")).to_contain_text("dealt hand 3")


def test_a_tap_whose_reply_is_lost_is_done_once(room):
    room.expected += OFFLINE
    event, wifi = room.api.seated(6), WiFi()
    page = room.tablet(event, 1, before=wifi)
    wifi.loses_replies = True
    seat(page, 1, 5).tap(), press(page, "Bust")
    until(lambda: page.wait_for_timeout(50) or event.places())
    version, wifi.loses_replies = event.state()["version"], False
    expect(page.locator(".sync")).to_have_text("Last tap: 1-5 is out at table 1.")
    assert event.state()["version"] == version


@pytest.mark.parametrize("wrong_by", [600, -600])
def test_a_device_clock_ten_minutes_wrong_changes_nothing(room, wrong_by):
    event = room.api.seated(3, levels=levels(60))

    def wrong(page):
        page.clock.install(time=time.time() + wrong_by)

    pages = room.tablet(event, 1, before=wrong), room.wall(event, before=wrong)
    event.do("clock", action="set", seconds=45 * 60)
    for page in pages:
        expect(page.get_by_role("timer")).to_contain_text("44:")
    seat(pages[0], 1, 1).tap(), press(pages[0], "Bust")
    expect(pages[1].locator("footer")).to_contain_text("1-1 finishes 3rd")


def test_a_tablet_that_slept_through_a_level_and_a_bust_is_marked_stale_and_catches_up(room):
    room.expected += OFFLINE
    event, wifi = room.api.seated(6, levels=levels(20, 20)), WiFi()
    page = room.tablet(event, 1, before=lambda page: (page.clock.install(), wifi(page)))
    event.do("clock", action="set", seconds=180)
    expect(page.locator(".time")).to_have_text(re.compile(r"Level 10(3:00|2:\d\d)"))
    wifi.up = False
    event.do("clock", action="jump", step=2), event.do("clock", action="set", seconds=18 * 60)  # five minutes on
    event.bust("1-4")
    page.clock.fast_forward("05:00")
    expect(page.get_by_text("Out of touch")).to_be_visible()
    eighteen_minutes = re.compile(r"Level 2(18:00|17:\d\d)")
    expect(page.locator(".time")).to_have_text(eighteen_minutes)  # by its own reckoning, and then by the server's
    wifi.up = True
    expect(page.get_by_text("Out of touch")).to_be_hidden()
    expect(page.locator(".time")).to_have_text(eighteen_minutes)
    expect(seat(page, 1, 4)).to_contain_text("Free")


def test_a_rooms_tablet_follows_its_table_to_the_next_event_until_it_is_revoked(room):
    hall = room.api.post("/rooms/save", name="Hall", tables=[{"number": 1}])["room"]
    first = room.api.seated(2, room=hall, name="Afternoon")
    page = room.tablet(first, 1)
    first.bust("1-1")
    expect(page.locator(".turn")).to_contain_text("The tournament is over")
    room.api.seated(3, room=hall, name="Evening")
    expect(page.locator("h1")).to_contain_text("Evening")
    room.api.post(
        "/devices/revoke", device=next(d["id"] for d in room.api.get("/devices")["devices"] if d["room"] == hall)
    )
    expect(page.get_by_role("heading", name="Pair this tablet")).to_be_visible()
    assert audit(page) == []
