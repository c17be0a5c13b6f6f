"""Hand-for-hand with an all-in still to be played out, and putting a missed tie right."""

import pytest


def prizes(event):
    return {e["name"]: (e["place"], e["prize"]) for e in event.entries() if e["place"]}


@pytest.fixture
def event(api):
    """One from the money, where the last prize is $240."""
    event = api.seated(3, 3, buy_in=30_000, hold_breaking=True)
    event.do("prizes", prizes=[70_000, 36_000, 26_000, 24_000, 24_000])
    return event


def test_a_round_stays_open_while_a_table_is_all_in(event):
    event.do("hand-for-hand", on=True), event.do("all-in", table=2), event.bust("1-1")
    assert event.refused("hand-for-hand", on=False, all_in=[]) == (409, "all_in")
    assert event.refused("end-round", all_in=[]) == (409, "all_in")
    event.bust("2-1"), event.do("end-hand", table=2), event.do("hand-for-hand", on=False, all_in=[])
    assert prizes(event) == {"1-1": (5, 12_000), "2-1": (5, 12_000)}


def test_a_satellite_waits_for_an_all_in_at_another_table(api):
    event = api.seated(3, 3, buy_in=10_000, seat_value=12_000, hold_breaking=True)
    event.do("hand-for-hand", on=True), event.do("all-in", table=2), event.bust("1-1")
    assert (event.state()["status"], event.state()["suggestions"]) == ("running", [])
    event.bust("2-1"), event.do("end-hand", table=2)
    assert event.state()["status"] == "finished"
    assert prizes(event)["1-1"] == prizes(event)["2-1"] == (5, 6000)


def test_two_busts_are_tied_by_a_correction(event):
    event.bust("1-1"), event.bust("2-1")
    assert prizes(event) == {"1-1": (6, None), "2-1": (5, 24_000)}
    first, second = event.ids("1-1", "2-1")
    done = event.do("tie-busts", entry=first, other=second, reason="Same hand")
    assert prizes(event) == {"1-1": (5, 12_000), "2-1": (5, 12_000)}
    assert [(p["name"], p["place"], p["out_table"]) for p in event.get("places")["places"]] == [
        ("1-1", 5, 1),
        ("2-1", 5, 2),
    ]
    event.undo(done)
    assert event.places() == {"1-1": 6, "2-1": 5}
    assert event.refused("tie-busts", entry=first, other=first, reason="x") == (422, "listed_twice")
    assert event.refused("tie-busts", entry=first, other=event.id_of("1-2"), reason="x") == (409, "still_playing")


def test_a_bust_can_tie_with_the_shorter_stack_of_a_double_knockout(event):
    big, small, late = event.ids("1-1", "1-2", "2-1")
    event.do("bust", players=[{"entry": big, "stack": 900}, {"entry": small, "stack": 100}]), event.bust("2-1")
    event.do("tie-busts", entry=late, other=small, reason="Same hand")
    assert event.places() == {"1-1": 4, "1-2": 5, "2-1": 5}


@pytest.mark.parametrize(
    ("before", "during", "runs"), [(None, None, True), ("clock", None, False), (None, "last-hands", False)]
)
def test_ending_hand_for_hand_starts_only_a_clock_that_it_stopped(event, time, before, during, runs):
    if before:
        event.do("clock", action="pause")
    time.passes(minutes=1)
    event.do("hand-for-hand", on=True), event.do("end-round")
    if during:
        event.do("last-hands", hands=3)
    event.do("hand-for-hand", on=False)
    assert event.state()["clock"]["running"] is runs


def test_the_floor_learns_of_a_break_held_back_and_of_what_only_a_director_undoes(api):
    event = api.seated(3, 2, 2, hold_until_closed=True, buy_in=100, rebuy={"price": 100, "chips": 100})
    assert (event.orders(), event.state()["break_held_back"]) == ([], True)
    event.do("rebuy", entry=event.id_of("1-1")), event.do("registration", open=False)
    assert (event.orders(), event.state()["break_held_back"]) == ([{"kind": "redraw"}], False)
    event.do("redraw"), event.do("colour-up", chips=25)
    wanted = {"colour-up": False, "redraw": True, "registration": False, "rebuy": True}
    for events in (event.state()["latest"], event.get("log")["events"]):
        assert {e["command"]: e["director_undoes"] for e in events[:4]} == wanted
        assert all(isinstance(e["director_undoes"], bool) for e in events)
