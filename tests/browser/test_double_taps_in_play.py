"""One gesture, one action, on the floor and the tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import panel
from tests.browser.double_taps import double_tap_everything, walks


def busy_floor(room):
    """Two of everything, so that a second tap has something to land on."""
    event = room.api.seated(4, 4, 3, 3, 2, bounty=500, rebuy={"price": 100, "chips": 100}, confirm_arrivals=True)
    event.do("call", table=1), event.do("call", table=2), event.bust("1-4"), event.bust("2-4")
    event.do("move", entry=event.id_of("5-1"), to_table=1)
    return event


def bubble(room):
    event = room.api.seated(3, 3, table_size=3, hold_breaking=True)
    event.register("First", "Second"), event.bust("1-3"), event.bust("2-3"), event.do("hand-for-hand", on=True)
    return event


FLOORS = {
    "busy": (busy_floor, "1-1", ("More…", "Redraw all seats…", "Redraw")),
    "bubble": (bubble, None, ("todo: Close the round",)),
    "out": (bubble, "{id}.1.3", ("panel: More…", "Tied with another…", "Tie them")),
    "before": (lambda room: room.api.seated(4, 1, start=False), None, ("todo: Start",)),
}


@pytest.mark.parametrize("name", walks(FLOORS, always=("before",)))
def test_every_button_of_the_floor_acts_once(room, name):
    make, player, reaches = FLOORS[name]

    def scene(page):
        event = make(room)
        page = page or room.floor(event)
        page.goto(f"/event/{event.id}/floor")
        expect(page.get_by_role("heading", name="To do")).to_be_visible()
        if player:
            last = "Re-enter…" if name == "out" else "More…"  # a busted player's panel is whole only with the details
            expect(panel(page, player.format(id=event.id)).get_by_role("button", name=last)).to_be_visible()
        return page, event

    shared = () if name == "busy" else ("Pause", "Clock…", "More…", "Keyboard shortcuts", "seat seated", "seat free")
    todo = ("todo: Close the round", "todo: End hand-for-hand", "todo: Seat", "todo: Call", "todo: Skip", "table")
    assert reaches in double_tap_everything(room, scene, skip=shared + todo * (name == "out"))


TABLETS = {
    "play": ((6,), lambda event: event.do("hand-for-hand", on=True), ("seat seated", "Several out…", "Next")),
    "send": ((6, 4), lambda event: None, ("Sent",)),
    "ordered": ((4, 6), lambda event: None, ("Here already…", "Yes, check in")),
    "on the way": ((4, 6), lambda event: event.obey(), ("Check in",)),
    "break": (
        (3, 6, 6),
        lambda event: event.do("settings", hold_breaking=False, break_order=[1]),
        ("Draw their seats",),
    ),
}


@pytest.mark.parametrize("name", walks(TABLETS, always=("play",)))
def test_every_button_of_the_tablet_acts_once(room, name):
    sizes, prepare, reaches = TABLETS[name]

    def scene(page):
        event = room.api.seated(*sizes, hold_breaking=True, confirm_arrivals=True)
        prepare(event)
        return room.tablet(event, 1, page=page), event

    shared = () if name == "play" else ("seat seated", "seat free", "Big blind is here", "Call floor", "Count chips")
    assert reaches in double_tap_everything(room, scene, skip=shared)
