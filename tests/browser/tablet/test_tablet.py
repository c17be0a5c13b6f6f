import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import (
    OFFLINE,
    PHONE,
    TABLET,
    UPRIGHT,
    WiFi,
    audit,
    dialog,
    double_tap,
    expect_discs,
    press,
    seat,
    tap_seat,
    todo,
)
from tests.support.api import levels


def keys(page, digits):
    for digit in digits.split():
        press(dialog(page), digit)


@pytest.mark.parametrize("size", [TABLET, UPRIGHT, (1024, 600), PHONE])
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
    double_tap(page.get_by_role("button", name="Next hand"))
    expect_discs(page, 1, "D 1", "SB 2", "BB 3")
    tap_seat(page, 1, 2), press(page, "Bust")
    expect(page.locator(".reason")).to_have_text("Dead button: seat 2 is empty.")
    press(page, "Next hand")
    expect_discs(page, 1, "D 2 dead", "SB 3", "BB 4")
    assert event.table(1)["hand"] == 2
    press(page, "Undo")
    expect_discs(page, 1, "D 1", "SB 2 dead", "BB 3")
    press(page, "Big blind is here"), tap_seat(page, 1, 1)
    expect_discs(page, 1, "D 3", "SB 4", "BB 1")
    tap_seat(page, 1, 3), press(page, "Bust")
    expect(page.locator(".reason")).to_contain_text("Heads-up: seat 4 gets the first card.")


def test_several_bust_with_stacks_and_the_tablet_asks_who_won_a_bounty(room):
    event = room.api.seated(6, bounty=1000)
    page = room.tablet(event, 1)
    tap_seat(page, 1, 2), press(page, "Several out…"), press(dialog(page), "3 1-3"), press(page, "Next")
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
    press(todo(floor), "Close")
    event.do("hand-for-hand", on=True)
    press(page, "All-in and call")
    expect(todo(floor)).to_contain_text("All-in and a call at table 3.")
    press(page, "Hand finished")
    expect(page.locator(".turn")).to_contain_text("Wait for the other tables")
    expect(todo(floor)).to_contain_text("Still playing: tables 1 and 2.")
    event.do("hand-for-hand", on=False), event.do("call-count")
    press(page, "Count chips"), keys(page, "4 2 000"), press(page, "Send")
    expect(seat(floor, 3, 1)).to_contain_text("42,000")
    event.do("settings", hold_breaking=False)
    press(page, "Draw their seats")
    expect(page.get_by_role("heading", name="Table 3 is broken")).to_be_visible()
    expect(page.get_by_role("row", name="3-1")).to_contain_text(
        "Table {table}, seat {seat}".format(**event.entry("3-1"))
    )


@pytest.mark.parametrize("wrong_by", [600, -600])
def test_a_device_clock_ten_minutes_wrong_changes_nothing(room, wrong_by):
    event = room.api.seated(3, levels=levels(60))

    def wrong(page):
        page.clock.install(time=time.time() + wrong_by)

    pages = room.tablet(event, 1, before=wrong), room.wall(event, before=wrong)
    event.do("clock", action="set", seconds=45 * 60)
    for page in pages:
        expect(page.get_by_role("timer")).to_contain_text("44:")
    tap_seat(pages[0], 1, 1), press(pages[0], "Bust")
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


def test_a_player_on_the_way_does_not_hold_up_the_bubble(room):
    event = room.api.seated(4, 6, hold_breaking=True)
    page = room.tablet(event, 1)
    event.obey(), event.do("hand-for-hand", on=True)
    expect(page.locator(".turn")).to_contain_text("is on the way to seat")
    press(page, "All-in and call"), press(page, "Hand finished")
    expect(page.locator(".turn")).to_contain_text("Wait for the other tables")
    assert event.state()["still_playing"] == [2]


def test_a_player_who_is_here_before_being_sent_is_asked_about_told_and_undone_whole(room):
    event = room.api.seated(4, 6, hold_breaking=True)
    short, full = room.tablet(event, 1), room.tablet(event, 2)
    expect(short.locator(".turn")).to_contain_text("Table 2 is to send 2-3 to seat")
    expect(short.get_by_role("button", name="Check in")).to_have_count(0)
    press(short, "Here already…")
    expect(dialog(short)).to_contain_text("Is 2-3 at your table?Table 2 has not sent anyone yet.")
    press(short, "Yes, check in")
    expect(full.locator(".turn")).to_contain_text("2-3 has gone from seat 3 to table 1")
    press(short, "Undo")
    expect(full.locator(".turn")).to_contain_text("send seat 3 to table 1")
    assert event.sizes() == {1: 4, 2: 6}

    press(full, "Dealt already")
    expect(full.locator(".turn")).to_contain_text("send seat 4 to table 1")
    press(full, "Sent")
    expect(short.locator(".turn")).to_contain_text("2-4 is on the way")
    press(short, "Deal without")
    expect(short.locator(".sync")).to_contain_text("dealt hand 1")
    tap_seat(short, 1, event.entry("2-4")["seat"]), press(short, "Only the chips are here")
    expect(short.locator(".seat.away")).to_contain_text("2-4")
    tap_seat(short, 1, event.entry("2-4")["seat"]), press(short, "Is back")
    expect(short.locator(".sync")).to_contain_text("2-4 is back.")
    tap_seat(short, 1, 1), press(short, "Is away")
    expect(seat(short, 1, 1)).to_contain_text("Away")


def test_after_a_redraw_a_table_that_stays_open_is_told_where_its_players_go(room):
    event = room.api.seated(8, 8, confirm_arrivals=False)
    page = room.tablet(event, 1)
    event.do("redraw")
    expect(page.locator("tbody tr")).to_have_count(8)
    goes_to = "Table {table}, seat {seat}".format(**event.entry("1-5"))
    expect(page.get_by_role("row", name="1-5")).to_contain_text(goes_to)
    press(page, "Done"), press(page, "Call floor"), press(page, "New deck"), press(page, "Cancel call")
    expect(page.get_by_role("button", name="Call floor")).to_be_visible()
    expect(page.get_by_role("button", name="Next hand")).to_be_visible()


def test_a_round_of_hand_for_hand_takes_one_hand(room):
    event = room.api.seated(6, 6, hold_breaking=True)
    event.do("hand-for-hand", on=True)
    page = room.tablet(event, 1)
    turn, next_hand = page.locator(".turn"), page.get_by_role("button", name="Next hand")
    press(page, "Next hand")
    expect(turn).to_contain_text("This hand only")
    expect(next_hand).to_have_count(0)
    press(page, "All-in and call")
    expect(turn).to_contain_text("Hold the cards")
    expect(next_hand).to_have_count(0)
    assert audit(page) == []
    press(page, "Hand finished"), event.do("end-hand", table=2, round=1)
    press(page, "Next hand")
    expect(page.locator(".middle")).to_contain_text("Hand 2")
