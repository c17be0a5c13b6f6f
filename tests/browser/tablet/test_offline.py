"""A tablet that has lost the Wi-Fi loses no tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, WiFi, audit, dialog, eventually, expect_discs, press, seat, tap_seat

TABLET_TIME_IS_PAST = """async (instant) => {
    const {now} = await import(new URL("../lib/clock.js", document.querySelector("[type=module]").src));
    return now() > Date.parse(instant);
}"""


@pytest.fixture
def wifi(room):
    room.expected += [*OFFLINE, "409"]
    return WiFi()


def commands(event):
    return [e["command"] for e in reversed(event.get("log?hands=true")["events"]) if e["who"].startswith("Dealer")]


def bust(page, number):
    tap_seat(page, 1, number), press(page, "Bust")


def sync(page):
    return page.locator(".sync")


def test_hands_count_when_the_floor_has_recorded_the_same_bust(room, wifi):
    event = room.api.seated(6)
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    press(page, "Next hand"), press(page, "Next hand"), bust(page, 4), press(page, "Next hand")
    event.bust("1-4")
    page.reload()
    expect(sync(page)).to_have_text("4 taps wait to be sent. Last tap: Hand 3")
    expect(page.get_by_text("Out of touch")).to_be_visible()
    expect(page.locator(".disc, .positions")).to_have_count(0)
    assert audit(page) == []
    dimmed = "function seen(e) { return e ? getComputedStyle(e).opacity * seen(e.parentElement) : 1 }"
    assert seat(page, 1, 1).locator(".who").evaluate(dimmed) == 1

    wifi.up = True
    expect(sync(page)).to_contain_text("dealt hand 3")
    expect_discs(page, 1, "D 3", "SB 4 dead", "BB 5")
    assert commands(event) == ["deal"] * 3


def test_a_queued_bust_is_placed_by_its_time_though_hand_for_hand_began_meanwhile(room, wifi):
    event = room.api.seated(6, 6, hold_breaking=True)
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    tap_seat(page, 1, 2), press(page, "Several out…"), press(dialog(page), "3 1-3"), press(page, "Next")
    press(dialog(page), "Bust"), bust(page, 5)
    expect(sync(page)).to_contain_text("2 taps wait")
    event.bust("1-2"), event.do("hand-for-hand", on=True), event.bust("2-1")
    wifi.up = True
    expect(sync(page)).to_contain_text("1-5 is out")
    assert event.places() == {"1-3": 12, "1-5": 11, "1-2": 10, "2-1": 9}


def test_undo_works_on_the_queue_and_on_the_last_tap_that_got_through(room, wifi):
    event = room.api.seated(6)
    page = room.tablet(event, 1, before=wifi)
    press(page, "Next hand")
    expect(sync(page)).to_contain_text("dealt hand 1")
    wifi.up = False
    bust(page, 5), press(page, "Next hand")
    expect(page.locator(".middle")).to_have_text("Hand 2")
    press(page, "Undo")
    expect(sync(page)).to_have_text("1 tap waits to be sent. Last tap: 1-5 out")
    press(page, "Undo")
    expect(seat(page, 1, 5)).to_contain_text("1-5")
    press(page, "Undo"), bust(page, 6), press(page, "Next hand")
    wifi.up = True
    eventually(page, lambda: len(commands(event)) == 4)
    assert (commands(event), event.table(1)["hand"], event.places()) == (
        ["deal", "undo", "bust", "deal"],
        1,
        {"1-6": 6},
    )


def test_a_tap_whose_reply_is_lost_is_done_once_and_can_be_undone_meanwhile(room, wifi):
    event = room.api.seated(6)
    page = room.tablet(event, 1, before=wifi)
    wifi.loses_replies = True
    bust(page, 5)
    eventually(page, event.places)
    wifi.loses_replies = False
    expect(sync(page)).to_have_text("Last tap: 1-5 is out at table 1.")

    wifi.loses_replies = True
    bust(page, 6)
    eventually(page, lambda: "1-6" in event.places())
    press(page, "Undo")
    wifi.loses_replies = False
    eventually(page, lambda: "1-6" not in event.places())
    assert commands(event) == ["bust", "bust", "undo"]


def test_a_tap_that_no_longer_fits_stops_the_queue_until_the_dealer_has_seen_it(room, wifi):
    event = room.api.seated(6, 5, hold_breaking=True)
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    bust(page, 6), press(page, "Next hand")
    event.do("move", entry=event.id_of("1-6"), to_table=2)
    wifi.up = True
    expect(page.locator(".turn")).to_contain_text("Not recorded: 1-6 out")
    page.reload()
    expect(page.locator(".turn")).to_contain_text("no longer at table 1. Waiting behind it: Hand 1.")
    press(page, "Drop them all…")
    expect(dialog(page)).to_contain_text("These will not be recorded either: Hand 1.")
    press(page, "Cancel"), press(page, "Drop it, send the rest")
    expect(sync(page)).to_contain_text("dealt hand 1")


def test_a_hand_tapped_just_as_the_players_change_counts_and_the_dealer_is_told(room, wifi):
    event = room.api.seated(6)
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    event.bust("1-3")
    # A tablet's time lags the server's by a message's delay, and the tap must be stamped later than the bust.
    after_the_bust = event.state()["clock"]["as_of"]
    eventually(page, lambda: page.evaluate(TABLET_TIME_IS_PAST, after_the_bust))
    press(page, "Next hand")
    wifi.up = True
    expect(page.locator(".turn")).to_contain_text("Check the blinds")
    expect(page.locator(".positions")).to_contain_text("Big blindSeat 4")
    press(page, "OK"), press(page, "Next hand")
    expect(sync(page)).to_contain_text("dealt hand 2")


def test_a_second_tab_takes_the_queue_over_and_gives_it_back(room, wifi):
    event = room.api.seated(6)
    first = room.tablet(event, 1, before=wifi)
    wifi.up = False
    press(first, "Next hand")
    expect(sync(first)).to_contain_text("1 tap waits")
    wifi(second := first.context.new_page())
    second.goto("/tablet")
    expect(first.get_by_role("button")).to_have_text(["EN", "Use this tab"])
    bust(second, 5)
    expect(sync(second)).to_contain_text("2 taps wait")
    press(first, "Use this tab"), press(first, "Next hand")
    expect(second.get_by_role("button")).to_have_text(["EN", "Use this tab"])
    wifi.up = True
    expect(sync(first)).to_contain_text("dealt hand 2")
    assert commands(event) == ["deal", "bust", "deal"]


def test_a_replaced_tablet_shows_the_taps_that_it_never_sent(room, wifi):
    room.expected.append("401")
    event = room.api.seated(6)
    page = room.tablet(event, 1, before=wifi)
    wifi.up = False
    bust(page, 5), press(page, "Next hand")
    room.tablet(event, 1)
    wifi.up = True
    expect(page.locator("#left-behind li")).to_contain_text(["1-5 out", "Hand 1"])
    assert audit(page) == []
    page.get_by_label("Code").fill(room.api.post("/devices/pair", tournament=event.id, table=1)["code"])
    press(page, "Pair")
    expect(page.locator(".turn li")).to_contain_text(["1-5 out", "Hand 1"])
    press(page, "The floor has these")
    page.reload()
    expect(page.locator(".positions")).to_be_visible()
    assert commands(event) == []


def test_a_call_says_that_it_waits_and_a_bust_at_a_table_broken_meanwhile_reaches_the_floor(room, wifi):
    event = room.api.seated(4, 4, 4, hold_breaking=True)
    page, floor = room.tablet(event, 1, before=wifi), room.floor(event)
    wifi.up = False
    bust(page, 4), press(page, "Call floor"), press(page, "Ruling")
    expect(sync(page)).to_contain_text("Your call has not reached the floor.")
    event.do("break-table", table=1)
    wifi.up = True
    press(page, "Tell the floor")
    expect(floor.locator(".todo")).to_contain_text("Table 1 calls the floor.Not recorded: 1-4 out")
    expect(sync(page)).to_have_text("The floor is called.")
